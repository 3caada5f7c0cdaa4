// Flights of stairs, with their strings and handrails.

import type { Stair } from "./description";
import { raised, type Model } from "./model";
import { CHARCOAL, OAK, paint, WHITE } from "./paints";
import { anticlockwise, between, distance, dot, minus, type Vec } from "./plane";

const TREAD = paint(0xc9a070);
const RISER = 0.17;
const RAIL_HEIGHT = 0.9;
const POST_PITCH = 0.9;

/** The two sides, each from the bottom to the top. */
function sidesOf({ bottom, top }: Stair): [Vec, Vec][] {
  const isAligned = dot(minus(bottom.to, bottom.from), minus(top.to, top.from)) > 0;
  return [
    [bottom.from, isAligned ? top.from : top.to],
    [bottom.to, isAligned ? top.to : top.from],
  ];
}

export function footprintOf(stair: Stair): Vec[] {
  const [one, other] = sidesOf(stair);
  return anticlockwise([one[0], other[0], other[1], one[1]]);
}

export function buildFlight(model: Model, stair: Stair, rise: number): void {
  const sides = sidesOf(stair);
  const steps = Math.max(Math.round(rise / RISER), 1);
  for (let i = 0; i < steps; i++) {
    const [near, far] = [i, i + 1].map((k) => sides.map((side) => between(...side, k / steps)));
    // Each tread is as high as the slope that agents walk is at its middle.
    const top = (rise * (i + 0.5)) / steps;
    model.prism(
      [[near[0], near[1], far[1], far[0]]],
      [top - 2 * RISER, top],
      WHITE,
      i % 2 ? OAK : TREAD,
    );
    model.edge(raised(near[0], top), raised(near[1], top));
  }

  for (const side of sides) {
    const at = (share: number, above: number) =>
      raised(between(...side, share), rise * share + above);
    model.bar(at(0, RAIL_HEIGHT), at(1, RAIL_HEIGHT), 0.028, CHARCOAL);
    model.edge(at(0, 0), at(1, 0));
    const posts = Math.ceil(distance(...side) / POST_PITCH);
    for (let i = 0; i <= posts; i++) {
      model.bar(at(i / posts, -RISER), at(i / posts, RAIL_HEIGHT), 0.014, CHARCOAL, 4);
    }
  }
}
