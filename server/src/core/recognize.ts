// Tells from a file's content, and a few conventional names, whether it is one of ours.

import { addIfNew } from "../base/groups";
import { parseValidJson } from "../syntax/json";
import { megabyte } from "../syntax/source";
import type { Text } from "../syntax/text";
import { parses } from "../syntax/tree";
import { parseYaml } from "../syntax/yaml";
import type { Format } from "./format";
import { blockKeys, firstSignificant, flowKeys } from "./shallow-keys";

export interface Recognition {
  /** A file whose path matches has this format, whatever it holds. */
  readonly name?: RegExp;
  /** A path at which even a blank or barely begun file counts. */
  readonly usualName?: RegExp;
  /** Under any other name, text without this is not looked at further. */
  readonly marker?: RegExp;
  /** Asked after each new key, and once more at the end. */
  fits?(clues: Clues): boolean;
  /** For JSON that does not balance, where a lost bracket or quote has moved keys to another depth. */
  readonly whenBroken?: RegExp;
}

export interface Clues {
  readonly path: string;
  /** The text is JSON, or YAML that looks like it. */
  readonly isFlow: boolean;
  /** The top-level keys, each with the scalar that follows it. */
  readonly top: ReadonlyMap<string, string>;
  /** Every shallow key so far, as a path such as "waivers/[]/reason", and the latest of them. */
  readonly keys: ReadonlySet<string>;
  readonly latest: { readonly path: string; readonly depth: number; readonly name: string } | undefined;
  /** Undefined while more keys may follow. */
  readonly end: "sound" | "broken" | undefined;
}

export const dataFileName = /\.(json|ya?ml)$/i;
export const recognitionLength = 8 * megabyte;
/** How much of a file is looked at first. That is enough to recognise most files. */
export const glanceLength = 8192;

/** A file that was ours `earlier` stops being so only when it is a sound file of another kind. */
export function recognize(formats: readonly Format[], path: string, text: Text, earlier?: Format): Format | undefined {
  const named = formats.find(({ recognition }) => recognition.name?.test(path));
  if (named) return named;
  const ordered = earlier ? [earlier, ...formats] : formats;
  const glance = text.slice(0, glanceLength);
  const isMarked = (): boolean =>
    !glance.includes("\0") && formats.some(({ recognition }) => recognition.marker?.test(glance));
  if (!earlier && !dataFileName.test(path) && !/^\s*\{\s*"/.test(glance) && !isMarked()) return undefined;
  const early = text.length > glanceLength ? byContent(ordered, path, glance, "more") : undefined;
  if (early) return early;
  const isWhole = text.length <= recognitionLength;
  const beginning = text.slice(0, recognitionLength);
  const found = byContent(ordered, path, beginning, isWhole ? "whole" : "cut");
  return found ?? (earlier && isWhole && isSoundFile(path, beginning) ? undefined : earlier);
}

function byContent(
  formats: readonly Format[],
  path: string,
  written: string,
  extent: "more" | "cut" | "whole",
): Format | undefined {
  const usual = formats.find(({ recognition }) => recognition.usualName?.test(path));
  if (usual && /^\s*(([[{]\s*){0,2}("\w*)?|\{\s*\}\s*)$/.test(written.slice(0, glanceLength))) return usual;
  const candidates = formats.filter((format) => format === usual || format.recognition.marker?.test(written));
  if (candidates.length === 0) return undefined;
  // A .json or .yaml file pasted with its Markdown fence is still recognised, so that the fence gets reported.
  const text = written.startsWith("```") && dataFileName.test(path) ? written.replace(/^```.*/gm, "") : written;
  const first = firstSignificant(text);
  const isFlow = first === "{" || first === "[";
  const known = { path, isFlow, top: new Map<string, string>(), keys: new Set<string>() };
  const fitting = (latest: Clues["latest"], end?: Clues["end"]): Format | undefined =>
    candidates.find(({ recognition }) => recognition.fits?.({ ...known, latest, end }));
  const keys = isFlow ? flowKeys(text) : blockKeys(text);
  let step = keys.next();
  for (; !step.done; step = keys.next()) {
    const key = step.value;
    if (key.depth === 1) known.top.set(key.name, key.value);
    const found = addIfNew(known.keys, key.path) && fitting(key);
    if (found) return found;
  }
  if (extent === "more") return undefined;
  // Source code and prose quote these formats too. So broken text counts only in a .json file, or one without an
  // extension.
  const meantAsJson = path.endsWith(".json") || (/\/[^./]*$/.test(path) && /^["{[]/.test(first));
  const broken = meantAsJson && (!isFlow || (!step.value && extent === "whole"));
  return (
    fitting(undefined, broken ? "broken" : "sound") ??
    candidates.find(({ recognition }) => broken && recognition.whenBroken?.test(text))
  );
}

function isSoundFile(path: string, text: string): boolean {
  if (/^\s*(\{\s*\}|\[\s*\]|[\w-]+)?\s*$/.test(text)) return false;
  return parseValidJson(text) !== undefined || (!path.endsWith(".json") && parses(parseYaml(text)));
}
