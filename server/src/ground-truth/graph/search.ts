// Ranks symbols by how well their names fit what was typed, loosely, as an editor's Go to Symbol does.
import { distance } from "fastest-levenshtein";
import { nameIn, nodeIn, type CallGraph } from "./graph";
import { charactersIn, nameInId, namesOf, type Named } from "./names";

/** How a name fits, the best first. */
export const fits = { exact: 0, whole: 1, ending: 2, part: 3, scattered: 4, none: 5 } as const;

const mostOffered = 50;
/** Of each kind of match. Those beyond are left to the next keystroke. */
const mostRanked = 500;
/** Comparing texts takes the product of their lengths. */
const longestCompared = 200;

/** Letter case and punctuation count only towards an exact fit, so `reader.discard` finds `(*bufio.Reader).Discard`. */
export class NameQuery {
  /** In lower case. */
  readonly word: string;
  readonly letters: string;
  private readonly name: string;

  constructor(readonly typed: string) {
    this.name = /^sym(:[a-z]*)?$/.test(typed) ? "" : nameInId(typed);
    this.word = this.name.toLowerCase();
    this.letters = lettersOf(this.name);
  }

  fitOf(symbol: Named): number {
    return symbol.id === this.typed ? fits.exact : Math.min(...namesOf(symbol).map((name) => this.fitOfName(name)));
  }

  /** How many characters would have to change to give the symbol's id, or the end of its name. */
  slipsTo(symbol: Named): number {
    const letters = this.letters.slice(-longestCompared);
    const endings = namesOf(symbol).flatMap((name) => {
      const known = lettersOf(withoutParameters(name));
      return [-1, 0, 1].map((more) => known.slice(-Math.max(1, letters.length + more)));
    });
    return Math.min(
      distance(this.name.slice(-longestCompared), nameInId(symbol.id).slice(-longestCompared)),
      ...endings.map((ending) => distance(letters, ending)),
    );
  }

  /** Of two names that fit alike, the one in the letter case that was typed comes first, and else the shorter. */
  compareNames(a: string, b: string): number {
    return Number(hasInOrder(b, this.name)) - Number(hasInOrder(a, this.name)) || a.length - b.length;
  }

  /** How many slips can still be taken for a misspelling. */
  get tolerance(): number {
    return Math.min(3, Math.floor(this.letters.length / 4));
  }

  private fitOfName(name: string): number {
    const { letters } = this;
    if (name === this.name) return fits.exact;
    const [all, bare] = [lettersOf(name), lettersOf(withoutParameters(name))];
    if (bare === letters || all === letters) return fits.whole;
    if (bare.endsWith(letters)) return fits.ending;
    if (all.includes(letters)) return fits.part;
    return hasInOrder(all, letters) ? fits.scattered : fits.none;
  }
}

/** Among some nodes or all: the best fit first, then as `compareNames` says. */
export function searchNodes(
  graph: CallGraph,
  query: NameQuery,
  among?: ArrayLike<number>,
  admits: (node: number) => boolean = () => true,
): number[] {
  return [...candidates(graph, query, among, admits)]
    .map((node) => ({ node, fit: query.fitOf(nodeIn(graph, node)), name: nameIn(graph, node) }))
    .filter(({ fit }) => fit < fits.none)
    .sort((a, b) => a.fit - b.fit || query.compareNames(a.name, b.name))
    .slice(0, mostOffered)
    .map(({ node }) => node);
}

/** The nodes whose name a few slips may have turned into the query. Two slips leave one third of it intact. */
export function nodesSharingAThird(graph: CallGraph, { word }: NameQuery): number[] {
  const size = Math.ceil(word.length / 3);
  const thirds = [0, size, 2 * size].map((start) => word.slice(start, start + size)).filter(Boolean);
  return thirds.flatMap((third) => someNodes(graph, undefined, third, (text) => text.includes(third)));
}

function candidates(
  graph: CallGraph,
  { typed, word, letters }: NameQuery,
  among: ArrayLike<number> | undefined,
  admits: (node: number) => boolean,
): Set<number> {
  if (among && among.length <= mostRanked) return new Set(Array.from(among).filter(admits));
  const having = (test: (text: string) => boolean): number[] =>
    someNodes(graph, among, letters, (text, node) => test(text) && admits(node));
  const named = graph.find(typed);
  const found = having((text) => text.includes(word));
  // Among thousands of matches, the ones that end as typed must not be left out.
  if (found.length === mostRanked) found.push(...having((text) => text.endsWith(word)));
  if (found.length < mostOffered) found.push(...having((text) => hasInOrder(text, letters)));
  return new Set(named === undefined || among || !admits(named) ? found : [named, ...found]);
}

/** The first that have all the `needed` characters, and pass the test. */
function someNodes(
  { searchTexts, searchCharacters }: CallGraph,
  among: ArrayLike<number> | undefined,
  needed: string,
  test: (text: string, node: number) => boolean,
): number[] {
  const found: number[] = [];
  const wanted = charactersIn(needed);
  for (let index = 0; index < (among ?? searchTexts).length && found.length < mostRanked; index++) {
    const node = among?.[index] ?? index;
    const text = wanted & ~(searchCharacters[node] as number) ? "" : searchTexts[node];
    if (text && test(text, node)) found.push(node);
  }
  return found;
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

function withoutParameters(name: string): string {
  return name.replace(/\([^()]*\)$/, "");
}

function hasInOrder(text: string, letters: string): boolean {
  let at = 0;
  for (let done = 0; done < letters.length; done++) {
    at = text.indexOf(letters.charAt(done), at) + 1;
    if (at === 0) return false;
  }
  return true;
}
