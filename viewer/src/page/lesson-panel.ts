// What the lesson adds round the inspector's chart: the methods to choose from, the idea of the
// one that is chosen, three methods compared, the guard, and the key to the floor.

import { RIVALS } from "../decision";
import type { Inspection, Overview, Settings } from "../protocol";
import { Dial } from "./dial";
import { byId, choose, make, say } from "./dom";
import { CONTRASTS, GUARD, IDEAS } from "./ideas";
import { floorKey, listOf } from "./key";
import { ofAnyMethod } from "./remarks";

const TRAILS =
  "In the colour of each shirt, a thin ring is the body that is simulated, and a trail is where it has been.";

interface Actions {
  change(changes: Partial<Settings>): void;
  next(): void;
}

const note = (text: string) => make("p", { className: "note" }, text);

function section(title: string, ...children: Node[]): HTMLElement {
  return make("section", { className: "lesson" }, make("h3", {}, title), ...children);
}

export class LessonPanel {
  private readonly rivals = RIVALS.map((name) => ({ name, dial: new Dial(), figures: make("p") }));
  private readonly comparison = section("What each would choose, here and now", this.cards());
  private readonly guard = make("input", { type: "checkbox" });

  constructor(
    private readonly overview: Overview,
    lookAhead: number,
    actions: Actions,
  ) {
    const next = make("button", { className: "plain", onclick: actions.next }, "Next encounter");
    this.guard.onchange = () => actions.change({ guard: this.guard.checked });
    byId("chart").prepend(
      make(
        "div",
        { className: "lesson" },
        this.methods(actions),
        make(
          "p",
          { id: "idea" },
          make("b", { id: "idea-title" }),
          " ",
          make("span", { id: "idea-text" }),
        ),
      ),
    );
    byId("chart").append(
      make(
        "div",
        { className: "lesson actions" },
        make("label", {}, "With the guard", this.guard),
        next,
      ),
      this.comparison,
      section("The guard", note(GUARD)),
      section(
        "On the floor",
        make("ul", { id: "floor-key", className: "glyphs" }, ...listOf(floorKey(lookAhead))),
        note(TRAILS),
      ),
    );
  }

  show({ method, guard }: Settings, seen: Inspection | null, turn: number): void {
    const summary = this.overview.methods.find(({ name }) => name === method)?.summary;
    const [title, idea] = IDEAS[method] ?? [method, summary ?? ""];
    choose("lesson-method", method);
    say("idea-title", `${title}.`);
    say("idea-text", idea);
    this.guard.checked = guard;
    this.comparison.hidden = !seen?.decision;
    for (const { name, dial, figures } of this.rivals) {
      const choice = seen?.decision?.rivals[name];
      dial.draw({ choice, turn });
      figures.textContent = choice ? ofAnyMethod(choice) : "";
    }
  }

  private methods({ change }: Actions): HTMLElement {
    const choices = this.overview.methods.map(({ name }) => {
      const onchange = () => change({ method: name });
      const radio = make("input", { type: "radio", name: "lesson-method", value: name, onchange });
      return make("label", {}, radio, name);
    });
    const group = { className: "choices", role: "radiogroup", ariaLabel: "Method to learn" };
    return make("div", group, ...choices);
  }

  private cards(): HTMLElement {
    const cards = this.rivals.map(({ name, dial, figures }) => {
      dial.canvas.ariaLabel = `What ${name} would choose`;
      const words = [make("b", {}, name), note(CONTRASTS[name]), figures];
      const verdict = make("div", { className: "verdict" }, ...words);
      return make("li", { className: "plot" }, dial.element, verdict);
    });
    return make("ul", { id: "rivals" }, ...cards);
  }
}
