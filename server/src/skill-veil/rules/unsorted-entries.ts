import type { Problem, Rule } from "../../core/rule";
import { firstOutOfOrder, isSortable } from "../../syntax/sorting";
import { byPath } from "../edits/order";
import type { SuppressionFile } from "../files/entries";

/** A shorter file has too few places for a new entry for their order to matter. */
const fewestEntries = 10;

export const unsortedEntries: Rule = {
  code: "unsorted-entries",
  severity: "hint",
  what: `Reports a waiver file or baseline of ${fewestEntries} entries or more that is not in order of path.`,
  why: "In that order, branches that change different skills change different lines, and so they merge.",
  safelyFixes: "the order of the entries, each with its comments",
  example: `
--- .skill-veil/waivers.yaml
waivers:
^^^^^^^ unsorted-entries
${[..."abcdefghji"].map((name) => `  - { artifact_path: ./${name}/SKILL.md, reason: Reviewed }`).join("\n")}`,
  check: { waivers: orderOf, baseline: orderOf },
};

function* orderOf({ document, listKey, entries, rejected }: SuppressionFile): Generator<Problem> {
  const sorting = byPath(listKey);
  if (rejected || entries.length < fewestEntries || firstOutOfOrder(document.value, sorting) < 0) return;
  if (!isSortable(document, sorting.list)) return;
  yield {
    at: [listKey],
    part: "head",
    message: "These entries are not in order of path. Sorted, they conflict less often in a merge.",
    fixes: () => [{ title: "Sort the entries by path", safety: "safe", changes: [{ kind: "sort", ...sorting }] }],
  };
}
