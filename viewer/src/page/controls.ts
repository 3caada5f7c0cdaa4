// Ties the controls and the keys to the application, and shows its state in them.

import { Vector2 } from "three";

import type { Overlay } from "../overlays";
import type { Settings } from "../protocol";
import type { Colouring } from "../view/palette";
import type { Projection } from "../view/rig";
import type { App } from "./app";
import { byId, choose, make, offer, onChange, say } from "./dom";
import { showLegend, showOverlayLegend } from "./legend";
import { MixSliders } from "./mix";
import { isGrid, isOffered, VIEWS, type View } from "./views";

const MOST_AGENTS = 1_000_000;
const GREATEST_SEED = 2n ** 64n - 1n;
const CLICK_SLACK = 5; // pixels that a pointer may move in a click
const ZOOM = 1.4;
const NARROW = "(max-width: 900px)"; // as in narrow.css

const input = (id: string) => byId<HTMLInputElement>(id);

/** What is being typed is left alone. */
function showValue(id: string, value: string): void {
  const field = input(id);
  if (field.dataset.isTyped === undefined && field.value !== value) {
    field.value = value;
  }
}

function showMenu(isShown: boolean): void {
  document.body.classList.toggle("has-menu", isShown);
  byId("menu").ariaExpanded = String(isShown);
}

/** Marks the field that is being typed in, and takes a message away once something else is done. */
function watchTheUser(): void {
  const on = (type: string, react: (target: HTMLElement) => void) =>
    document.addEventListener(type, ({ target }) => react(target as HTMLElement), {
      capture: true,
    });
  on("input", (field) => (field.dataset.isTyped = ""));
  for (const type of ["change", "blur"]) {
    on(type, (field) => delete field.dataset?.isTyped);
  }
  for (const type of ["input", "change"]) {
    on(type, () => say("notice", ""));
  }
  on("click", (target) => target.closest("button, canvas") && say("notice", ""));
}

export class Controls {
  private readonly sliders: MixSliders;

  constructor(private readonly app: App) {
    this.sliders = new MixSliders(
      app.overview.profiles,
      (mix) => this.change({ mix }),
      (message) => this.refuse(message),
    );
    this.fill();
    this.tieRun();
    this.tieLook();
    this.tiePointer();
    this.tieKeys();
    watchTheUser();
    showMenu(!matchMedia(NARROW).matches);
    this.show();
  }

  show(): void {
    const { overview, playback, settings, theatre, view, isFollowing } = this.app;
    document.body.dataset.view = view;
    choose("view", view);
    choose("projection", theatre.rig.projection);
    input("colouring").value = theatre.look.colouring;
    offer("names", !isGrid(view));
    input("trails").checked = theatre.look.hasTrails;
    input("speed").value = String(playback.speed);
    showValue("seed", settings.seed);
    showValue("agents", String(settings.agents));
    input("method").value = settings.method;
    input("guard").checked = settings.guard;
    showValue("agent", String(playback.selected?.agent ?? ""));
    input("agent").max = String(settings.agents);
    input("follow").checked = isFollowing;
    input("overlay").value = playback.overlay;
    input("guard").indeterminate = !settings.guard && this.app.entrants.some(({ guard }) => guard);
    offer("method", view !== "race");
    offer("mix", overview.mix !== null && view !== "tournament");
    this.sliders.show(settings.mix ?? overview.mix ?? []);
    showLegend(theatre.look.colouring, overview);
    showOverlayLegend(playback.overlay);
  }

  /** Those that may change by themselves, as the run goes on. */
  showChanging(): void {
    const { playback, theatre } = this.app;
    byId("play").dataset.playing = String(playback.isPlaying);
    byId("play").ariaLabel = playback.isPlaying ? "Pause" : "Play";
    showValue("storey", String(theatre.look.storey));
  }

  private fill(): void {
    const { overview } = this.app;
    document.title = `${overview.name} · amble`;
    say("name", overview.name);
    byId("method").append(
      ...overview.methods.map(({ name, summary }) => make("option", { title: summary }, name)),
    );
    byId("storey").append(
      ...overview.storeys
        .map(({ name }, i) => make("option", { value: String(i) }, name))
        .reverse(),
    );
    VIEWS.forEach((view) => offer(`view-${view}`, isOffered(view, overview)));
    offer("storey", overview.storeys.length > 1);
    offer("agents", overview.fewestAgents !== null);
    offer("trails", overview.town === null);
    offer("inside", overview.town !== null);
    Object.assign(input("agents"), { min: overview.fewestAgents, max: MOST_AGENTS });
  }

  private change(changes: Partial<Settings>): void {
    this.app.attempt(this.app.restart(changes));
  }

  private refuse(message: string): void {
    say("notice", message);
    this.show();
  }

  private setAgents(agents: number): void {
    const fewest = this.app.overview.fewestAgents ?? 0;
    if (Number.isInteger(agents) && agents >= fewest && agents <= MOST_AGENTS) {
      this.change({ agents });
    } else {
      this.refuse(`The number of agents is a whole number from ${fewest} to ${MOST_AGENTS}.`);
    }
  }

