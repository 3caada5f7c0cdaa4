// The application: what is being run and looked at, and the loop that shows it.

import type { WebGLRenderer } from "three";

import type { Overlay } from "../overlays";
import type { Frame, Inspection, Overview, Selection, Settings } from "../protocol";
import { stepsTo } from "../timeline";
import { OverlayLayer } from "../view/overlay";
import { Theatre, type Moment } from "../view/theatre";
import { captionsOf, showBoard } from "./board";
import { Chart } from "./chart";
import { Chronicler } from "./chronicler";
import { Controls } from "./controls";
import { byId, say } from "./dom";
import { Inspector } from "./inspector";
import { Lesson, LESSON_LOOK_AHEAD, LESSON_SPEED } from "./lesson";
import { Playback } from "./playback";
import { showFigures } from "./readout";
import type { Remote } from "./remote";
import { Timeline } from "./timeline";
import { entrantsOf, isGrid, isOffered, lookOf, VIEWS, type Entrant, type View } from "./views";

const PANEL_INTERVAL = 100; // milliseconds between changes of the panels' text while it plays
const CLOSE_REACH = 6; // metres round somebody whom the camera is taken to
const CLOSE_TILT = 0.7; // radians from looking down

export class App {
  view: View = "scene";
  entrants: Entrant[] = [];
  isFollowing = false;
  readonly playback: Playback;
  readonly theatre: Theatre;

  private chosen: Settings;
  private raceHasGuard = false;
  private readonly isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  private readonly controls: Controls;
  private readonly inspector = new Inspector((selection) => this.attempt(this.lookUp(selection)));
  private readonly chart = new Chart();
  private readonly lesson = new Lesson(this);
  private readonly timeline = new Timeline(this);
  readonly chronicler: Chronicler;
  private inspection: Inspection | null = null;
  private drawn: { frame?: Frame; time?: number; panelsAt: number } = { panelsAt: 0 };

  constructor(
    readonly overview: Overview,
    private readonly remote: Remote,
    renderer: WebGLRenderer,
  ) {
    const parts = {
      renderer,
      labels: byId("labels"),
      chart: this.chart.canvas,
      layers: [new OverlayLayer(() => this.playback.overlay)],
    };
    this.chosen = overview.settings;
    this.playback = new Playback(remote, overview.step, (error) => this.report(error));
    this.chronicler = new Chronicler(remote, this.playback, this.timeline);
    this.theatre = new Theatre(overview, { ...parts, isCalm: this.isCalm }, (lot) =>
      remote("scenery", lot),
    );
    this.theatre.change({ storey: overview.town ? 0 : overview.storeys.length - 1 });
    this.controls = new Controls(this);
  }

  get settings(): Settings {
    return this.view === "race" ? { ...this.chosen, guard: this.raceHasGuard } : this.chosen;
  }

  /** It starts paused in the lesson, and for those who have asked their system for less motion. */
  async open(asked: string | undefined): Promise<void> {
    const view = VIEWS.find((one) => one === asked && isOffered(one, this.overview)) ?? "scene";
    this.fit();
    await this.run(view, this.chosen);
    this.fit(); // the panels have their sizes only now
    this.theatre.arrange(this.moment());
    await this.theatre.grounds.settled();
    if (view !== asked) {
      say("notice", `This scenario is too large for a ${asked}.`);
    }
    if (!this.isCalm && view !== "lesson") {
      this.play();
    }
    new ResizeObserver(() => this.fit()).observe(byId("clear"));

    // The first frame after the page was hidden counts for no time.
    let last: number | undefined;
    document.addEventListener("visibilitychange", () => (last = undefined));
    const loop = (now: number) => {
      requestAnimationFrame(loop);
      this.tick((now - (last ?? now)) / 1000);
      last = now;
    };
    requestAnimationFrame(loop);
  }

  /** Starts again. If the engine refuses the changes, all stays as it was. */
  async restart(changes: Partial<Settings> = {}): Promise<void> {
    if (this.view === "race") {
      const { guard, ...others } = changes;
      await this.run("race", { ...this.chosen, ...others }, guard);
    } else {
      await this.run(this.view, { ...this.chosen, ...changes });
    }
  }

  async switchTo(view: View): Promise<void> {
    await this.run(view, this.chosen);
  }

  /** At the end, it plays from the start again. */
  play(): void {
    if (this.playback.hasEnded) {
      this.attempt(this.seek(0));
    }
    this.playback.play();
    this.refresh();
  }

  async pause(): Promise<void> {
    const resting = this.playback.pause();
    this.refresh();
    await resting;
    this.refresh();
  }

  /** Pauses so many steps on, or back. */
  async step(steps: number, withHash = false): Promise<Frame> {
    await this.playback.starting;
    return this.goTo(Math.max(this.playback.steps + steps, 0), withHash);
  }

  /** Pauses at the first step that reaches a time. */
  seek(seconds: number, withHash = false): Promise<Frame> {
    return this.goTo(stepsTo(seconds, this.overview.step), withHash);
  }

  async lay(overlay: Overlay): Promise<void> {
    this.playback.overlay = overlay;
    if (!this.playback.isPlaying) {
      await this.step(0);
    }
    this.refresh();
  }

