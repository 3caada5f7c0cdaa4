// Text over the canvas. It is the page's own, so it stays sharp and a user's names stay text.

import type { Vector3 } from "three";

import type { Lens } from "./lens";

export interface Label {
  text: string;

  /** It follows the text or, where there is no room, goes above it. */
  note?: string;
  at: Vector3;
  kind: "room" | "exit" | "tile" | "winner" | "neighbour" | "bold-neighbour";

  /** In metres, of what it names. */
  width: number;
}

const MOST_LABELS = 60;
const LETTER = 6.4; // pixels, roughly
const LINE = 20;
const LINE_ROOM = 110; // pixels that a text and its note need to share a line

export class Labels {
  private readonly spans: HTMLElement[] = [];

  constructor(private readonly layer: HTMLElement) {}

  /** The name of a room or an exit is left out if it would cover an earlier label, or its room. */
  show(labels: Label[], lens: Lens): void {
    const placed: { x: number; y: number; half: number }[] = [];
    for (const { text: name, note, at, kind, width } of labels) {
      const scale = lens.scaleIfSeen(at.x, at.y, at.z, 0);
      const isStacked = note !== undefined && scale * width < LINE_ROOM;
      const text = isStacked ? `${note}\n${name}` : note ? `${name}\u2002${note}` : name;
      const className = isStacked ? `${kind} stacked` : kind;
      const half = (LETTER * text.length) / 2 + 8;
      const { x, y } = lens.toScreen(at);
      const covers = (other: (typeof placed)[0]) =>
        Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < LINE;
      const isName = kind === "room" || kind === "exit";
      const fits = !isName || (scale * width > 2.1 * half && !placed.some(covers));
      if (scale === 0 || !fits || placed.length === MOST_LABELS) {
        continue;
      }

      const span = (this.spans[placed.length] ??= document.createElement("span"));
      if (span.textContent !== text || span.className !== className) {
        Object.assign(span, { textContent: text, className });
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
