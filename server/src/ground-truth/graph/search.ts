// Ranks symbols by how well their names fit what was typed, loosely, as an editor's Go to Symbol does.
import { distance } from "fastest-levenshtein";
import { nameIn, nodeIn, type CallGraph } from "./graph";
import { hasInOrder, nameInId, namesOf, type Named } from "./names";

/** How a name fits, the best first. */
export const fits = { exact: 0, whole: 1, ending: 2, part: 3, wordStarts: 4, scattered: 5, none: 6 } as const;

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
    if (!hasInOrder(all, letters)) return fits.none;
    return startsWords(name, letters) ? fits.wordStarts : fits.scattered;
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
export function nodesSharingAThird({ names }: CallGraph, { word }: NameQuery): Set<number> {
  const found = new Set<number>();
  const size = Math.ceil(word.length / 3);
  for (let start = 0; start < word.length; start += size) addSome(found, names.having(word.slice(start, start + size)));
  return found;
}

function candidates(
  graph: CallGraph,
  { typed, word, letters }: NameQuery,
  among: ArrayLike<number> | undefined,
  admits: (node: number) => boolean,
): Set<number> {
  if (among && among.length <= mostRanked) return new Set(Array.from(among).filter(admits));
  const isAmong = among && new Uint8Array(graph.nodes.length);
  for (let index = 0; isAmong && index < among.length; index++) isAmong[among[index] as number] = 1;
  const counts = (node: number): boolean => isAmong?.[node] !== 0 && admits(node);
  const found = new Set<number>();
  addSome(found, [graph.find(typed) ?? []].flat(), counts);
  // Among thousands of matches, the ones that end as typed must not be left out.
  if (addSome(found, graph.names.having(word), counts)) addSome(found, graph.names.having(`${word}\n`), counts);
  if (found.size < mostOffered) addSome(found, graph.names.havingInOrder(letters), counts);
  return found;
}

/** Returns whether it stopped at the limit. */
function addSome(found: Set<number>, nodes: Iterable<number>, counts?: (node: number) => boolean): boolean {
  const limit = found.size + mostRanked;
  for (const node of nodes) if (counts?.(node) !== false && found.add(node).size >= limit) return true;
  return false;
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

function withoutParameters(name: string): string {
  return name.replace(/\([^()]*\)$/, "");
}

/** Whether the letters are the beginnings of some of the name's words, as "bufRD" of "bufio.Reader.Discard". */
function startsWords(name: string, letters: string): boolean {
  let done = 0;
  for (const word of name.split(/[^\p{L}\p{N}]+|(?=\p{Lu})/u)) {
    const lower = word.toLowerCase();
    for (let at = 0; at < lower.length && lower[at] === letters[done]; at++) done++;
  }
  return done === letters.length;
}
