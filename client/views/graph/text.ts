// Measures labels, which SVG cannot do by itself.

import type { Fits } from "./names";

/** Set on the text elements from here, so that drawing and measuring agree. */
export const labelSize = 12;
export const captionSize = 11;

const context = document.createElement("canvas").getContext("2d");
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

export function fitsIn(width: number, size: number): Fits {
  return (text) => textWidth(text, size) <= width;
}
