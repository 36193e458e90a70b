// Tells which places lie on lines that a git revision did not have.

import { remembered } from "../../base/groups";
import type { Base } from "../../core/revision";
import { hunksBetween, SpanSet } from "../../skill-veil";
import type { IsAdded } from "./finding-rows";

export function addedSince(base: Base): IsAdded {
  const addedLines = new Map<string, SpanSet>();
  return ({ file, span }) =>
    remembered(addedLines, file.path, () => {
      const oldText = base.snapshot.read(file.path)?.text.slice(0) ?? "";
      return new SpanSet(hunksBetween(oldText, file.text.slice(0)).flatMap(({ added }) => added));
    }).overlaps(span);
}
