// Completes the keys of "results" with the backends of this database.

import type { Excerpt } from "../schema/excerpt";
import { jsonCursorAt, keysBeside } from "../schema/json-cursor";
import type { Completion } from "../schema/offers";
import { parsePlainValue } from "../syntax/json-reader";
import { oneLine } from "../base/quote";
import { megabyte } from "../syntax/source";
import { insertion, type Span, type Text } from "../syntax/text";
import { stringOf } from "../syntax/tree";
import { listKey } from "./database";
import { dumpBackends } from "./dump/line";
import { answerOrder } from "./view-data";

/** Names are found by their look, not by parsing, because the file is broken while a key is typed. */
const resultPattern = /"((?:[^"\\\n]|\\.){1,500})"\s*:\s*\{\s*("(?:answer|time(?:out)?-in-ns)"[^{}]{0,200})/g;
/** A program wrote the files, so a sample shows their backends: this much on either side of the cursor. */
const sample = megabyte / 4;

/** Undefined where the cursor is not at a backend's name. */
export function completeBackend(text: Text, excerpt: Excerpt, offset: number): Completion[] | undefined {
  const closed = withQuoteClosed(excerpt, offset);
  const cursor = jsonCursorAt(closed ?? excerpt, offset);
  if (!cursor?.isAtKey) return undefined;
  const { path, commaAt } = cursor;
  if (path.length !== 4 || path[1] !== listKey || path[3] !== "results") return undefined;
  const span = { start: cursor.span.start, end: cursor.span.end - (closed ? 1 : 0) };
  const otherKeys = keysBeside(closed ?? excerpt, cursor);
  const otherEdits = commaAt === undefined ? undefined : [insertion(commaAt, ",")];
  const comma = /^[,}]?$/.test(cursor.next) ? "" : ",";
  return [...backendsAround(text, span)]
    .filter(([name]) => !otherKeys.has(name))
    .map(([name, timeout], index) => {
      const key = JSON.stringify(name);
      return {
        label: oneLine(name),
        kind: "key",
        span,
        text: key.replace(/[$}\\]/g, "\\$&") + (cursor.next === ":" ? "" : `: ${resultSnippet(timeout)}${comma}`),
        isSnippet: true,
        filterText: key,
        sortText: String(index).padStart(5, "0"),
        otherEdits,
      };
    });
}

/** VS Code does not close a quote that is typed right before another key, so that key's quote would end the name. */
function withQuoteClosed({ text, shift }: Excerpt, offset: number): Excerpt | undefined {
  const at = offset - shift;
  const rest = /^\]?(?="[^"\s:,}][^"\n]*"\s*:)/.exec(text.slice(at))?.[0];
  if (rest === undefined || !/[{,]\s*"[^"\n]*$/.test(text.slice(Math.max(0, at - 500), at))) return undefined;
  return { text: `${text.slice(0, at + rest.length)}"${text.slice(at + rest.length)}`, shift };
}

function resultSnippet(timeout = "2500000000"): string {
  const answers = answerOrder.filter((answer) => answer !== "SOLVABLE");
  return `{\n\t"answer": "\${1|${answers.join()}|}",\n\t"time-in-ns": \${2:0},\n\t"timeout-in-ns": \${3:${timeout}}\n}`;
}

/** Each with its timeout. A file without results gets NeuroB's usual ones. What is being `typed` is left out. */
function backendsAround(text: Text, typed: Span): Map<string, string | undefined> {
  const samples = [
    text.slice(Math.max(0, typed.start - sample), typed.start),
    text.slice(typed.end, typed.end + sample),
  ];
  const found = new Map<string, string | undefined>();
  for (const [, written, fields = ""] of samples.flatMap((each) => [...each.matchAll(resultPattern)])) {
    const name = stringOf(parsePlainValue(`"${written}"`));
    if (name !== undefined && !found.has(name)) found.set(name, /"timeout-in-ns"\s*:\s*(\d+)/.exec(fields)?.[1]);
  }
  return found.size > 0 ? found : new Map(dumpBackends.map((name) => [name, undefined]));
}
