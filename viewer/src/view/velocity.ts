// Draws an agent's velocity space: what it wanted, what its method weighed, and what it chose.

import {
  allowedBy,
  conesRound,
  decidingPlanes,
  differ,
  edgeOf,
  factorsOf,
  FAR,
  ZERO,
} from "../decision";
import type { Choice, FactorOf } from "../decision";
import { direction, distance, leftOf, step, vec, type Vec } from "../scenery/plane";
import { tagsOf } from "./tags";

type Pen = CanvasRenderingContext2D;

/** Each has one meaning, on the chart and on the floor. None is the route's or the blocker's. */
export const INKS = {
  preferred: "#ffe873",
  chosen: "#3fe6a0",
  motion: "#ffffff", // how the agent really moves
  self: "#62d2ff", // the method's own working
  agent: "#ff9a45", // a neighbour, and all that it causes
  wall: "#f590d2",
  scale: "#9aa6b8",
};

export const FORCE_TIME = 0.5; // seconds for which a force is drawn as acting

const GROUND = "#111722";
const MARGIN = 1.4; // the chart's radius, in top speeds

// In hundredths of the chart's radius.
const LINE = 0.7;
const BOLD_LINE = 1.8;
const TAG_RADIUS = 7.5;

export interface Drawing {
  choice?: Choice;

  /** The velocity with which the agent went on. */
  taken?: Vec;

  /** The radians by which the canvas is seen turned, so that figures can be upright. */
  turn: number;

  /** On the floor it has no agents' numbers, which would seem to name whoever stood on them. */
  isOnFloor?: boolean;
}

/** Fills and strokes a path, each with an opacity. */
function ink(pen: Pen, colour: string, fill: number, stroke: number, trace: () => void): void {
  pen.beginPath();
  trace();
  pen.fillStyle = pen.strokeStyle = colour;
  pen.globalAlpha = fill;
  pen.fill();
  pen.globalAlpha = stroke;
  pen.stroke();
}

const through = (pen: Pen, points: Vec[]) => points.forEach(({ x, y }) => pen.lineTo(x, y));
const round = (pen: Pen, { x, y }: Vec, radius: number) => pen.arc(x, y, radius, 0, 2 * Math.PI);

function arrow(pen: Pen, from: Vec, to: Vec, colour: string, width: number): void {
  const way = direction(from, to);
  const head = Math.min(4.5 * width, distance(from, to));
  const neck = step(to, way, -head);
  const side = (at: Vec, half: number) => step(at, leftOf(way), half);
  const half = (sign: number) => [
    side(from, (sign * width) / 2),
    side(neck, (sign * width) / 2),
    side(neck, 0.42 * sign * head),
  ];
  ink(pen, colour, 1, 0, () => through(pen, [...half(1), to, ...half(-1).reverse()]));
}

/** A disc, and all that lies behind it as seen from the apex. A bold one shows its apex. */
function drawCone(pen: Pen, { apex, centre, radius }: FactorOf<"cone">, isBold: boolean): void {
  const bearing = Math.atan2(centre.y - apex.y, centre.x - apex.x);
  const spread = Math.asin(Math.min(radius / distance(apex, centre), 1));
  const ray = (angle: number, length = FAR) =>
    step(apex, vec(Math.cos(angle), Math.sin(angle)), length);
  const tangent = spread + Math.PI / 2;
  ink(pen, INKS.agent, isBold ? 0.3 : 0.08, isBold ? 1 : 0.5, () => {
    pen.arc(centre.x, centre.y, radius, bearing + tangent, bearing - tangent);
    through(pen, [ray(bearing - spread), ray(bearing), ray(bearing + spread)]);
    pen.closePath();
  });
  if (isBold) {
    const leg = distance(apex, centre) * Math.cos(spread);
    pen.setLineDash([2 * pen.lineWidth, 3 * pen.lineWidth]);
    ink(pen, INKS.agent, 0, 0.9, () =>
      through(pen, [ray(bearing - spread, leg), apex, ray(bearing + spread, leg)]),
    );
    pen.setLineDash([]);
  }
}

function drawSamples(pen: Pen, choice: Choice, unit: number): void {
  const inTheWay = conesRound(choice, choice.preferred);
  factorsOf(choice, "cone").forEach((cone) => drawCone(pen, cone, inTheWay.includes(cone)));
  const tried = factorsOf(choice, "candidate");
  for (const { velocity, cost } of tried) {
    const merit = tried.filter((other) => other.cost >= cost).length / tried.length;
    ink(pen, INKS.self, 0.25 + 0.75 * merit ** 2, 0, () =>
      round(pen, velocity, (1.3 + 1.5 * merit) * unit),
    );
  }
}

/** Each is a line with a fringe on the side that it rules out. What they all allow is lit. */
function drawHalfPlanes(pen: Pen, choice: Choice, unit: number): void {
  const planes = factorsOf(choice, "half-plane");
  if (planes.length > 0) {
    ink(pen, INKS.self, 0.5, 0, () => through(pen, allowedBy(choice)));
  }
  const deciding = decidingPlanes(choice);
  for (const plane of planes) {
    const isBold = deciding.includes(plane);
    const edge = edgeOf(plane);
    for (const width of [2, 4, 7, 11]) {
      const fringe = edge.map((end) => step(end, plane.normal, width * unit)).reverse();
      ink(pen, INKS[plane.cause], isBold ? 0.09 : 0.03, 0, () =>
        through(pen, [...edge, ...fringe]),
      );
    }
    pen.lineWidth = (isBold ? BOLD_LINE : LINE) * unit;
    ink(pen, INKS[plane.cause], 0, isBold ? 1 : 0.6, () => through(pen, edge));
  }
  pen.lineWidth = LINE * unit;
}

