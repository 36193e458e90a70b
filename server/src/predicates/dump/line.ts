// One line of a .pdump file: four times, a colon and a predicate. It means what NeuroB's migration makes of it.

import type { Span } from "../../syntax/text";
import type { EntryFacts } from "../records";

export interface MalformedLine extends Span {
  readonly format: "malformed-line";
  readonly message: string;
}

export const sourceMark = "#source:";
/** The file states neither these nor the timeout. */
export const dumpBackends = ["ProB", "Kodkod", "Z3", "SMT_SUPPORTED_INTERPRETER"].map(
  (name) => `${name}[TIME_OUT=2500]`,
);
const timeoutNs = 2.5e9;
const time = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?\s*$/;

export function readLine(line: string): EntryFacts | MalformedLine {
  const colon = line.indexOf(":");
  const times = line.slice(0, Math.max(0, colon)).split(",", dumpBackends.length + 1);
  if (times.length !== dumpBackends.length)
    return flaw(
      0,
      colon > 0 ? colon : line.length,
      "Expected four times with commas between, a colon and a predicate.",
    );
  const wrong = times.findIndex((each) => !time.test(each) || !Number.isFinite(Number(each)));
  if (wrong >= 0) {
    const { start, end } = timeSpans(line)[wrong] as Span;
    return flaw(
      start,
      Math.max(end, start + 1),
      "Expected a time in nanoseconds, or -1.0 where the backend did not decide.",
    );
  }
  const predicate = line.slice(colon + 1);
  if (predicate.trim() === "") return flaw(colon, colon + 1, "The predicate is missing after the colon.");
  const results = dumpBackends.map((backend, index) => {
    const ns = Number(times[index]);
    return { backend, answer: ns < 0 ? "TIMEOUT" : "SOLVABLE", timeNs: ns < 0 ? null : Math.trunc(ns), timeoutNs };
  });
  return { predicate, results };
}

/** In the order of the backends. */
export function timeSpans(line: string): Span[] {
  let start = 0;
  return line
    .slice(0, line.indexOf(":"))
    .split(",")
    .map(({ length }) => ({ start, end: (start += length + 1) - 1 }));
}

export function formalismOf(source: string): string {
  return /\.b[cu]m$/.test(source) ? "EVENTB" : "CLASSICALB";
}

function flaw(start: number, end: number, message: string): MalformedLine {
  return { format: "malformed-line", start, end, message };
}
