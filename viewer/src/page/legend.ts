// Says what people's colours mean.

import { DENSITY_RAMP, SERVICE_COLOURS, TOP_DENSITY, type Overlay } from "../overlays";
import type { Overview } from "../protocol";
import * as palette from "../view/palette";
import { byId, crowdName, make, swatch } from "./dom";

const MOST_ENTRIES = 12;

function entries(names: string[], colours: string[]): HTMLElement[] {
  const shown = names.slice(0, MOST_ENTRIES);
  return [
    ...shown.map((name, i) => make("li", {}, swatch(colours[i % colours.length]), name)),
    ...(names.length > shown.length ? [make("li", {}, "and more")] : []),
  ];
}

function ramp(colours: string[], low: string, high: string): HTMLElement[] {
  const bar = swatch(`linear-gradient(to right, ${colours.join()})`, "ramp");
  return [make("li", { className: "wide" }, low, bar, high)];
}

export function showLegend(colouring: palette.Colouring, { cohorts, profiles }: Overview): void {
  const legends = {
    crowd: () => entries(cohorts.map(crowdName), palette.COHORT_COLOURS),
    profile: () =>
      entries(
        profiles.map(({ name }) => name),
        palette.PROFILE_COLOURS,
      ),
    speed: () => ramp(palette.SPEED_RAMP, "0", `${palette.TOP_SPEED} m/s`),
    waiting: () => ramp(palette.WAITING_RAMP, "free", "held up"),
    agent: () => ramp(palette.AGENT_WHEEL, "first", "last"),
  };
  byId("legend").replaceChildren(...legends[colouring]());
}

export function showOverlayLegend(overlay: Overlay): void {
  const note = (text: string) => make("li", {}, text);
  const legends = {
    nothing: () => [],
    density: () => [
      ...ramp(DENSITY_RAMP, "0", `${TOP_DENSITY} per m²`),
      note("On the 6.25 m² of floor nearest to each person"),
    ],
    service: () => [
      ...entries([..."ABCDEF"], SERVICE_COLOURS),
      note("Fruin's levels: A is free, and F a crush"),
    ],
    waits: () => entries(["is held up by"], [palette.MARKS.blocker]),
  };
  byId("overlay-legend").replaceChildren(...legends[overlay]());
}
