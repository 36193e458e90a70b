// Reads Graphviz DOT. The libraries for it build a whole tree in one go, which takes half a minute for a million edges.

import { quote } from "../../base/quote";
import type { Steps } from "../../base/steps";
import { limits } from "../../syntax/source";
import type { Text } from "../../syntax/text";
import { charactersPerStep, quoted, TokenStream, unquoted } from "../../syntax/token-stream";
import { GraphBuilder } from "./builder";
import { nodeIn } from "./graph";
import { wordsOf } from "./names";

type Attributes = Record<string, string | undefined>;

const comment = String.raw`(?:\/\/|#)[^\n]*(?:\n|$)|\/\*[^]*?\*\/`;
const html = "<[^<>]*(?:<[^<>]*>[^<>]*)*>";
const anyToken = String.raw`\s*(${quoted}|-[->]|-?[\w.\u0080-\uffff]+|${comment}|${html}|(?!\/\*)[^\s"<]|$)`;

export const startOfDot = /^\s*(?:\/[/*]|(?:#.*\s+)*(?:strict\s+)?(?:di)?graph\b\s*(?:"[^]*?"|[^\s{]*)\s*\{)/i;

export function* readDot(text: Text): Steps<GraphBuilder> {
  const graph = new GraphBuilder(true);
  const tokens = new TokenStream(text, new RegExp(anyToken, "y"));
  let token = "";
  let reported = 0;

  /** Passes the token in hand, and returns it. */
  function pass(): string {
    const passed = token;
    do token = tokens.next();
    while (/^(#|\/[/*])/.test(token));
    return passed;
  }
  const passes = (word: string): boolean => token.length === word.length && token.toLowerCase() === word && !!pass();
  function fail(): never {
    throw new Error(token === "" ? "it is cut off" : `it has ${quote(token)} where a directed graph in DOT cannot`);
  }
  /** As it is written, with its quotes. */
  function id(): string {
    let written = /^(["<]|-?[\w.\u0080-\uffff])/.test(token) ? pass() : fail();
    while (passes("+")) written = written.slice(0, -1) + pass().slice(1);
    return written;
  }
  function attributes(defaults: Attributes): Attributes {
    const all = token === "[" ? { ...defaults } : defaults;
    while (passes("["))
      while (!passes("]")) if (!passes(",") && !passes(";")) all[unquoted(id())] = passes("=") ? id() : undefined;
    return all;
  }

  /** Reads a graph or subgraph from its name on, and returns the nodes of a subgraph. */
  function* block(depth: number, inherited: Attributes): Steps<number[]> {
    if (depth > limits.nesting) throw new Error(`it nests deeper than the limit of ${limits.nesting} levels`);
    if (token !== "{") id();
    if (!passes("{")) fail();
    const members = new Set<number>();
    let edgeDefaults = inherited;
    while (!passes("}")) {
      if (tokens.offset >= reported + charactersPerStep) yield (reported = tokens.offset);
      if (passes("edge")) edgeDefaults = attributes(edgeDefaults);
      else if (passes("node") || passes("graph")) attributes({});
      else if (!passes(";")) {
        // A node, or the ends of a chain of edges. An end may be a whole subgraph.
        const ends: number[][] = [];
        do ends.push(passes("subgraph") || token === "{" ? yield* block(depth + 1, edgeDefaults) : nodeHere());
        while (passes("->"));
        if (ends.length > 1) addCalls(graph, ends, attributes(edgeDefaults));
        else if (token === "[") nameNodes(graph, ends.flat(), attributes({}));
        if (depth > 0) for (const node of ends.flat()) members.add(node);
      }
    }
    return [...members];
  }
  /** None where the statement sets an attribute of the graph. A port says only where an edge is drawn. */
  function nodeHere(): number[] {
    const written = id();
    const isSetting = token === "=";
    while (passes(":") || passes("=")) id();
    return isSetting ? [] : [graph.numberOf(unquoted(written))];
  }

  pass();
  passes("strict");
  if (!passes("digraph")) fail();
  yield* block(0, {});
  return token === "" ? graph : fail();
}

/** Analysers draw a broken line for what is no certain call, such as "defines" or a dynamic dispatch. */
function addCalls(graph: GraphBuilder, ends: number[][], { style = "", dir = "" }: Attributes): void {
  if (style.includes("invis")) return;
  const calls = /dashed|dotted/.test(style) ? graph.possibleCalls : graph.calls;
  if (dir.includes("back")) ends.reverse();
  ends.forEach((callees, index) => {
    for (const caller of ends[index - 1] ?? []) for (const callee of callees) calls.pushPair(caller, callee);
  });
}

/** The label is the name, unless it only shortens the id. A tooltip may spell the id with its true punctuation. */
function nameNodes(graph: GraphBuilder, nodes: readonly number[], { label = "", tooltip = "" }: Attributes): void {
  const shown = firstLineOf(label);
  const full = firstLineOf(tooltip);
  const lettersOf = (name: string): string => wordsOf(name).replace(/[ _]/g, "");
  for (const node of nodes) {
    const known = nodeIn(graph, node);
    const isShortened = shown === "" || ` ${wordsOf(known.id)}`.endsWith(` ${wordsOf(shown)}`);
    const display = full && lettersOf(full) === lettersOf(known.id) ? full : isShortened ? known.display : shown;
    graph.nodes[node] = { ...known, display };
  }
}

/** Of a record, such as `{main|…}`, it is the first field. */
function firstLineOf(written: string): string {
  const text = written.startsWith("<")
    ? written
        .slice(1, -1)
        .replace(/<br\b[^]*|<[^>]*>/gi, "")
        .trim()
    : written;
  const line = text.startsWith('"{') ? /^"\{+((?:[^\\|}]|\\[^nlr])*)/ : /^"?((?:[^\\"\n]|\\[^nlrN])*)/;
  return (line.exec(text)?.[1] ?? "").replace(/\\(.)/g, "$1").trim();
}
