// The author's choices where a sample and its graph differ.

import { count } from "../base/quote";
import { actionOf } from "../core/actions";
import { fixOf, setTo } from "../core/fixes";
import type { Action } from "../core/results";
import type { Fix } from "../core/rule";
import type { Snapshot } from "../core/snapshot";
import type { Change } from "../syntax/change";
import { spanOf } from "../syntax/region";
import { touches, type Span } from "../syntax/text";
import { parses } from "../syntax/tree";
import { ownComparison } from "./comparison";
import { changesOf, fieldChanges, fillOf, type Fill } from "./fill";
import { nodeIn } from "./graph/graph";
import { ownJoin, type Join } from "./join";
import { expected, hasRuntimeEvidence, type GroundTruth, type Target } from "./sample";
import { staticClaimOf } from "./verdict";
import { firstReasonToDiffer } from "./view-data";

/** For the targets that a span touches. Where one of them differs from the graph, also the update of all paths. */
export function followActions(sample: GroundTruth, snapshot: Snapshot, span: Span): Action[] {
  const touched = parses(sample.document) ? sample.targets.filter(({ at }) => touches(spanOf(sample, at), span)) : [];
  const join = touched.length > 0 && ownJoin(snapshot, sample);
  if (!join) return [];
  const disputed = (ownComparison(snapshot, sample)?.targets ?? []).filter(({ isDisputed }) => isDisputed);
  const updates = (disputed.some(({ target }) => touches(spanOf(sample, target.at), span)) ? disputed : [])
    .flatMap(({ target, claim }) => (claim ? namedFill(join, target, false) : []))
    .filter(({ turnsVerdict }) => !turnsVerdict);
  const isBulk = touched.length > 1;
  const update = `Update ${count(updates.length, "path")} from the call graph, and keep every verdict`;
  const fixes = [
    ...(updates.length > (isBulk ? 0 : 1) ? [fixOf(update, changesOf(updates))] : []),
    ...fillFixes(join, touched),
  ];
  return fixes.map((fix) => ({ ...actionOf(sample, fix), isBulk }));
}

/**
 * For a target that the graph disputes: first the graph's view, and then the author's. Each ends the dispute, and none
 * loses a word.
 */
export function disputeFixes(join: Join | undefined, target: Target): Fix[] {
  const mends = mendFixes(join, target);
  const isOnlyThePath = join?.nodeOf(target.symbolId) !== undefined && target.path?.length && mends.length === 0;
  const stand = fixOf("Say that the sample is right", differing(target));
  return [...mends, stand, ...(isOnlyThePath ? [fixOf("Remove the path", pathRemoval(target))] : [])];
}

/** Where a probe agrees with the target and the graph does not, the two kinds of evidence conflict. */
export function mendFixes(join: Join | undefined, target: Target): Fix[] {
  if (!join) return [];
  const fills = fillFixes(join, [target]);
  const claim = staticClaimOf(join.sample, target);
  const verdict = join.verdictOn(join.nodeOf(target.symbolId));
  const isContradicted = claim !== undefined && verdict === (claim ? "unreachable" : "reachable");
  if (fills.length > 0 || !isContradicted || !hasRuntimeEvidence(target) || target.differsFromGraph) return fills;
  const contest = setTo("Mark the target as contested (X)", expected(target, "latticeState"), "X");
  if ((target.path?.at(-1) ?? target.symbolId) === target.symbolId) return [contest];
  return [fixOf(`${contest.title}, and remove its path`, contest.changes, pathRemoval(target))];
}

export function pathRemoval(target: Target): Change[] {
  const keys = target.pathLength === undefined ? ["path"] : ["pathLength", "path"];
  return keys.map((key) => ({ kind: "set", path: expected(target, key), value: null }));
}

/** The reasoning says why the verdict is right, so it is the reason until the author gives a better one. */
export function differing({ at }: Target): Change {
  return { kind: "set", path: [...at, "differsFromGraph"], value: firstReasonToDiffer };
}

function fillFixes(join: Join, targets: readonly Target[]): Fix[] {
  const isBulk = targets.length > 1;
  const fills = targets.flatMap((target) => namedFill(join, target, isBulk));
  const turned = fills.filter(({ turnsVerdict }) => turnsVerdict).length;
  const turning = turned === 0 ? "" : `, and turn ${isBulk ? count(turned, "verdict") : "its verdict"}`;
  const title = `Fill ${isBulk ? count(fills.length, "target") : "this target"} from the call graph${turning}`;
  return fills.length > 0 ? [fixOf(title, changesOf(fills))] : [];
}

/** The fill, if there is one, with the names that the target lacks. */
function namedFill(join: Join, target: Target, isBulk: boolean): Fill[] {
  const node = join.nodeOf(target.symbolId);
  const fill = node !== undefined && fillOf(join, target, node, isBulk);
  if (!fill) return [];
  const { display, purl } = nodeIn(join.graph, node);
  return [{ ...fill, changes: [...fieldChanges(join.sample, target.at, { display, purl }, true), ...fill.changes] }];
}
