// The colours of people, which the legend shares.

export const COLOURINGS = ["crowd", "profile", "speed", "waiting", "agent"] as const;
export type Colouring = (typeof COLOURINGS)[number];

const words = (text: string) => text.split(" ");

export const COHORT_COLOURS = words(
  "#ff6b4a #2f9bff #ffc233 #22c39a #a678ff #ff7fb6 #8fd14f #31cfe0 " +
    "#e0413f #5666e8 #ff9838 #168f7d #c957d6 #f2ead3 #a9773f #7f93ad",
);

/** The built-in profiles have the first three. */
export const PROFILE_COLOURS = ["#ff5a4f", "#ffd166", "#3db8f5", ...COHORT_COLOURS.slice(3)];

/** Once round, from the first agent to the last. */
export const AGENT_WHEEL = words("#ff5a4f #ffc233 #5fd35f #25cfe0 #5f86ff #e56bf0");

/** From standing to TOP_SPEED, which walking.glsl has too. */
export const SPEED_RAMP = words("#5a3fc0 #2f9bd8 #3fd08f #ffe44d");
export const TOP_SPEED = 1.8;
export const WAITING_RAMP = words("#58b7e8 #f4e19a #ff9a3d #f0353f");

export const SKINS = words("#f6d2b8 #ecbc98 #d9a177 #bb8259 #94603f #6f4630");
export const HAIRS = words("#1f1a19 #33241c #5b3a24 #8a4a26 #d2a95f #b9b9bb");
export const TROUSERS = words("#27324a #3b4a6b #2c2e35 #565c68 #7d715c #1f3a45");

/** The agent that is looked at, its route, and whom it yields to. */
export const MARKS = { selected: "#ffffff", route: "#9557ff", blocker: "#ff4d5e" };
