// The panel about the agent that is looked at.

import type { Inspection, Overview, Selection } from "../protocol";
import { drawVelocitySpace, keyOf } from "../view/velocity";
import { byId, crowdName, fixed, make, offer, say, swatch } from "./dom";

export class Inspector {
  readonly chart = byId<HTMLCanvasElement>("velocity");
  private drawn: Inspection | null = null;
  private radius = 0;
  private blocker: Selection | null = null;
  private listed = "";

  constructor(select: (selection: Selection | null) => unknown) {
    byId("blocker").onclick = () => select(this.blocker);
  }

  /** Turns the chart as the camera is turned, and returns its radius in metres per second. */
  draw(seen: Inspection | null, turn: number): number {
    if (seen && seen !== this.drawn) {
      this.radius = drawVelocitySpace(this.chart, seen.decision);
    }
    this.drawn = seen;
    this.chart.style.rotate = `${turn}rad`;
    return this.radius;
  }

  show(seen: Inspection | null, { methods }: Overview): void {
    offer("inspector", seen !== null);
    if (!seen) {
      return;
    }
    const { tile, agent, crowd, profile, method, state, decision, hasWorld, plan } = seen;
    this.blocker = state?.blocker ? { tile, agent: state.blocker } : null;
    say("who", `Agent ${agent}`);
    say("traits", `${crowdName(crowd)} · ${profile}`);
    say("activity", state?.activity ?? (hasWorld ? "not in the world" : "–"));
    say("agent-speed", fixed(state?.speed, 2, " m/s"));
    say("remaining", fixed(state?.remaining, 1, " m"));
    say("blocker", this.blocker ? `agent ${this.blocker.agent}` : "nobody");
    byId<HTMLButtonElement>("blocker").disabled = !this.blocker;

    const summary = methods.find(({ name }) => name === method)?.summary ?? "";
    const lack = hasWorld
      ? "It has taken no step that could be explained."
      : "The study's stepper does not explain itself. Turn on the guard, or choose another method.";
    say("explanation", decision ? `${method}: ${summary}` : lack);

    const key = keyOf(decision);
    const listed = JSON.stringify([key, plan]);
    if (listed !== this.listed) {
      this.listed = listed;
      byId("key").replaceChildren(
        ...key.map(([colour, text]) => make("li", {}, swatch(colour), text)),
      );
      byId("plan").replaceChildren(
        ...plan.map(({ text, isCurrent }) =>
          make("li", { ariaCurrent: isCurrent ? "step" : null }, text),
        ),
        ...(plan.length > 0 ? [] : [make("li", {}, "None: it stands, and lets others by")]),
      );
    }
  }
}
