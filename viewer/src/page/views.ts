// The four views, and the tiles that each runs.

import type { Overview, Settings, TileDef } from "../protocol";
import type { Look } from "../view/theatre";

export const VIEWS = ["scene", "lesson", "tournament", "race"] as const;
export type View = (typeof VIEWS)[number];

export interface Entrant extends TileDef {
  name: string;
}

const MOST_IN_A_TILE = 2000;
const GRADES = 7; // from one built-in profile to the next

export const isGrid = (view: View) => view === "tournament" || view === "race";

export function isOffered(view: View, { town, settings }: Overview): boolean {
  return !isGrid(view) || (!town && settings.agents <= MOST_IN_A_TILE);
}

/** How a view looks when it opens. */
export function lookOf(view: View, { cohorts }: Overview): Partial<Look> {
  const hasTrails = view === "lesson" || view === "race";
  if (view === "tournament") {
    return { hasTrails, colouring: "profile" };
  }
  return { hasTrails, colouring: hasTrails && cohorts.length === 1 ? "agent" : "crowd" };
}

/** From all aggressive, through all neutral, to all passive. */
function mixes(settings: Settings, { profiles }: Overview) {
  return Array.from({ length: 2 * GRADES + 1 }, (_, i) => {
    const extreme = Math.round((100 * Math.abs(i - GRADES)) / GRADES);
    const shares = [i < GRADES ? extreme : 0, 100 - extreme, i > GRADES ? extreme : 0];
    return { ...settings, name: shares.join("/"), mix: profiles.map((_, k) => shares[k] ?? 0) };
  });
}

/** As in `amble compare`, the default method always has the guard. */
function methods(settings: Settings, overview: Overview) {
  return overview.methods.map(({ name }, i) => ({
    ...settings,
    name,
    method: name,
    guard: settings.guard || i === 0,
  }));
}

export function entrantsOf(view: View, settings: Settings, overview: Overview): Entrant[] {
  const field = isGrid(view)
    ? (view === "race" ? methods : mixes)(settings, overview)
    : [{ ...settings, name: "" }];
  const rows = isGrid(view) ? 3 : 1;
  const columns = Math.ceil(field.length / rows);
  const { low, high } = overview.bounds;
  const [width, depth] = [high.x - low.x, high.y - low.y];
  const gap = 0.09 * Math.max(width, depth);
  return field.map((entrant, i) => ({
    ...entrant,
    isMetered: view === "race",
    offset: {
      x: ((i % columns) - (columns - 1) / 2) * (width + gap),
      y: ((rows - 1) / 2 - Math.floor(i / columns)) * (depth + 2 * gap),
    },
  }));
}
