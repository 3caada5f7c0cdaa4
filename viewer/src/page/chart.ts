// The inspector's chart of an agent's velocity space, with its key and its explanation.

import type { Inspection, Overview } from "../protocol";
import { Dial } from "./dial";
import { byId, make, say } from "./dom";
import { chartKey, listOf } from "./key";
import { overrulingOf, reasonOf } from "./remarks";

const PRIMER =
  "Each point is a velocity: a direction and a speed. " +
  "The middle is standing still, and further out is faster.";

export class Chart {
  private readonly dial = new Dial();
  private readonly floorDial = new Dial();

  /** The same chart, to lay on the floor. */
  readonly canvas = this.floorDial.canvas;
  private method = "";

  constructor() {
    this.dial.canvas.id = "velocity";
    this.dial.canvas.setAttribute("aria-labelledby", "explanation");
    byId("chart").append(
      make(
        "div",
        { className: "caption" },
        make("h3", {}, "Velocity space"),
        make("p", { className: "note" }, PRIMER),
      ),
      make(
        "div",
        { className: "plot" },
        this.dial.element,
        make("ul", { id: "key", className: "glyphs" }),
      ),
      make(
        "p",
        { id: "explanation" },
        make("span", { id: "method-reason" }),
        " ",
        make("strong", { id: "overruling" }),
      ),
    );
  }

  /** Turns it as the camera is turned, and returns its radius in metres per second. */
  draw(seen: Inspection | null, turn: number, isOnFloorToo: boolean): number {
    if (seen) {
      const drawing = { choice: seen.decision, taken: seen.decision?.taken, turn };
      this.dial.draw(drawing);
      if (isOnFloorToo) {
        this.floorDial.draw({ ...drawing, isOnFloor: true });
      }
    }
    return this.dial.radius;
  }

  show(seen: Inspection, { methods }: Overview): void {
    say("method-reason", reasonOf(seen));
    say("overruling", overrulingOf(seen));
    if (seen.method !== this.method) {
      this.method = seen.method;
      const summary = methods.find(({ name }) => name === seen.method)?.summary;
      this.dial.element.title = `${seen.method}: ${summary}`;
      byId("key").replaceChildren(...listOf(chartKey(seen.method)));
    }
  }
}
