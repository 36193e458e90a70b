// Reads an entry that has exactly the keys that NeuroB writes, in its order. That is nearly every entry there is.
// A match proves it valid, which spares parsing it, searching it for repeated keys and holding it against the schema.

import { buildName, type EntryFacts, type SolverResult } from "./records";
import { answerOrder } from "./view-data";

export class UsualEntry implements EntryFacts {
  constructor(
    readonly predicateJson: string,
    readonly sha512: string,
    readonly version: string | undefined,
    readonly results: readonly SolverResult[],
    readonly end: number,
  ) {}

  get predicate(): string {
    const json = this.predicateJson;
    return json.includes("\\") ? (JSON.parse(json) as string) : json.slice(1, -1);
  }
}

type UsualResults = Pick<UsualEntry, "results" | "end">;

/** Backends and timeouts that entry after entry has. Its pattern names them, and so reads all results in one match. */
interface Lineup {
  readonly results: readonly SolverResult[];
  readonly pattern: RegExp;
}

const plain = String.raw`[^"\\\0-\x1f]*`;
const whole = String.raw`0|[1-9]\d{0,14}`;
const opening = patternOf(
  String.raw`\{ "predicate" : ("${plain}(?:\\["\\nrt]${plain})*") , "sha512" : "(${plain})" , ` +
    String.raw`(?:"probcli" : \{ "version" : "(\d+\.\d+\.\d+(?:-[-.\w]*)?)" , "revision" : "(${plain})" \} , )?"results" : \{`,
);
const anyResult = patternOf(String.raw`${resultSource(`(${plain})`, `(${whole})`)} (?:,|(\}) \})`);
/** Each answer has a first letter of its own. */
const answerByLetter = new Map(answerOrder.map((answer) => [answer.charCodeAt(0), answer]));
/** Past these, a pattern could be too large to compile. */
const [longestLineup, longestName] = [16, 500];

let lineup: Lineup | undefined;
/** The results of the last entry that did not fit the lineup. */
let lastOther: readonly SolverResult[] = [];

export function usualEntryAt(text: string, offset: number): UsualEntry | undefined {
  opening.lastIndex = offset;
  const head = opening.exec(text);
  if (head?.[2]?.length !== 128) return undefined;
  const found = (lineup && resultsIn(lineup, text, opening.lastIndex)) ?? anyResults(text, opening.lastIndex);
  return found && new UsualEntry(head[1] ?? "", head[2], buildName(head[3], head[4]), found.results, found.end);
}

function resultsIn({ pattern, results }: Lineup, text: string, offset: number): UsualResults | undefined {
  pattern.lastIndex = offset;
  const match = pattern.exec(text);
  if (!match) return undefined;
  return {
    results: results.map(({ backend, timeoutNs }, at) =>
      resultOf(backend, match[2 * at + 1], match[2 * at + 2], timeoutNs),
    ),
    end: pattern.lastIndex,
  };
}

function anyResults(text: string, offset: number): UsualResults | undefined {
  const results: SolverResult[] = [];
  anyResult.lastIndex = offset;
  for (let match; (match = anyResult.exec(text));) {
    const [, name = "", answer, time, timeout = "", isLast] = match;
    // A part of a text keeps all of it in memory, and these names outlive the reading.
    const known = lastOther[results.length]?.backend;
    const backend = known === name ? known : structuredClone(name);
    if (results.some((earlier) => earlier.backend === backend)) return undefined;
    results.push(resultOf(backend, answer, time, valueOf(timeout)));
    if (!isLast) continue;
    if (haveSameLineup(results, lastOther)) lineup = lineupOf(results);
    lastOther = results;
    return { results, end: anyResult.lastIndex };
  }
  return undefined;
}

function haveSameLineup(a: readonly SolverResult[], b: readonly SolverResult[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ backend, timeoutNs }, at) => backend === b[at]?.backend && timeoutNs === b[at].timeoutNs)
  );
}

function lineupOf(results: readonly SolverResult[]): Lineup | undefined {
  if (results.length > longestLineup || results.some(({ backend }) => backend.length > longestName)) return undefined;
  const literal = (name: string): string =>
    name.replace(/\W/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const sources = results.map(({ backend, timeoutNs }) => resultSource(literal(backend), String(timeoutNs)));
  return { results, pattern: patternOf(String.raw`${sources.join(" ,")} \} \}`) };
}

/** It captures the answer and the time. */
function resultSource(backend: string, timeout: string): string {
  return String.raw` "${backend}" : \{ "answer" : "(${answerOrder.join("|")})" , "time-in-ns" : (${whole}|null) , "timeout-in-ns" : ${timeout} \}`;
}

function resultOf(backend: string, answer = "", time = "", timeoutNs?: number): SolverResult {
  return {
    backend,
    answer: answerByLetter.get(answer.charCodeAt(0)),
    timeNs: time.startsWith("n") ? null : valueOf(time),
    timeoutNs,
  };
}

/** A space stands for any white space. */
function patternOf(source: string): RegExp {
  return new RegExp(source.replaceAll(" ", String.raw`[ \t\r\n]*`), "y");
}

/** Several times as quick as `Number`, which is ready for any notation. */
function valueOf(digits: string): number {
  let value = 0;
  for (let at = 0; at < digits.length; at++) value = value * 10 + (digits.charCodeAt(at) - 0x30);
  return value;
}
