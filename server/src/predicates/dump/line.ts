// One line of a .pdump file: four times, a colon and a predicate. It means what NeuroB's migration makes of it.

import type { Span } from "../../syntax/text";
import type { EntryFacts, SolverResult } from "../records";

/** Why a line is malformed. The span is within the line. */
export interface Flaw extends Span {
  readonly message: string;
}

/** A line that has `null` in place of some times, as NeuroB writes where it has no time. */
export interface LineWithNulls {
  readonly format: "line-with-nulls";
  readonly nulls: readonly Span[];
}

export const sourceMark = "#source:";
/** The file states neither these nor the timeout. */
export const dumpBackends = ["ProB", "Kodkod", "Z3", "SMT_SUPPORTED_INTERPRETER"].map(
  (name) => `${name}[TIME_OUT=2500]`,
);
const timeoutNs = 2.5e9;
/** Java skips ASCII white space around a number, and no other. */
const time = /^[\0- ]*[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?[\0- ]*$/;

export function withoutBreak(line: string): string {
  const breakLength = line.endsWith("\r\n") ? 2 : Number(line.endsWith("\n") || line.endsWith("\r"));
  return line.slice(0, line.length - breakLength);
}

export function isBlank(line: string): boolean {
  return line.trim() === "";
}

/** A `null` gives no result: the line does not say whether that backend timed out or never ran. */
export function readLine(line: string): EntryFacts | Flaw {
  const colon = line.indexOf(":");
  const times = colon > 0 ? line.slice(0, colon).split(",", dumpBackends.length + 1) : [];
  if (times.length !== dumpBackends.length) {
    const message = "Expected four times with commas between, a colon and a predicate.";
    return { start: 0, end: colon > 0 ? colon : line.length, message };
  }
  const results: SolverResult[] = [];
  for (let index = 0, backend; (backend = dumpBackends[index]); index++) {
    const written = times[index] as string;
    const ns = time.test(written) ? Number(written) : NaN;
    if (Number.isFinite(ns))
      results.push({
        backend,
        answer: ns < 0 ? "TIMEOUT" : "SOLVABLE",
        timeNs: ns < 0 ? null : Math.trunc(ns),
        timeoutNs,
      });
    else if (!isNull(written)) {
      const { start, end } = timeSpans(line)[index] as Span;
      const message = "Expected a time in nanoseconds, or -1.0 where the backend did not decide.";
      return { start, end: Math.max(end, start + 1), message };
    }
  }
  const predicate = line.slice(colon + 1);
  if (predicate.trim() === "")
    return { start: colon, end: colon + 1, message: "The predicate is missing after the colon." };
  return { predicate, results };
}

export function nullsIn(line: string, { results }: EntryFacts): LineWithNulls | undefined {
  if (results.length === dumpBackends.length) return undefined;
  return {
    format: "line-with-nulls",
    nulls: timeSpans(line).filter(({ start, end }) => isNull(line.slice(start, end))),
  };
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

function isNull(written: string): boolean {
  return written.trim() === "null";
}
