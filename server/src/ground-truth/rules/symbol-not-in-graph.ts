import type { Fix, Rule } from "../../core/rule";
import { groupBy } from "../../base/groups";
import { quote, someOf } from "../../base/quote";
import type { Change } from "../../syntax/change";
import { quotedName, type GraphComparison } from "../comparison";
import { disputeFixes } from "../follow";
import { isHashed, nameInId, wordsOf } from "../graph/names";
import { ownJoin, type Join } from "../join";
import { replacementsFor } from "../replace-symbol";
import type { GroundTruth, SymbolUse, Target } from "../sample";
import { nodesThatFit } from "../slips";
import { isTargetId } from "../symbols";
import { graphBeside, targetWith } from "./examples";
import { onSamplesWithGraphs } from "./samples";

const mostRelated = 20;

export const symbolNotInGraph: Rule = {
  code: "symbol-not-in-graph",
  severity: "warning",
  what: "Reports a symbol that the graph beside the sample lacks or has several times, once, with the nearest names as fixes. For a target that is not reachable, this is only information.",
  why: "No analysis of that graph can find it. The id is misspelt, a name stands in its place, or the graph has lost the function.",
  example:
    targetWith(`
    "latticeState": "SR", "bucket": "unknown", "reachable": true,
    "path": ["sym:java:main", "sym:java:logg", "sym:java:lookup"]
                              ^^^^^^^^^^^^^^^ symbol-not-in-graph`) + graphBeside,
  check: onSamplesWithGraphs(function* (sample, comparison, snapshot) {
    // The author stands by all of a target that differs, and so by the entry point that its path begins at.
    const vouchedStarts = new Set(sample.targets.map(({ differsFromGraph, path }) => differsFromGraph && path?.[0]));
    const isVouchedFor = (use: SymbolUse): unknown =>
      use.role === "entry point" ? vouchedStarts.has(use.id) : ownerOf(sample, use)?.differsFromGraph;
    const absent = sample.symbolUses.filter((use) => !comparison.symbols.has(use.id) && !isVouchedFor(use));
    for (const [id, uses] of groupBy(absent, (use) => use.id)) {
      const [first, ...others] = uses as [SymbolUse, ...SymbolUse[]];
      // Other rules report a gate decision on no target, and a target's id of the wrong form.
      if (first.role === "gate decision" || (first.role === "target" && !isTargetId(id))) continue;
      yield {
        at: first.at,
        message: messageOn(first, sample, comparison),
        severity: uses.some((use) => isSaidToRun(sample, use)) ? undefined : "info",
        related: others.slice(0, mostRelated).map(({ at }) => ({ at, message: "It is used here too." })),
        fixes(): Fix[] {
          const join = ownJoin(snapshot, sample);
          return join ? choicesFor(join, first, comparison.ambiguous.has(id)) : [];
        },
      };
    }
  }),
};

function messageOn(use: SymbolUse, sample: GroundTruth, comparison: GraphComparison): string {
  const name = (id = ""): string => quotedName(id, sample, comparison);
  const rivals = comparison.ambiguous.get(use.id);
  const isStep = use.role === "path";
  const fault = rivals
    ? `${name(use.id)} is ambiguous, so it is unknown: the call graph has ${someOf(rivals, quote)}.`
    : `The call graph has no symbol ${isStep && isHashed(use.id) ? "with this id" : name(use.id)}.`;
  if (!isStep) return fault;
  return `${fault} It is step ${Number(use.at.at(-1)) + 1} of the path to ${name(ownerOf(sample, use)?.symbolId)}.`;
}

/** Another symbol comes first only for what looks like a slip. A function that the graph has lost keeps its review. */
function choicesFor(join: Join, use: SymbolUse, isAmbiguous: boolean): Fix[] {
  const { sample } = join;
  const owner = ownerOf(sample, use);
  const replacements = replacementsFor(join, use);
  const keeping = owner ? disputeFixes(join, owner) : [];
  const isReplaceable =
    owner && use.role === "path"
      ? join.verdictOn(join.nodeOf(owner.symbolId)) === "reachable" &&
        nodesThatFit(join, owner, Number(use.at.at(-1))).length > 0
      : !isHashed(use.id) && !isSpeltTwice(sample, use.id);
  const others = use.role === "path" ? keeping : [...keeping, removalOf(sample, use)];
  return isAmbiguous || isReplaceable ? [...replacements, ...others] : [...others, ...replacements];
}

/** An id that its display name repeats is hardly misspelt. A similar name in the graph is then another function. */
function isSpeltTwice({ displays }: GroundTruth, id: string): boolean {
  return wordsOf(displays.get(id) ?? "") === wordsOf(nameInId(id));
}

/** A target takes its gate decisions along. */
function removalOf({ gateDecisions }: GroundTruth, { id, role, at }: SymbolUse): Fix {
  const indexes = gateDecisions.flatMap(({ targetSymbol }, index) => (targetSymbol === id ? index : []));
  const changes: Change[] = [{ kind: "remove", list: at.slice(0, 1), indexes: [Number(at[1])] }];
  if (role === "target" && indexes.length > 0)
    changes.push({ kind: "remove", list: ["expectedGateDecisions"], indexes });
  return { title: `Remove the ${role}${changes[1] ? " and its gate decisions" : ""}`, safety: "review", changes };
}

function ownerOf({ targets }: GroundTruth, { at }: SymbolUse): Target | undefined {
  return at[0] === "targets" ? targets[Number(at[1])] : undefined;
}

function isSaidToRun({ targets }: GroundTruth, { role, at }: SymbolUse): boolean {
  return role === "target" ? targets[Number(at[1])]?.reachable === true : role !== "gate decision";
}
