// Measures and clips labels, which SVG cannot do by itself.

import { shorterForms } from "./names";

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

function longestFitting(text: string, fits: Fits): string {
  if (fits(text)) return text;
  const parts = Array.from(characters.segment(text), ({ segment }) => segment);
  const shorten = (count: number): string => `${parts.slice(0, count).join("")}…`;
  let low = 1;
  let high = Math.min(parts.length - 1, mostCharacters);
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(shorten(middle))) low = middle;
    else high = middle - 1;
  }
  return shorten(low);
}

/** Drops the parameters first, and then qualifiers from the start, because names differ at their end. */
export function clipLabel(label: string, width: number): string {
  const fits: Fits = (text) => textWidth(text, labelSize) <= width;
  const forms = shorterForms(label);
  return forms.find(fits) ?? longestFitting(forms.at(-1)?.replace(/^…/, "") ?? label, fits);
}

export function clipCaption(caption: string, width: number): string {
  const fits: Fits = (text) => textWidth(text, captionSize) <= width;
  return longestFitting(caption, fits);
}