/** Each starts from the velocity that it is added to. */
function drawPushes(pen: Pen, choice: Choice, unit: number): void {
  const { before, preferred } = choice;
  for (const { cause, push } of factorsOf(choice, "force")) {
    arrow(pen, before, step(before, push, FORCE_TIME), INKS[cause], 1.5 * unit);
  }
  for (const { cause, push } of factorsOf(choice, "nudge")) {
    arrow(pen, preferred, step(preferred, push, 1), INKS[cause], 1.5 * unit);
  }
}

function drawChoice(pen: Pen, choice: Choice, taken: Vec, unit: number): void {
  drawHalfPlanes(pen, choice, unit);
  drawSamples(pen, choice, unit);
  for (const { velocity } of choice.factors.length === 0 ? choice.neighbours : []) {
    ink(pen, INKS.agent, 0, 0.45, () => through(pen, [ZERO, velocity]));
    ink(pen, INKS.agent, 0.9, 0, () => round(pen, velocity, 2.6 * unit));
  }
  arrow(pen, ZERO, choice.preferred, INKS.preferred, 3.4 * unit);
  arrow(pen, ZERO, choice.chosen, INKS.chosen, 2.3 * unit);
  if (differ(taken, choice.chosen)) {
    arrow(pen, ZERO, taken, INKS.motion, 1.7 * unit);
  }
  drawPushes(pen, choice, unit);
  pen.lineWidth *= 1.6;
  ink(pen, INKS.motion, 0, 1, () => round(pen, choice.before, 3.6 * unit));
}

/** Two rings: the top speed, and a round speed of somewhat under half of that. */
function ringsOf(top: number): [number, number] {
  return [Number((0.4 * top).toPrecision(1)), top];
}

function drawScale(pen: Pen, top: number, unit: number): void {
  const [inner, outer] = ringsOf(top);
  ink(pen, GROUND, 1, 0, () => round(pen, ZERO, FAR * top));
  ink(pen, INKS.scale, 0.1, 0.9, () => round(pen, ZERO, outer));
  ink(pen, INKS.scale, 0, 0.4, () => round(pen, ZERO, inner));
  ink(pen, INKS.scale, 1, 0, () => round(pen, ZERO, 2.6 * unit));
}

/**
 * Writes each ring's speed on it, above or below the middle: where the arrows are not.
 * Returns some velocities that the writing covers.
 */
function drawFigures(pen: Pen, { speed, preferred }: Choice, turn: number): Vec[] {
  const half = pen.canvas.width / 2;
  const isUpward = preferred.y * Math.cos(turn) > preferred.x * Math.sin(turn);
  pen.setTransform(1, 0, 0, 1, half, half);
  pen.rotate(-turn);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { fillStyle: "#c9d2df", strokeStyle: GROUND, globalAlpha: 1 });
  pen.font = `550 ${0.1 * half}px Inter, sans-serif`;
  pen.lineWidth = 0.03 * half;
  const down = vec(Math.sin(turn), -Math.cos(turn));
  return ringsOf(speed).flatMap((ring) => {
    const text = `${Number(ring.toPrecision(3))} m/s`;
    const y = (isUpward ? 1 : -1) * half * (ring / (MARGIN * speed) + 0.085);
    pen.strokeText(text, 0, y);
    pen.fillText(text, 0, y);
    const middle = step(ZERO, down, (MARGIN * speed * y) / half);
    return [-0.15, 0, 0.15].map((aside) => step(middle, leftOf(down), aside * speed));
  });
}

/** Writes on each line and bold cone the number of the neighbour who causes it. */
function drawTags(pen: Pen, choice: Choice, turn: number, covered: Vec[]): void {
  const half = pen.canvas.width / 2;
  const [radius, size] = [MARGIN * choice.speed, TAG_RADIUS / 100];
  pen.font = `650 ${1.3 * size * half}px Inter, sans-serif`;
  pen.lineWidth = (LINE / 100) * half;
  for (const { agent, at, isBold } of tagsOf(choice, radius, size * radius, covered)) {
    pen.setTransform(1, 0, 0, 1, half * (1 + at.x / radius), half * (1 - at.y / radius));
    pen.rotate(-turn);
    const height = 2 * size * half;
    const width = Math.max(height, pen.measureText(String(agent)).width + height / 6);
    const pill = () => pen.roundRect(-width / 2, -height / 2, width, height, height / 2);
    ink(pen, GROUND, 1, 0, pill);
    ink(pen, INKS.agent, isBold ? 1 : 0, 1, pill);
    pen.fillStyle = isBold ? GROUND : INKS.agent;
    pen.fillText(String(agent), 0, 0.05 * height);
  }
}

/** North is up. Returns the radius of the chart, in metres per second. */
export function drawVelocitySpace(canvas: HTMLCanvasElement, drawing: Drawing): number {
  const { choice, taken, turn, isOnFloor } = drawing;
  const pen = canvas.getContext("2d") as Pen;
  const top = choice?.speed || 1;
  const radius = MARGIN * top;
  const scale = canvas.width / (2 * radius);
  const unit = radius / 100;
  pen.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
  pen.lineWidth = LINE * unit;

  drawScale(pen, top, unit);
  if (choice) {
    drawChoice(pen, choice, taken ?? choice.chosen, unit);
  }
  if (choice && choice.speed > 0) {
    const covered = drawFigures(pen, choice, turn);
    if (!isOnFloor) {
      drawTags(pen, choice, turn, covered);
    }
  }
  return radius;
}
