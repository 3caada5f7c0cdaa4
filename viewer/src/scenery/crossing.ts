// A street crossing: a bare floor, a walk signal, and two crowds that start on opposite sides.

import type { Crossing } from "../protocol";
import { markExit } from "./building";
import type { Description } from "./description";
import type { Lot } from "./lot";
import { raised, type Model, type Span } from "./model";
import { ASPHALT, CHARCOAL, GLASS, KERB, LAWN, LEAVES, OAK, onLayer, paint } from "./paints";
import { Finish, PAVEMENT, ROAD_MARK, WALNUT, type Paint } from "./paints";
import { asRect, boundsOf, circle, cornersOf, dot, minus, patch, pick, quarterTurn } from "./plane";
import { ringOf, scatter, step, vec, within, type Rect, type Vec } from "./plane";

/** People cross along u. The road lies between two values of u. */
export interface Street {
  floor: Rect;
  road: Span;
}

const STANDING_BACK = 0.8; // from the kerb to the crowds
const SURROUND = 7; // metres of street on each side of the walkable part
const SIGNAL_HEIGHT = 2.9;
const LANE = 4.2;
const CARS = [0xd9574a, 0xf1f0ea, 0x3f6ea8, 0xf0b93f, 0x47525f, 0x5aa38a];

export function findStreet(scenario: Description): Street | null {
  const { signal, walkable, obstacles, doors, crowds, areas } = scenario;
  const isBare = walkable.length === 1 && obstacles.length + doors.length === 0;
  const rect = isBare && signal > 0 ? asRect(walkable[0]) : null;
  if (!rect || crowds.length !== 2 || crowds.some(({ start }) => start < 0)) {
    return null;
  }
  for (const floor of [rect, quarterTurn(rect)]) {
    const [near, far] = crowds
      .map(({ start }) => cornersOf(areas[start].shapes))
      .map((points) =>
        boundsOf(points.map((p) => vec(dot(floor.along, minus(p, floor.centre)), 0))),
      )
      .sort((a, b) => a.low.x - b.low.x);
    const road: Span = [near.high.x + STANDING_BACK, far.low.x - STANDING_BACK];
    if (road[1] - road[0] >= LANE) {
      return { floor, road };
    }
  }
  return null;
}

function signalPosts({ floor, road }: Street): Vec[] {
  const side = floor.depth / 2 + 0.3;
  return [within(floor, road[0] - 0.7, side), within(floor, road[1] + 0.7, -side)];
}

export function plotOf({ floor }: Street): Vec[] {
  return ringOf({ ...floor, depth: floor.depth + 2 * SURROUND });
}

export function crossingOf(street: Street, lot: number): Crossing {
  const signals = signalPosts(street).map((at) => ({ at, height: SIGNAL_HEIGHT }));
  return { lot, signals };
}

/** The road and both pavements, between two values of v. */
function pave(model: Model, { floor, road }: Street, vs: Span): void {
  const end = floor.length / 2;
  const lay = (us: Span, look: Paint) => model.box(floor, us, vs, [-0.4, 0], KERB, look);
  lay([-end, road[0]], PAVEMENT);
  lay(road, ASPHALT);
  lay([road[1], end], PAVEMENT);
  for (const [kerb, way] of [
    [road[0], -1],
    [road[1], 1],
  ]) {
    model.sheet([patch(floor, kerb, kerb + 0.3 * way, ...vs)], 0, onLayer(1, paint(0xdedbd3)));
    const [near, far] = [kerb, kerb - 0.35 * way].map((u) => vs.map((v) => within(floor, u, v)));
    model.fade([near[0], near[1]], [far[0], far[1]], 0.3);
    model.edge(raised(near[0], 0), raised(near[1], 0));
  }
  model.cage(patch(floor, -end, end, ...vs), 0);
}

function paintStripes(model: Model, { floor, road }: Street, look: Paint): void {
  const half = 0.31 * floor.depth;
  const stripes = Math.round((road[1] - road[0]) / 1.3);
  const pitch = (road[1] - road[0] - 0.6) / stripes;
  for (let i = 0; i < stripes; i++) {
    const u = road[0] + 0.3 + (i + 0.27) * pitch;
    model.sheet([patch(floor, u, u + 0.46 * pitch, -half, half)], 0, look);
  }
}

/** Its stripes are faint, so as not to drown the small people of a grid. */
export function buildRoad(model: Model, street: Street, lot: Lot): void {
  const { floor, road } = street;
  const half = floor.depth / 2;
  pave(model, street, [-half, half]);
  paintStripes(model, street, paint(0x686e78, Finish.Asphalt, 1));
  for (const u of [road[0] - 0.75, road[1] + 0.3]) {
    const studs = patch(floor, u, u + 0.45, -0.62 * half, 0.62 * half);
    model.sheet([studs], 0, paint(0xdcb85a, Finish.Tiles, 2));
  }
  lot.exits.forEach((exit) => markExit(model, exit));
}

