// Reads an entry that has exactly the keys that NeuroB writes, in its order. That is nearly every entry there is.
// A match proves it valid, which spares parsing it, searching it for repeated keys and holding it against the schema.

import { buildName, type EntryFacts, type SolverResult } from "./records";
import { answerOrder } from "./view-data";

export interface UsualEntry extends EntryFacts {
  readonly end: number;
}

const plain = String.raw`[^"\\\0-\x1f]*`;
const whole = String.raw`0|[1-9]\d{0,14}`;
const opening = pattern(
  String.raw`\{ "predicate" : "(${plain}(?:\\["\\nrt]${plain})*)" , "sha512" : "(${plain})" , ` +
    String.raw`(?:"probcli" : \{ "version" : "(\d+\.\d+\.\d+(?:-[-.\w]*)?)" , "revision" : "(${plain})" \} , )?"results" : \{`,
);
const result = pattern(
  String.raw` "(${plain})" : \{ "answer" : "(${answerOrder.join("|")})" , "time-in-ns" : (${whole}|null) , ` +
    String.raw`"timeout-in-ns" : (${whole}) \} (?:,|(\}) \})`,
);
/** The backends of the last entry. The next most likely has the same. */
const latestBackends: string[] = [];

export function usualEntryAt(text: string, offset: number): UsualEntry | undefined {
  opening.lastIndex = offset;
  const head = opening.exec(text);
  if (head?.[2]?.length !== 128) return undefined;
  const results: SolverResult[] = [];
  result.lastIndex = opening.lastIndex;
  for (let match; (match = result.exec(text));) {
    const backend = detached(match[1] ?? "", results.length);
    for (const earlier of results) if (earlier.backend === backend) return undefined;
    const timeNs = match[3] === "null" ? null : valueOf(match[3] ?? "");
    results.push({ backend, answer: match[2], timeNs, timeoutNs: valueOf(match[4] ?? "") });
    if (!match[5]) continue;
    const written = head[1] ?? "";
    const predicate = written.includes("\\") ? (JSON.parse(`"${written}"`) as string) : written;
    return { predicate, sha512: head[2], version: buildName(head[3], head[4]), results, end: result.lastIndex };
  }
  return undefined;
}

/** A space stands for any white space. */
function pattern(source: string): RegExp {
  return new RegExp(source.replaceAll(" ", String.raw`[ \t\r\n]*`), "y");
}

/** Several times as quick as `Number`, which is ready for any notation. */
function valueOf(digits: string): number {
  let value = 0;
  for (let at = 0; at < digits.length; at++) value = value * 10 + (digits.charCodeAt(at) - 0x30);
  return value;
}

/** A part of a text keeps all of it in memory, and these names outlive the reading. */
function detached(backend: string, position: number): string {
  if (latestBackends[position] !== backend) latestBackends[position] = structuredClone(backend);
  return latestBackends[position];
}
