// How an agent chose its velocity, and what can be read from that.

import { circle, clamp, distance, dot, keepLeft, leftOf, minus, step, vec } from "./scenery/plane";
import type { Vec } from "./scenery/plane";

/** The methods that are asked what they would choose, as in engine/decision.c. */
export const RIVALS = ["vo", "rvo", "orca"] as const;
export type Rival = (typeof RIVALS)[number];

/** One method's working, as include/amble/explain.h and src/world/explain.h describe it. */
export interface Choice {
  speed: number;
  before: Vec;
  preferred: Vec;
  answer: Vec;
  chosen: Vec;
  neighbours: { agent: number; id: number; velocity: Vec }[];
  factors: Factor[];
}

/** The choice of the run's own method, and what became of it. */
export interface Decision extends Choice {
  /** What `priority` and `steer` rank agents by. It need not follow their numbers. */
  id: number;
  guarded: Vec;
  taken: Vec;
  isDriven: boolean;
  hasGuard: boolean;
  rivals: Record<Rival, Choice>;
}

/** `agent` is the number of the one that caused it, or 0. */
export type Factor = { cause: "self" | "agent" | "wall"; agent: number } & (
  | { kind: "cone"; apex: Vec; centre: Vec; radius: number }
  | { kind: "candidate"; velocity: Vec; cost: number }
  | { kind: "half-plane"; normal: Vec; limit: number }
  | { kind: "force"; push: Vec }
  | { kind: "nudge"; push: Vec }
);

export type FactorOf<Kind> = Extract<Factor, { kind: Kind }>;

export const ZERO = vec(0, 0);
export const FAR = 100; // metres per second, which is off any chart

const NOTICEABLE = 0.02; // metres per second, about a pixel of the chart
const ROUNDING = 1e-4; // metres per second

export const differ = (a: Vec, b: Vec) => distance(a, b) > NOTICEABLE;

export function factorsOf<Kind extends Factor["kind"]>({ factors }: Choice, kind: Kind) {
  return factors.filter((factor): factor is FactorOf<Kind> => factor.kind === kind);
}

/** The cones that a velocity lies in, that of the nearest neighbour first. */
export function conesRound(choice: Choice, velocity: Vec): FactorOf<"cone">[] {
  return factorsOf(choice, "cone").filter(({ apex, centre, radius }) => {
    const way = minus(velocity, apex);
    const share = clamp(dot(minus(centre, apex), way) / (dot(way, way) || 1), 0, 1);
    return distance(step(apex, way, share), centre) < radius;
  });
}

/** The half-planes that rule a velocity out. */
export function planesAgainst(choice: Choice, velocity: Vec): FactorOf<"half-plane">[] {
  return factorsOf(choice, "half-plane").filter(
    ({ normal, limit }) => dot(normal, velocity) > limit + ROUNDING,
  );
}

/** The half-planes that decide the method's answer: it lies on their edges, or beyond them. */
export function decidingPlanes(choice: Choice): FactorOf<"half-plane">[] {
  return factorsOf(choice, "half-plane").filter(
    ({ normal, limit }) => dot(normal, choice.answer) > limit - ROUNDING,
  );
}

/** What is drawn bold: the lines that decide, or the cones that hold the preferred velocity. */
export function boldOf(choice: Choice): Factor[] {
  return [...decidingPlanes(choice), ...conesRound(choice, choice.preferred)];
}

/** Two points on a half-plane's edge, with what it allows on their left. */
export function edgeOf({ normal, limit }: FactorOf<"half-plane">): [Vec, Vec] {
  const end = (far: number) => step(step(ZERO, normal, limit), leftOf(normal), far);
  return [end(-FAR), end(FAR)];
}

/** The polygon of the velocities within its top speed that no half-plane rules out. */
export function allowedBy(choice: Choice): Vec[] {
  return factorsOf(choice, "half-plane").reduce(
    (rest, plane) => keepLeft(rest, ...edgeOf(plane)),
    circle(ZERO, choice.speed, 64),
  );
}