/** It faces `along`. */
function car(model: Model, place: Rect): void {
  const look = paint(pick(CARS, place.centre));
  const section = (z: number, back: number, front: number, half: number) =>
    patch(place, back, front, -half, half).map((point) => raised(point, z));
  const layers = [
    { corners: section(0.22, -2.05, 2.05, 0.86), look },
    { corners: section(0.66, -2.12, 2.12, 0.9), look },
    { corners: section(0.88, -2.02, 1.9, 0.84), look },
    { corners: section(0.9, -1.75, 1, 0.8), look: GLASS },
    { corners: section(1.38, -1.3, 0.35, 0.68), look },
    { corners: section(1.43, -1.2, 0.25, 0.62), look },
  ];
  layers.slice(1).forEach(({ corners: above }, index) => {
    const below = layers[index].corners;
    for (let i = 0; i < 4; i++) {
      const next = (i + 1) % 4;
      model.face([below[i], below[next], above[next], above[i]], layers[index].look);
    }
  });
  model.face(layers[layers.length - 1].corners, look);

  for (const side of [-1, 1]) {
    for (const u of [-1.3, 1.3]) {
      const hub = (v: number) => raised(within(place, u, side * v), 0.33);
      model.bar(hub(0.7), hub(0.92), 0.33, CHARCOAL, 14);
      model.bar(hub(0.9), hub(0.93), 0.17, KERB, 10);
    }
    const vs: Span = [0.6 * side - 0.2, 0.6 * side + 0.2];
    model.box(place, [2, 2.13], vs, [0.54, 0.68], paint(0xfff3cf, Finish.Glow));
    model.box(place, [-2.13, -2], vs, [0.56, 0.69], paint(0xff4638, Finish.Glow));
  }
  model.ground(patch(place, -1.9, 1.9, -0.8, 0.8), 0.4, 0.35);
}

function tree(model: Model, at: Vec): void {
  model.cylinder(at, 0.13, [0, 2.6], WALNUT, 7);
  model.lump(raised(at, 3.7), 1.35, pick(LEAVES, at));
  circle(vec(0, 0), 0.85, 4).forEach((way, i) => {
    const centre = step(at, way, 1);
    model.lump(raised(centre, 2.7 + 0.6 * scatter(centre)), 0.95, pick(LEAVES, at, i));
  });
}

/** A verge on one side, with trees and a bench. `us` begins on the side of the road. */
function verge(model: Model, floor: Rect, us: Span, vs: Span): void {
  const way = Math.sign(us[1] - us[0]);
  const middle = (vs[0] + vs[1]) / 2;
  model.box(floor, us, vs, [0, 0.12], KERB);
  const inner: Span = [us[0] + 0.15 * way, us[1] - 0.15 * way];
  model.box(floor, inner, [vs[0] + 0.15, vs[1] - 0.15], [0.1, 0.14], LAWN);
  tree(model, within(floor, (us[0] + us[1]) / 2, middle));

  const seat = us[0] - 0.4 * way;
  const width: Span = [middle - 0.9, middle + 0.9];
  model.box(floor, [seat - 0.22, seat + 0.22], width, [0.38, 0.45], OAK);
  model.box(floor, [seat + 0.2 * way, seat + 0.26 * way], width, [0.5, 0.85], OAK);
  for (const v of [middle - 0.7, middle + 0.7]) {
    model.box(floor, [seat - 0.18, seat + 0.18], [v - 0.03, v + 0.03], [0, 0.38], CHARCOAL);
  }
}

/** What a crossing has when it is shown alone: bright stripes, and the street where cars wait. */
export function buildSurroundings(model: Model, street: Street): void {
  const { floor, road } = street;
  const [half, end] = [floor.depth / 2, floor.length / 2];
  const lanes = 2 * Math.max(Math.round((road[1] - road[0]) / LANE / 2), 1);
  const laneEdge = (lane: number) => road[0] + ((road[1] - road[0]) * lane) / lanes;

  paintStripes(model, street, { ...ROAD_MARK, colour: 0xc2c4c6 });
  for (const side of [-1, 1]) {
    const out = (a: number, b: number): Span =>
      side > 0 ? [half + a, half + b] : [-half - b, -half - a];
    const mark = (us: Span, vs: Span, look = ROAD_MARK) =>
      model.sheet([patch(floor, ...us, ...vs)], 0, look);
    pave(model, street, out(0, SURROUND));

    for (let lane = 0; lane < lanes; lane++) {
      const [u0, u1] = [laneEdge(lane), laneEdge(lane + 1)];
      if (lane === lanes / 2) {
        const yellow = { ...ROAD_MARK, colour: 0xe8c04e };
        [-0.2, 0.08].forEach((u) => mark([u0 + u, u0 + u + 0.12], out(0, SURROUND), yellow));
      } else if (lane > 0) {
        [0.4, 4].forEach((v) => mark([u0 - 0.06, u0 + 0.06], out(v, v + 2.2)));
      }
      if (lane < lanes / 2 === side > 0) {
        const centre = within(floor, (u0 + u1) / 2, side * (half + 3.2 + 0.4 * (lane % 2)));
        const along = step(vec(0, 0), quarterTurn(floor).along, -side);
        mark([u0, u1], out(0, 0.4));
        car(model, { centre, along, length: 0, depth: 0 });
      }
    }
    if (Math.min(road[0] + end, end - road[1]) > 5) {
      verge(model, floor, [road[0] - 3, 0.7 - end], out(1.4, SURROUND - 0.7));
      verge(model, floor, [road[1] + 3, end - 0.7], out(1.4, SURROUND - 0.7));
    }
  }
  for (const post of signalPosts(street)) {
    model.cylinder(post, 0.07, [0, SIGNAL_HEIGHT - 0.3], CHARCOAL, 8);
    model.cylinder(post, 0.25, [SIGNAL_HEIGHT - 0.4, SIGNAL_HEIGHT - 0.3], CHARCOAL);
    model.cylinder(post, 0.27, [SIGNAL_HEIGHT + 0.3, SIGNAL_HEIGHT + 0.38], CHARCOAL);
  }
}
