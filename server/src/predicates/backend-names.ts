// Completes the keys of "results" with the backends of this database and its neighbours.

import { formatAt, foundUnder } from "../core/identify";
import { nameOf } from "../core/paths";
import { rootOf } from "../core/projects";
import type { Snapshot } from "../core/snapshot";
import type { Excerpt } from "../schema/excerpt";
import { jsonCursorAt, keysBeside } from "../schema/json-cursor";
import type { Completion } from "../schema/offers";
import { parsePlainValue } from "../syntax/json-reader";
import { oneLine } from "../base/quote";
import { megabyte } from "../syntax/source";
import { insertion, type Span } from "../syntax/text";
import { isDatabaseFormat, listKey, type Database } from "./database";
import { dumpBackends } from "./dump/line";
import { answerOrder } from "./view-data";

interface KnownBackend {
  /** The file that it was first found in. */
  readonly path: string;
  readonly timeout: string | undefined;
}

/** Names are found by their look, not by parsing, because the file is broken while a key is typed. */
const resultPattern = /"((?:[^"\\\n]|\\.){1,500})"\s*:\s*\{\s*("(?:answer|time(?:out)?-in-ns)"[^{}]{0,200})/g;
/** A program wrote the files, so a sample shows their backends: this much on either side of the cursor. */
const ownSample = megabyte / 4;
const neighbourSample = 1 << 16;
const neighboursEachSide = 10;

/** Undefined where the cursor is not at a backend's name. */
export function completeBackend(
  database: Database,
  snapshot: Snapshot,
  excerpt: Excerpt,
  offset: number,
): Completion[] | undefined {
  const closed = withQuoteClosed(excerpt, offset);
  const cursor = jsonCursorAt(closed ?? excerpt, offset);
  if (!cursor?.isAtKey) return undefined;
  const { path, commaAt } = cursor;
  if (path.length !== 4 || path[1] !== listKey || path[3] !== "results") return undefined;
  const span = { start: cursor.span.start, end: cursor.span.end - (closed ? 1 : 0) };
  const otherKeys = keysBeside(closed ?? excerpt, cursor);
  const otherEdits = commaAt === undefined ? undefined : [insertion(commaAt, ",")];
  const comma = /^[,}]?$/.test(cursor.next) ? "" : ",";
  return [...backendsAround(database, snapshot, span)]
    .filter(([name]) => !otherKeys.has(name))
    .map(([name, { path: source, timeout }], index) => {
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
        detail: source === database.file.path ? undefined : oneLine(nameOf(source)),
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

/** The file's own come first. What is being typed, in `typed`, is not among them. */
function backendsAround({ file }: Database, snapshot: Snapshot, typed: Span): Map<string, KnownBackend> {
  const found = new Map<string, KnownBackend>();
  const add = (name: unknown, backend: KnownBackend): void => {
    if (typeof name === "string" && !found.has(name)) found.set(name, backend);
  };
  const search = (path: string, sample: string): void => {
    for (const [, written, fields = ""] of sample.matchAll(resultPattern))
      add(parsePlainValue(`"${written}"`), { path, timeout: /"timeout-in-ns"\s*:\s*(\d+)/.exec(fields)?.[1] });
  };
  search(file.path, file.text.slice(Math.max(0, typed.start - ownSample), typed.start));
  search(file.path, file.text.slice(typed.end, typed.end + ownSample));
  for (const path of neighboursOf(snapshot, file.path)) {
    const text = snapshot.buffer(path)?.text ?? snapshot.hostAt(path).peek(path);
    if (formatAt(snapshot, path)?.name === "pdump")
      for (const name of dumpBackends) add(name, { path, timeout: undefined });
    else if (typeof text === "string" || !("failure" in text)) search(path, text.slice(0, neighbourSample));
  }
  return found;
}

/** The project's databases that are nearest in the order of their paths. */
function neighboursOf(snapshot: Snapshot, own: string): string[] {
  const files = snapshot.ifReady(() => foundUnder(snapshot, rootOf(snapshot, own)).files) ?? [];
  const paths = files.filter(({ format }) => isDatabaseFormat(format)).map(({ path }) => path);
  const [before, after] = [paths.filter((path) => path < own), paths.filter((path) => path > own)];
  return [...before.slice(-neighboursEachSide), ...after.slice(0, neighboursEachSide)];
}
