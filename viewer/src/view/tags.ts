// Finds room on the chart of a velocity space for the numbers of those who cause its lines and cones.

import { boldOf, factorsOf, ZERO, type Choice, type Factor } from "../decision";
import { direction, distance, dot, leftOf, step, type Vec } from "../scenery/plane";

export interface Tag {
  agent: number;
  at: Vec;
  isBold: boolean;
}

/** Shares of the way from a line's middle to the rim, the best first: arrows crowd the middle. */
const ALONG = [1, -1, 0.8, -0.8, 0.6, -0.6, 0.4, -0.4];
const PLACES_IN_CONE = 8;

/** Where a factor's tag could be, within `reach` of the middle. None if it is off the chart. */
function placesFor(factor: Factor, reach: number): Vec[] {
  if (factor.kind === "half-plane" && Math.abs(factor.limit) < reach) {
    const middle = step(ZERO, factor.normal, factor.limit);
    const half = Math.sqrt(reach ** 2 - factor.limit ** 2);
    return ALONG.map((share) => step(middle, leftOf(factor.normal), share * half));
  }
  if (factor.kind === "cone") {
    const axis = direction(factor.apex, factor.centre);
    return Array.from({ length: 2 * PLACES_IN_CONE }, (_, i) =>
      step(factor.centre, axis, (i * reach) / PLACES_IN_CONE),
    )
      .filter((place) => distance(place, ZERO) <= reach)
      .reverse();
  }
  return [];
}

/**
 * One for each line and each bold cone that has room, the bold first. The radii, of the chart and
 * of a tag, are in metres per second. Tags keep off the points that are `covered`.
 */
export function tagsOf(
  choice: Choice,
  chartRadius: number,
  tagRadius: number,
  covered: Vec[],
): Tag[] {
  const bold = boldOf(choice);
  const others = choice.factors.filter((one) => one.kind === "half-plane" && !bold.includes(one));
  const tags: Tag[] = [];
  const isFree = (place: Vec) =>
    [choice.preferred, choice.chosen, ...covered, ...tags.map(({ at }) => at)].every(
      (taken) => distance(place, taken) > 2 * tagRadius,
    );
  for (const factor of [...bold, ...others].filter(({ agent }) => agent > 0)) {
    const isOnNoOtherLine = (place: Vec) =>
      factorsOf(choice, "half-plane").every(
        (line) => line === factor || Math.abs(dot(line.normal, place) - line.limit) > tagRadius,
      );
    const places = placesFor(factor, chartRadius - 1.2 * tagRadius).filter(isFree);
    const at = places.find(isOnNoOtherLine) ?? places.at(0);
    if (at) {
      tags.push({ agent: factor.agent, at, isBold: bold.includes(factor) });
    }
  }
  return tags;
}
