// `window.amble`, for scripts and tests. docs/guides/viewer.md describes it.

import { MathUtils, Vector3 } from "three";

import type { Figures, Inspection, Settings } from "../protocol";
import type { App } from "./app";

/** The first tile's figures, and those of all tiles. */
type Report = Figures & { tiles: Figures[] };

/** `x` and `y` are from the middle of the map, and the angles are in degrees. */
type Angle = Record<"x" | "y" | "distance" | "turn" | "tilt", number>;

export function createHook(started: Promise<App>) {
  async function step(steps = 1): Promise<Report> {
    if (!Number.isInteger(steps) || steps < 0) {
      throw new RangeError("The number of steps is a whole number, 0 or more.");
    }
    const { figures } = await (await started).step(steps, true);
    return { ...figures[0], tiles: figures };
  }

  async function seek(seconds: number): Promise<Report> {
    if (typeof seconds !== "number" || !(seconds >= 0)) {
      throw new RangeError("The time is a number of seconds, 0 or more.");
    }
    const { figures } = await (await started).seek(seconds, true);
    return { ...figures[0], tiles: figures };
  }

  async function reset(changes: Partial<Settings> = {}): Promise<Report> {
    const app = await started;
    await app.pause();
    await app.restart(changes);
    return step(0);
  }

  async function camera(changes: Partial<Angle> = {}): Promise<Angle> {
    const app = await started;
    const { rig } = app.theatre;
    const { target, distance, turn, tilt } = rig.shot;
    const now = { turn: MathUtils.radToDeg(turn), tilt: MathUtils.radToDeg(tilt) };
    const to = { x: target.x, y: target.y, distance, ...now, ...changes };
    if (Object.keys(changes).length > 0) {
      const angles = { turn: MathUtils.degToRad(to.turn), tilt: MathUtils.degToRad(to.tilt) };
      rig.isHeld = true;
      app.fit(); // a panel may have opened or closed since the last frame
      rig.go({ target: new Vector3(to.x, to.y, target.z), distance: to.distance, ...angles }, true);
    }
    return to;
  }

  async function locate(agent: number, tile = 0): Promise<{ x: number; y: number } | null> {
    const app = await started;
    app.theatre.arrange(app.moment());
    const feet = app.theatre.feetOf({ tile, agent });
    return feet && { ...app.theatre.rig.lens.toScreen(feet.setZ(feet.z + 1)) };
  }

  async function inspect(agent: number, tile = 0): Promise<Inspection | null> {
    const app = await started;
    await app.lookUp({ tile, agent });
    return app.moment().inspection;
  }

  async function draw() {
    const app = await started;
    const { theatre } = app;
    theatre.arrange(app.moment());
    await theatre.grounds.settled();
    return { calls: theatre.draw(app.moment()), people: theatre.people.counts };
  }

  async function prepare(): Promise<number> {
    const app = await started;
    const { to } = await app.playback.seek(app.playback.steps + 1);
    app.theatre.arrange(app.moment());
    return to;
  }

  const ready = started.then(() => undefined);
  return { ready, step, seek, reset, camera, locate, inspect, draw, prepare };
}

export type Hook = ReturnType<typeof createHook>;