  /** By 10 from 20 to 200, by 100 from there to 2,000, and so on. */
  private nudgeAgents(way: number): void {
    const { fewestAgents } = this.app.overview;
    const { agents } = this.app.settings;
    const stride = 10 ** Math.max(Math.floor(Math.log10((agents + way / 2) / 2)), 0);
    if (fewestAgents !== null) {
      this.setAgents(Math.max(agents + way * stride, fewestAgents));
    }
  }

  private tieRun(): void {
    const { app } = this;
    byId("play").onclick = () => (app.playback.isPlaying ? app.attempt(app.pause()) : app.play());
    byId("back").onclick = () => app.attempt(app.step(-1));
    byId("step").onclick = () => app.attempt(app.step(1));
    byId("reset").onclick = () => this.change({});
    onChange("view", ({ value }) => app.attempt(app.switchTo(value as View)));
    onChange("speed", ({ value }) => (app.playback.speed = Number(value)));
    onChange("agents", ({ valueAsNumber }) => this.setAgents(valueAsNumber));
    onChange("method", ({ value }) => this.change({ method: value }));
    onChange("guard", ({ checked }) => this.change({ guard: checked }));
    onChange("seed", ({ value }) => {
      if (/^\s*\d+\s*$/.test(value) && BigInt(value) <= GREATEST_SEED) {
        this.change({ seed: String(BigInt(value)) });
      } else {
        this.refuse("A seed is a whole number from 0 to 2⁶⁴ − 1.");
      }
    });
  }

  private tieLook(): void {
    const { app } = this;
    const { theatre } = app;
    onChange("projection", ({ value }) => theatre.project(value as Projection));
    onChange("storey", ({ value }) => theatre.change({ storey: Number(value) }));
    onChange("wireframe", ({ checked }) => theatre.change({ isWireframe: checked }));
    onChange("names", ({ checked }) => theatre.change({ hasNames: checked }));
    onChange("trails", ({ checked }) => theatre.change({ hasTrails: checked }));
    onChange("colouring", ({ value }) => {
      theatre.change({ colouring: value as Colouring });
      this.show();
    });
    onChange("overlay", ({ value }) => app.attempt(app.lay(value as Overlay)));
    onChange("follow", ({ checked }) => this.follow(checked));
    onChange("agent", ({ value, validity }) => {
      const tile = app.playback.selected?.tile ?? 0;
      if (validity.valid) {
        app.attempt(app.lookUp(value ? { tile, agent: Number(value) } : null));
      } else {
        this.refuse(`Agents are numbered from 1 to ${app.settings.agents}.`);
      }
    });
    byId("close").onclick = () => {
      delete input("agent").dataset.isTyped;
      app.attempt(app.select(null));
    };
    byId("all").onclick = () => {
      this.follow(false);
      theatre.showAll();
    };
    byId("inside").onclick = () => this.lookInto();
    byId("menu").onclick = () => showMenu(byId("menu").ariaExpanded === "false");
  }

  private lookInto(building?: number): void {
    this.follow(false);
    this.app.theatre.lookInto(building);
  }

  private follow(isFollowing: boolean): void {
    this.app.isFollowing = isFollowing;
    this.app.refresh();
  }

  private tiePointer(): void {
    const { app } = this;
    const pressed = new Vector2();
    byId("canvas").onpointerdown = ({ clientX, clientY }) => pressed.set(clientX, clientY);
    byId("canvas").onclick = ({ clientX, clientY }) => {
      const pixel = new Vector2(clientX, clientY);
      if (pixel.distanceTo(pressed) > CLICK_SLACK) {
        return;
      }
      const building = app.theatre.buildingAt(pixel);
      if (building === null) {
        app.attempt(app.select(app.theatre.agentAt(pixel)));
      } else {
        this.lookInto(building);
      }
    };

    // Space is then for pausing again, not for pressing what was last clicked.
    document.addEventListener("click", ({ detail, target }) => {
      const control = (target as Element).closest<HTMLElement>("button, [type=checkbox]");
      if (detail > 0) {
        control?.blur();
      }
    });
  }

  private tieKeys(): void {
    const { rig } = this.app.theatre;
    const press = (id: string) => () => byId(id).click();
    const actions: Record<string, (() => void) | undefined> = {
      " ": press("play"),
      ".": press("step"),
      ",": press("back"),
      j: press("worst"),
      r: press("reset"),
      f: press("all"),
      c: press("menu"),
      escape: press("close"),
      "[": () => this.nudgeAgents(-1),
      "]": () => this.nudgeAgents(1),
      "+": () => rig.zoom(ZOOM),
      "=": () => rig.zoom(ZOOM),
      "-": () => rig.zoom(1 / ZOOM),
    };
    document.addEventListener("keydown", (event) => {
      const target = event.target as Element;
      const action = actions[event.key.toLowerCase()];
      const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
      const isTaken =
        (event.key !== "Escape" && target.matches("select, [type=text], [type=number]")) ||
        (event.key === " " && target.matches("button, summary, [type=checkbox]"));
      if (action && !isShortcut && !isTaken) {
        event.preventDefault();
        action();
      }
    });
  }
}