  /** Inspects somebody who may be out of sight, and shows their storey. */
  async lookUp(selection: Selection | null): Promise<void> {
    await this.select(selection);
    if (selection && this.playback.selected === selection) {
      this.theatre.arrange(this.moment());
      this.theatre.reveal(selection);
      this.refresh();
    }
  }

  /** Inspects somebody, and takes the camera to them. */
  async goAndSee(selection: Selection): Promise<void> {
    this.isFollowing = true;
    await this.select(selection);
    this.fit();
    this.theatre.arrange(this.moment());
    this.theatre.closeIn(CLOSE_REACH, CLOSE_TILT);
  }

  private async goTo(steps: number, withHash: boolean): Promise<Frame> {
    const { playback } = this;
    const before = playback.time;
    const arrival = playback.seek(steps, withHash);
    this.refresh();
    const frame = await arrival;
    if (frame.to < before) {
      this.theatre.setTiles(this.entrants.map(({ offset }) => offset));
    }
    await this.chronicler.update();
    this.refresh();
    return frame;
  }

  async select(selection: Selection | null): Promise<void> {
    this.playback.selected = selection;
    this.isFollowing &&= selection !== null;
    const asking = selection && this.remote("inspect", selection);
    const inspection = await asking?.catch((error: Error) => {
      this.playback.selected = null;
      throw error;
    });
    if (this.playback.selected === selection) {
      this.inspection = inspection ?? null;
      this.refresh();
    }
  }

  /** Shows why something failed, if it does. */
  attempt(action: Promise<unknown>): void {
    action.catch((error: Error) => this.report(error));
  }

  /** Brings the controls and the picture up to date after a change. */
  refresh(): void {
    this.theatre.isStale = true;
    this.controls.show();
    this.showPanels();
  }

  moment(): Moment {
    const { frame, time, selected } = this.playback;
    const isCurrent = (seen: Inspection | null) =>
      seen?.agent === selected?.agent && seen?.tile === selected?.tile;
    const inspection = [frame.inspection, this.inspection].find(isCurrent) ?? null;
    const radius = this.chart.draw(inspection, this.theatre.rig.shot.turn, this.view === "lesson");
    return {
      frame,
      time,
      inspection,
      isFollowing: this.isFollowing,
      chartRadius: this.view === "lesson" ? LESSON_LOOK_AHEAD * radius : 0,
      captions: captionsOf(this.view, this.entrants, frame.figures, time, this.overview.signal),
    };
  }

  fit(): void {
    this.theatre.resize(byId("clear").getBoundingClientRect());
  }

  private report(error: Error): void {
    say("notice", error.message);
    this.refresh();
  }

  private async run(view: View, chosen: Settings, raceHasGuard = this.raceHasGuard): Promise<void> {
    const { playback, theatre } = this;
    const settings = view === "race" ? { ...chosen, guard: raceHasGuard } : chosen;
    const entrants = entrantsOf(view, settings, this.overview);
    const isNewView = view !== this.view;
    if (isNewView || (playback.selected?.agent ?? 0) > chosen.agents) {
      playback.selected = null;
    }
    await playback.start(entrants).catch((error: Error) => {
      throw new Error(`That cannot be run: ${error.message}.`);
    });

    if (isNewView) {
      playback.speed = view === "lesson" ? LESSON_SPEED : 1;
      this.isFollowing = false;
      theatre.rig.project(isGrid(view) ? "orthographic" : "perspective");
      theatre.change(lookOf(view, this.overview));
    }
    this.view = view;
    this.chosen = chosen;
    this.raceHasGuard = raceHasGuard;
    this.entrants = entrants;
    this.inspection = null;
    this.attempt(this.chronicler.begin(!this.overview.town));
    say("notice", "");
    this.refresh();
    theatre.setTiles(entrants.map(({ offset }) => offset));
    if (isNewView) {
      theatre.showAll(true);
    }
    if (view === "lesson") {
      await this.lesson.begin();
    }
  }

  private showPanels(): void {
    const { frame, time } = this.playback;
    showFigures(this.overview, this.playback, isGrid(this.view));
    showBoard(this.view, this.entrants, frame.figures, time, this.overview.signal);
    const { inspection } = this.moment();
    this.inspector.show(inspection);
    if (inspection) {
      this.chart.show(inspection, this.overview);
    }
    this.lesson.show();
    this.timeline.show();
    this.controls.showChanging();
    this.drawn.panelsAt = performance.now();
  }

  private tick(elapsed: number): void {
    const { playback, theatre, drawn } = this;
    playback.tick(elapsed);
    this.attempt(this.chronicler.tick());
    theatre.rig.update();
    const hasMoved = playback.frame !== drawn.frame || playback.time !== drawn.time;
    if (hasMoved && (!playback.isPlaying || performance.now() > drawn.panelsAt + PANEL_INTERVAL)) {
      this.showPanels();
    }
    if (hasMoved || theatre.isStale) {
      Object.assign(drawn, { frame: playback.frame, time: playback.time });
      theatre.draw(this.moment());
      this.controls.showChanging();
    }
  }
}
