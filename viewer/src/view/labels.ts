// Text over the canvas. It is the page's own, so it stays sharp and a user's names stay text.

import type { Vector3 } from "three";

import type { Lens } from "./lens";

export interface Label {
  text: string;

  /** It follows the text, where there is room. */
  note?: string;
  at: Vector3;
  kind: "room" | "exit" | "tile" | "winner";

  /** In metres, of what it names. */
  width: number;
}

const MOST_LABELS = 60;
const LETTER = 6.4; // pixels, roughly
const LINE = 20;

export class Labels {
  private readonly spans: HTMLElement[] = [];

  constructor(private readonly layer: HTMLElement) {}

  /** But for a tile's, one is left out if it would cover an earlier one, or most of its room. */
  show(labels: Label[], lens: Lens): void {
    const placed: { x: number; y: number; half: number }[] = [];
    for (const { text: name, note, at, kind, width } of labels) {
      const scale = lens.scaleIfSeen(at.x, at.y, at.z, 0);
      const noted = `${name}\u2002${note}`;
      const text = note && LETTER * noted.length < scale * width ? noted : name;
      const half = (LETTER * text.length) / 2 + 8;
      const { x, y } = lens.toScreen(at);
      const covers = (other: (typeof placed)[0]) =>
        Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < LINE;
      const isCaption = kind === "tile" || kind === "winner";
      const fits = isCaption || (scale * width > 2.1 * half && !placed.some(covers));
      if (scale === 0 || !fits || placed.length === MOST_LABELS) {
        continue;
      }

      const span = (this.spans[placed.length] ??= document.createElement("span"));
      if (span.textContent !== text || span.className !== kind) {
        Object.assign(span, { textContent: text, className: kind });
      }
      span.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
      if (!span.isConnected) {
        this.layer.append(span);
      }
      placed.push({ x, y, half });
    }
    this.spans.slice(placed.length).forEach((span) => span.remove());
  }
}
