// Measures and clips labels, which SVG cannot do by itself.

type Fits = (text: string) => boolean;

/** Set on the text elements from here, so that drawing and measuring agree. */
export const labelSize = 12;
export const captionSize = 11;

const context = document.createElement("canvas").getContext("2d");
const characters = new Intl.Segmenter();
// No node is wide enough for more, and measuring a huge label would only cost time.
const mostCharacters = 160;
let family = "sans-serif";

/** Call before drawing: the theme's font can change while the view is open. */
export function readFont(): void {
  family = getComputedStyle(document.body).fontFamily;
}

export function textWidth(text: string, size: number): number {
  if (!context) return text.length * size * 0.6;
  context.font = `${size}px ${family}`;
  return context.measureText(text.slice(0, mostCharacters)).width;
}

function longestFitting(text: string, shorten: (parts: string[], count: number) => string, fits: Fits): string {
  if (fits(text)) return text;
  const parts = Array.from(characters.segment(text), ({ segment }) => segment);
  let low = 1;
  let high = Math.min(parts.length - 1, mostCharacters);
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(shorten(parts, middle))) low = middle;
    else high = middle - 1;
  }
  return shorten(parts, low);
}

/** Drops the parameters first and then the start, because qualified names differ at their end. */
export function clipLabel(label: string, width: number): string {
  const fits: Fits = (text) => textWidth(text, labelSize) <= width;
  if (fits(label)) return label;
  const open = label.lastIndexOf("(");
  const name = open > 0 && label.endsWith(")") ? label.slice(0, open) : label;
  if (name !== label && fits(`${name}(…)`)) return `${name}(…)`;
  const clipped = longestFitting(name, (parts, count) => `…${parts.slice(-count).join("")}`, fits);
  // The stub of a package name only distracts.
  return clipped.replace(/^…[^.:/]{0,4}[.:/]+(?=.{8})/u, "…");
}

export function clipCaption(caption: string, width: number): string {
  const fits: Fits = (text) => textWidth(text, captionSize) <= width;
  return longestFitting(caption, (parts, count) => `${parts.slice(0, count).join("")}…`, fits);
}
