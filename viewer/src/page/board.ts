// The leaderboard of a tournament or a race, and the captions of their tiles.

import type { Figures } from "../protocol";
import { PROFILE_COLOURS } from "../view/palette";
import type { Moment } from "../view/theatre";
import { byId, fixed, make, offer, say, swatch } from "./dom";
import { clockOf } from "./readout";
import { isGrid, type Entrant, type View } from "./views";

const MEASURES = ["Overlap", "Detour", "Turning", "Cost"];
const UNITS = ["m·s", "×", "rad", "µs"];

const hasFinished = ({ ending }: Figures) => ending === "finished";

function resultOf(figures: Figures, time: number, signal: number): string {
  const failures = { stuck: "jam", "out-of-time": "too late" };
  return figures.ending === "going" || figures.ending === "finished"
    ? fixed(clockOf(figures, time, signal), hasFinished(figures) ? 2 : 1, " s")
    : failures[figures.ending];
}

export function captionsOf(
  entrants: Entrant[],
  figures: Figures[],
  time: number,
  signal: number,
): Moment["captions"] {
  return entrants.slice(0, figures.length).map(({ name }, i) => ({
    text: name,
    note: resultOf(figures[i], time, signal),
    kind: hasFinished(figures[i]) ? "winner" : "tile",
  }));
}

function mixBar(mix: number[]): HTMLElement {
  let edge = 0;
  const bands = mix.map((share, i) => `${PROFILE_COLOURS[i]} ${edge}% ${(edge += share)}%`);
  return swatch(`linear-gradient(to right, ${bands.slice(0, 3).join()})`, "mix-bar");
}

function measuresOf({ overlap, detour, turning, stepSeconds, agentSteps }: Figures): string[] {
  const cost = (1e6 * stepSeconds) / agentSteps;
  return [fixed(overlap, 2), fixed(detour, 2), fixed(turning, 1), fixed(cost, 1)];
}

/** Those who have finished come first, in order; then the rest, by how many have arrived. */
export function showBoard(
  view: View,
  entrants: Entrant[],
  figures: Figures[],
  time: number,
  signal: number,
): void {
  offer("board", isGrid(view));
  if (!isGrid(view) || entrants.length !== figures.length) {
    return;
  }
  const isRace = view === "race";
  const score = (tile: Figures) => (hasFinished(tile) ? tile.time : 1e9 - tile.arrived);
  const ranking = [...figures.keys()].sort((a, b) => score(figures[a]) - score(figures[b]));

  const rows = ranking.map((tile) => {
    const { name, mix } = entrants[tile];
    const { ending, arrived, agents } = figures[tile];
    const place = 1 + figures.filter((other) => score(other) < score(figures[tile])).length;
    const result =
      ending === "going" ? `${arrived}/${agents}` : resultOf(figures[tile], time, signal);
    return make(
      "tr",
      { className: ending },
      make("td", { className: "place" }, hasFinished(figures[tile]) ? String(place) : ""),
      make("th", { scope: "row" }, ...(mix && !isRace ? [mixBar(mix)] : []), name),
      make("td", { className: "result" }, result),
      ...(isRace ? measuresOf(figures[tile]) : []).map((text) => make("td", {}, text)),
    );
  });
  const headings = ["#", isRace ? "Method" : "Mix", "Result", ...(isRace ? MEASURES : [])];
  const cells = headings.map((text, i) =>
    make("th", { scope: "col" }, text, make("small", {}, UNITS[i - 3] ?? "")),
  );
  say(
    "board-note",
    isRace
      ? "Every method on the same scene and seed. The cost is for one agent in one step."
      : "Percent aggressive / neutral / passive, on the same scene and seed.",
  );
  byId("ranking").replaceChildren(
    make("thead", {}, make("tr", {}, ...cells)),
    make("tbody", {}, ...rows),
  );
}
