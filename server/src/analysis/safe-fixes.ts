// Gathers the fixes that may be applied without a look.
import type { TextEdit } from "../syntax/text";
import type { Diagnostic } from "./results";

/** A fix that overlaps an earlier one waits for the next round. */
export function safeEdits(diagnostics: readonly Diagnostic[]): TextEdit[] {
  const fixes = diagnostics
    .flatMap((diagnostic) =>
      diagnostic.mayHaveSafeFix
        ? (diagnostic
            .fixes()
            .find(({ safe }) => safe)
            ?.edit() ?? [])
        : [],
    )
    .flatMap((edit) => ("edits" in edit ? [edit.edits.toSorted((a, b) => a.start - b.start)] : []))
    .sort((a, b) => (a[0]?.start ?? 0) - (b[0]?.start ?? 0));
  let done = -1;
  return fixes.flatMap((edits) => {
    if ((edits[0]?.start ?? -1) < done) return [];
    done = edits.at(-1)?.end ?? done;
    return edits;
  });
}
