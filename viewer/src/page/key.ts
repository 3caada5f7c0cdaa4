// The keys to what is drawn on the chart of a velocity space, and on the floor.

import { MARKS } from "../view/palette";
import { FORCE_TIME, INKS } from "../view/velocity";
import { make } from "./dom";

/** lesson.css draws each. */
type Glyph =
  "arrow" | "ring" | "dot" | "disc" | "cone" | "tip" | "edge" | "patch" | "line" | "bold" | "tag";
export type Entry = [glyph: Glyph, colour: string, meaning: string];

const TAG: Entry = ["tag", INKS.agent, "The agent who causes it"];

const SAMPLES: Entry[] = [
  ["cone", INKS.agent, "Cone: would hit somebody. Bold if it holds the preferred"],
  TAG,
  ["tip", INKS.agent, "The tip of a bold cone"],
  ["dot", INKS.self, "Tried: brighter is cheaper"],
];

/** What each method can put on the chart. */
const WORKINGS: Record<string, Entry[] | undefined> = {
  pedestrian: [["dot", INKS.agent, "A neighbour's velocity"]],
  separation: [["arrow", INKS.agent, "A neighbour's push"]],
  "social-force": [
    ["arrow", INKS.self, `Its own force, over ${FORCE_TIME} s`],
    ["arrow", INKS.agent, "A neighbour's force"],
    ["arrow", INKS.wall, "A wall's force"],
  ],
  vo: SAMPLES,
  rvo: SAMPLES,
  orca: [
    ["edge", INKS.agent, "Shaded side: ruled out by a neighbour"],
    ["bold", INKS.agent, "A line that decides the choice"],
    TAG,
    ["edge", INKS.wall, "Ruled out by a wall"],
    ["patch", INKS.self, "Allowed by every line"],
  ],
  steer: [
    ["arrow", INKS.self, "Its bending and slowing"],
    ["arrow", INKS.agent, "A neighbour's push"],
  ],
  priority: [
    ["arrow", INKS.agent, "A stop for a neighbour"],
    ["arrow", INKS.self, "Its backing away"],
  ],
};

export const chartKey = (method: string): Entry[] => [
  ["arrow", INKS.preferred, "Preferred by its route"],
  ["arrow", INKS.chosen, "Chosen"],
  ["arrow", INKS.motion, "Taken, if that differs"],
  ["ring", INKS.motion, "Its velocity before"],
  ...(WORKINGS[method] ?? []),
  ["ring", INKS.scale, "Speeds, up to its fastest"],
];

export const floorKey = (lookAhead: number): Entry[] => [
  ["disc", INKS.scale, `The same chart: each velocity lies where it would lead in ${lookAhead} s`],
  ["ring", MARKS.route, "This agent, under a pin of that colour"],
  ["line", MARKS.route, "Its route, with a dot at the end"],
  ["ring", INKS.agent, "A neighbour that the method looks at"],
  ["tag", INKS.agent, "Its number, as on its line or cone in the charts above"],
  ["ring", MARKS.blocker, "Who holds it up"],
  ["arrow", MARKS.blocker, "From somebody who waits, to the one waited for"],
];

export function listOf(entries: Entry[]): HTMLElement[] {
  return entries.map(([glyph, colour, meaning]) => {
    const mark = make("i", { className: `glyph glyph-${glyph}` });
    mark.style.color = colour;
    return make("li", {}, mark, meaning);
  });
}
