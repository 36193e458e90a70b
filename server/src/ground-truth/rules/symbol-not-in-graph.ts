import type { Fix, Rule } from "../../core/rule";
import { groupBy } from "../../base/groups";
import { quotedName } from "../comparison";
import { fillFixes } from "../fill";
import { ownJoin } from "../join";
import { replacementsFor } from "../replace-symbol";
import type { GroundTruth, SymbolUse } from "../sample";
import { nodesThatFit } from "../slips";
import { isTargetId } from "../symbols";
import { graphBeside, targetWith } from "./examples";
import { onSamplesWithGraphs } from "./samples";

const mostRelated = 20;

export const symbolNotInGraph: Rule = {
  code: "symbol-not-in-graph",
  severity: "warning",
  what: "Reports a symbol that the graph beside the sample lacks, once, with the nearest names as fixes. For a target that is not reachable, this is only information.",
  why: "No analysis of that graph can find it. Usually the id is misspelt, or a name stands in its place.",
  example:
    targetWith(`
    "latticeState": "SR", "bucket": "unknown", "reachable": true,
    "path": ["sym:java:main", "sym:java:logg", "sym:java:lookup"]
                              ^^^^^^^^^^^^^^^ symbol-not-in-graph`) + graphBeside,
  check: onSamplesWithGraphs(function* (sample, comparison, snapshot) {
    const absent = sample.symbolUses.filter(({ id }) => !comparison.symbols.has(id));
    for (const [id, uses] of groupBy(absent, (use) => use.id)) {
      const [first, ...others] = uses as [SymbolUse, ...SymbolUse[]];
      // Other rules report a gate decision on no target, and a target's id of the wrong form.
      if (first.role === "gate decision" || (first.role === "target" && !isTargetId(id))) continue;
      const meant = comparison.meant.get(id);
      const advice = meant === undefined ? "" : ` Did you mean ${quotedName(meant, sample, comparison)}?`;
      const written = meant === undefined ? quotedName(id, sample, comparison) : "with this id";
      yield {
        at: first.at,
        message: `The call graph has no symbol ${written}.${advice}`,
        severity: uses.some((use) => isSaidToRun(sample, use)) ? undefined : "info",
        related: others.slice(0, mostRelated).map(({ at }) => ({ at, message: "It is used here too." })),
        fixes(): Fix[] {
          const join = ownJoin(snapshot, sample);
          const owner = first.role === "path" ? sample.targets[Number(first.at[1])] : undefined;
          if (!join || !owner) return join ? replacementsFor(join, first) : [];
          const [replacements, fills] = [replacementsFor(join, first), fillFixes(snapshot, sample, [owner])];
          // A step that is like no symbol, in a place where none fits, needs a new path.
          const isReplaceable = meant !== undefined || nodesThatFit(join, owner, Number(first.at.at(-1))).length > 0;
          return isReplaceable ? [...replacements, ...fills] : [...fills, ...replacements];
        },
      };
    }
  }),
};

function isSaidToRun({ targets }: GroundTruth, { role, at }: SymbolUse): boolean {
  return role === "target" ? targets[Number(at[1])]?.reachable === true : role !== "gate decision";
}
