// A round chart of a velocity space, turned as the camera is.

import { drawVelocitySpace, type Drawing } from "../view/velocity";
import { make } from "./dom";

const PIXELS = 560; // across, which is about twice its size on the page

export class Dial {
  readonly canvas: HTMLCanvasElement;
  readonly element: HTMLElement;

  /** In metres per second. */
  radius = 0;
  private drawn?: Drawing;

  constructor() {
    this.canvas = make("canvas", { width: PIXELS, height: PIXELS, role: "img" });
    this.element = make("div", { className: "dial" }, this.canvas);
  }

  draw(drawing: Drawing): void {
    const { drawn, canvas } = this;
    if (drawn && drawn.choice === drawing.choice && Math.abs(drawn.turn - drawing.turn) < 0.01) {
      return;
    }
    this.drawn = drawing;
    this.radius = drawVelocitySpace(canvas, drawing);
    canvas.style.rotate = `${drawing.turn}rad`;
    canvas.dispatchEvent(new Event("redraw"));
  }
}
