// What VS Code does for any JSON file, and a sample needs from us, since it has a language of its own.

import type { Format } from "../core/format";
import type { Refusal } from "../core/results";
import { selectionSpans, sortedKeys } from "../schema/json-service";
import { foldedLines, formatJson } from "../syntax/json-layout";
import { linesOf } from "../syntax/lines";
import { cursorAt, nodeAt, parses } from "../syntax/tree";
import type { GroundTruth } from "./sample";

export const layoutFeatures: Pick<Format<GroundTruth>, "folds" | "format" | "sort" | "selections"> = {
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
