// Small helpers for the page's elements. Text only ever goes in as text.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function say(id: string, text: string): void {
  const element = byId(id);
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** Shows or hides an element, with the label or row that it is in. */
export function offer(id: string, isOffered: boolean): void {
  const element = byId(id);
  (element.closest<HTMLElement>("label, .figure") ?? element).hidden = !isOffered;
}

export function swatch(background: string, className = "swatch"): HTMLElement {
  const element = make("i", { className });
  element.style.background = background;
  return element;
}

export function choose(name: string, value: string): void {
  document.getElementsByName(name).forEach((radio) => {
    (radio as HTMLInputElement).checked = (radio as HTMLInputElement).value === value;
  });
}

/** For a control by its id, or a group of radio buttons by its name. */
export function onChange(name: string, react: (control: HTMLInputElement) => void): void {
  for (const control of document.querySelectorAll<HTMLInputElement>(`#${name}, [name=${name}]`)) {
    control.addEventListener("change", () => react(control));
  }
}

export const count = (number: number) => number.toLocaleString("en");

/** A dash where there is nothing to go on. */
export function fixed(number: number | undefined, decimals: number, unit = ""): string {
  return number !== undefined && Number.isFinite(number) ? number.toFixed(decimals) + unit : "–";
}

/** A crowd without a name goes by its index. */
export const crowdName = (name: string) => (/^\d+$/.test(name) ? `crowd ${name}` : name);
