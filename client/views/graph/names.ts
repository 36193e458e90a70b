// Shortens qualified names, at a separator where it can, and keeps different symbols apart.

import { groupBy } from "../../../server/src/base/groups";

/** Parameters or type arguments at the end. A bracket at the start or after a dot holds a Go receiver instead. */
const suffix = /(?<=[^.\s])(\((?!\*).*\)|\[.*\]|<.*>)$/;
/** Not the "$" of a closure's number, which says nothing alone. */
const separator = /[./:#\\]+|\$(?=\D)/g;

export type Fits = (text: string) => boolean;

/** Drops the parameters first, and then qualifiers from the start. Last come the forms that tell overloads apart. */
export function shorterForms(label: string): string[] {
  const name = label.replace(suffix, "");
  const parameters = label.slice(name.length);
  const tails = [...name.matchAll(separator)].flatMap(({ index, 0: cut }) => {
    const rest = name.slice(index + cut.length);
    // A bracket may have lost its partner.
    return rest ? `…${rest.replace(/^([^([<]*?)[)\]>]+/, "$1")}` : [];
  });
  if (!parameters) return [label, ...tails];
  return [label, `${name}${parameters[0]}…${label.at(-1)}`, name, ...tails, ...tails.map((tail) => tail + parameters)];
}

/** The names of one sample. None is shortened to a form that could stand for another. */
export class Names {
  private readonly owners = new Map<string, number>();

  constructor(all: readonly string[]) {
    for (const name of new Set(all))
      for (const form of new Set(shorterForms(name))) this.owners.set(form, (this.owners.get(form) ?? 0) + 1);
  }

  /** Labels that come out alike all the same are numbered. */
  labels(names: readonly string[], fits: Fits): string[] {
    const labels = names.map((name) => this.shorten(name, fits));
    const alike = groupBy(labels, (label) => label);
    let numbered = 0;
    return labels.map((label) => {
      if (alike.get(label)?.length === 1) return label;
      const number = ` #${++numbered}`;
      return longestFitting(label, (text) => fits(text + number)) + number;
    });
  }

  private shorten(name: string, fits: Fits): string {
    const forms = shorterForms(name).filter((form) => form === name || this.owners.get(form) === 1);
    // The shortest begins with the part that sets it apart, so it can best spare its end.
    const shortest = forms.reduce((a, b) => (b.length < a.length ? b : a));
    return forms.find(fits) ?? longestFitting(shortest.replace(/^…/, ""), fits);
  }
}

const characters = new Intl.Segmenter();

export function longestFitting(text: string, fits: Fits): string {
  if (fits(text)) return text;
  const parts = Array.from(characters.segment(text), ({ segment }) => segment);
  const shorten = (count: number): string => `${parts.slice(0, count).join("")}…`;
  let low = 1;
  let high = parts.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(shorten(middle))) low = middle;
    else high = middle - 1;
  }
  return shorten(low);
}
