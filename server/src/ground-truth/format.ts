// Reachability ground truth as a format.

import type { Format } from "../core/format";
import type { Clues } from "../core/recognize";
import type { Refusal } from "../core/results";
import { fieldHover } from "../schema/hover";
import { selectionSpans, sortedKeys } from "../schema/json-service";
import { foldedLines, formatJson } from "../syntax/json-layout";
import { linesOf } from "../syntax/lines";
import { limits } from "../syntax/source";
import { cursorAt, nodeAt, parses } from "../syntax/tree";
import { completeInItem, completeSample } from "./complete";
import { followActions } from "./follow";
import { nameHints, sampleNotes } from "./hover";
import { manifestActions } from "./manifest";
import { sampleOutline } from "./outline";
import { readGroundTruth } from "./read";
import { bareNameActions } from "./replace-symbol";
import type { GroundTruth } from "./sample";
import { occurrencesAt, renameSymbol } from "./symbols";

declare module "../core/format" {
  interface Subjects {
    "ground-truth": GroundTruth;
  }
}

const usualName = /(^|[/.])ground-truth\.json$/;

export const groundTruthFormat: Format<GroundTruth> = {
  name: "ground-truth",
  recognition: {
    usualName,
    marker: /ground-truth-v1|sampleId/,
    fits: (clues) => (clues.isFlow && hasOurKeys(clues)) || isHalfTyped(clues),
    whenBroken: /"schema"\s*:\s*"ground-truth-v1|"sampleId"\s*:\s*"sample:[^]*"(targets|entryPoints)"/,
  },
  sizeLimit: limits.jsonSize,
  language: "stellaops-ground-truth",
  read: (file, _, snapshot) => readGroundTruth(file, snapshot),
  complete: completeSample,
  completeUnread: completeInItem,
  actions: (sample, snapshot, span) => [
    ...bareNameActions(sample, snapshot, span),
    ...followActions(sample, snapshot, span),
    ...manifestActions(sample, snapshot, span),
  ],
  hints: nameHints,
  hover: (sample, snapshot, offset) =>
    fieldHover(sample, sample.schema, offset, (path) => sampleNotes(sample, snapshot, path, offset)),
  outline: sampleOutline,
  occurrences: occurrencesAt,
  rename: renameSymbol,
  containerName: ({ sampleId }) => sampleId,
  // VS Code does these for any JSON file, but a sample has a language of its own.
  folds: ({ document }) => foldedLines(document.text),
  format: (sample, options, range) =>
    refusalOf(sample, "formatted") ?? formatJson(sample.document.text, options, range),
  // The sorter would drop the last line break, so it does not get to see it.
  sort: (sample, options) => refusalOf(sample, "sorted") ?? sortedKeys(sample.document.text.trimEnd(), options),
  selections: ({ document: { text, root } }, offset) =>
    selectionSpans(text, offset, () => nodeAt(root, cursorAt(root, offset)?.path.slice(0, 2) ?? [])),
};

/** A file that does not parse is never rewritten. */
function refusalOf({ document, file }: GroundTruth, done: string): Refusal | undefined {
  if (parses(document)) return undefined;
  const { line } = linesOf(file).positionAt(document.faults[0]?.start ?? 0);
  return {
    refusal: document.refusal ?? `This file cannot be ${done} until its syntax error in line ${line + 1} is mended.`,
  };
}

function hasOurKeys({ top }: Clues): boolean {
  return (
    top.get("schema") === "ground-truth-v1" || (top.has("sampleId") && (top.has("targets") || top.has("entryPoints")))
  );
}

/** Another format shares the file name, so a foreign key or schema rules ours out. */
function isHalfTyped({ path, top, end }: Clues): boolean {
  if (end !== "broken" || !usualName.test(path) || !"ground-truth-v1".startsWith(top.get("schema") ?? "")) return false;
  return [...top.keys()].every((key) => /^(schema|sampleId|generatedAt|generator|targets|entryPoints)$/.test(key));
}
