// The sliders of a mix. They always sum to 100, and apply when one is let go.

import type { Overview } from "../protocol";
import { withShare } from "../shares";
import { byId, make } from "./dom";

export class MixSliders {
  private readonly rows: { slider: HTMLInputElement; figure: HTMLElement }[];

  /** As they were before the drag in hand. */
  private shares: number[] = [];

  constructor(profiles: Overview["profiles"], apply: (mix: number[]) => void) {
    this.rows = profiles.map(({ name }, index) => {
      const slider = make("input", { type: "range", min: "0", max: "100", ariaLabel: name });
      const figure = make("span", { className: "share", ariaHidden: "true" });
      const mix = () => withShare(this.shares, index, slider.valueAsNumber);
      slider.oninput = () => this.draw(mix());
      slider.onchange = () => apply(mix());
      byId("mix").append(
        make("label", { className: "slider" }, make("span", {}, name), slider, figure),
      );
      return { slider, figure };
    });
  }

  /** A slider that is held is left alone. */
  show(shares: number[]): void {
    if (byId("mix").querySelector("input:active")) {
      return;
    }
    this.shares = shares;
    this.draw(shares);
  }

  private draw(shares: number[]): void {
    shares.forEach((share, i) => {
      const { slider, figure } = this.rows[i];
      slider.valueAsNumber = share;
      slider.style.setProperty("--share", `${share}%`);
      figure.textContent = `${share}%`;
    });
  }
}
