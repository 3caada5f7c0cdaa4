// What can be laid on the floor.

export type Overlay = "nothing" | "density" | "service" | "waits";

export interface Overlays {
  /**
   * RATING_SIZE numbers for each person: x, y, z, the density about them, its level from 0, and the
   * metres that their disc reaches along each spoke, anticlockwise from the east.
   */
  ratings?: Float32Array;

  /** ARROW_SIZE numbers for each who waits for somebody: the x, y and z of both. */
  arrows?: Float32Array;
}

export const SPOKES = 16;
export const RATING_SIZE = 5 + SPOKES;
export const ARROW_SIZE = 6;

/** Fruin's levels of service, from A to F, as the reports have them. */
export const SERVICE_COLOURS = ["#cfe3f5", "#86c3df", "#a6d96a", "#fee04b", "#f98e3c", "#b2182b"];

/** From nobody to TOP_DENSITY people per square metre. */
export const DENSITY_RAMP = ["#fff3b0", "#fdae4b", "#e5452f", "#6b0f4a"];
export const TOP_DENSITY = 4;
