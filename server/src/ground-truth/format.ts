// Reachability ground truth as a format.

import { refusalOf } from "../core/actions";
import type { Format } from "../core/format";
import type { Clues } from "../core/recognize";
import type { Refusal } from "../core/results";
import { fieldHover } from "../schema/hover";
import { formatJson } from "../syntax/json-layout";
import { withSortedKeys } from "../syntax/key-order";
import { spanOf } from "../syntax/region";
import { limits } from "../syntax/source";
import { completeInItem, completeSample } from "./complete";
import { followActions } from "./follow";
import { nameHints, sampleNotes } from "./hover";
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
  ],
  hints: nameHints,
  hover: (sample, snapshot, offset) =>
    fieldHover(sample, sample.schema, offset, (path) => sampleNotes(sample, snapshot, path, offset)),
  outline: sampleOutline,
  occurrences: occurrencesAt,
  rename: renameSymbol,
  // VS Code does these for any JSON file, but a sample has a language of its own.
  format: (sample, options, range) =>
    whyUnparsed(sample, "formatted") ?? formatJson(sample.document.text, options, range),
  sort: (sample) => whyUnparsed(sample, "sorted") ?? [{ ...spanOf(sample, []), text: withSortedKeys(sample.document) }],
};

function whyUnparsed({ file, document: { refusal, faults } }: GroundTruth, done: string): Refusal | undefined {
  return refusal ? { refusal } : refusalOf(file, faults[0], done);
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
