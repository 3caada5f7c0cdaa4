// The clock. It keeps the worker a few steps ahead, and plays its frames at an even pace.
//
// Steps are all of the scenario's length, so the frame rate changes no result. Time that the page
// spends hidden, or waiting for a worker that cannot keep up, is not made up for.

import type { Advance, Frame, Selection, TileDef } from "../protocol";
import type { Remote } from "./remote";

const LONGEST_FRAME = 0.25; // seconds; a longer gap is a stall, and counts as this
const BUDGET = 100; // milliseconds of steps in one request
const HEADWAY = 3; // screen frames by which the worker is kept ahead
const SAFE_LOAD = 0.85; // the share of its time that the worker is asked to work

export class Playback {
  isPlaying = false;
  speed = 1;
  selected: Selection | null = null;

  /** The time on show. */
  time = 0;

  /** The one on show, and those that follow it. */
  private frames: Frame[] = [];
  private requests = 0;

  /** Seconds of work for each simulated second, of late. */
  private load = 0;

  constructor(
    private readonly remote: Remote,
    private readonly step: number,
    private readonly onProblem: (error: Error) => void,
  ) {}

  get frame(): Frame {
    return this.frames[0];
  }

  get hasEnded(): boolean {
    return hasEnded(this.frame);
  }

  /** The speed at which it can play. */
  get pace(): number {
    return Math.min(this.speed, SAFE_LOAD / this.load);
  }

  private get latest(): Frame {
    return this.frames[this.frames.length - 1];
  }

  async start(tiles: TileDef[]): Promise<void> {
    this.jumpTo(await this.ask(() => this.remote("start", tiles, this.selected)));
    this.load = 0;
  }

  /** Takes exactly so many steps, or as many as there are left, and pauses on the last. */
  async skip(steps: number, withHash: boolean): Promise<Frame> {
    this.isPlaying = false;
    this.jumpTo(await this.advance({ steps, budget: Infinity, withHash }));
    return this.frame;
  }

  /** Lets some seconds of real time pass. While paused, it comes to rest on the last step taken. */
  tick(elapsed: number): void {
    const passed = Math.min(elapsed, LONGEST_FRAME) * this.pace;
    this.time = Math.min(this.time + passed, this.latest.to);
    while (this.frames.length > 1 && this.time > this.frames[0].to) {
      this.frames.shift();
    }

    const wanted = this.time + HEADWAY * passed + this.step - this.latest.to;
    if (this.isPlaying && this.requests === 0 && wanted > 0 && !hasEnded(this.latest)) {
      const steps = Math.ceil(wanted / this.step);
      this.advance({ steps, budget: BUDGET, withHash: false }).then(
        (frame) => this.enqueue(frame),
        (error: Error) => {
          this.isPlaying = false;
          this.onProblem(error);
        },
      );
    }
  }

  private enqueue(frame: Frame): void {
    this.frames.push(frame);
    this.load += 0.2 * (frame.workSeconds / Math.max(frame.to - frame.from, this.step) - this.load);
  }

  private jumpTo(frame: Frame): void {
    this.frames = [frame];
    this.time = frame.to;
  }

  private advance(request: Omit<Advance, "selected">): Promise<Frame> {
    return this.ask(() => this.remote("advance", { ...request, selected: this.selected }));
  }

  private async ask(call: () => Promise<Frame>): Promise<Frame> {
    this.requests++;
    try {
      return await call();
    } finally {
      this.requests--;
    }
  }
}

const hasEnded = ({ figures }: Frame) => figures.every(({ ending }) => ending !== "going");
