// Fills in or mends a target from the call graph.

import { actionOf } from "../core/actions";
import { setTo } from "../core/fixes";
import type { Action } from "../core/results";
import type { Fix } from "../core/rule";
import type { Snapshot } from "../core/snapshot";
import { schemaAt } from "../schema/schema";
import type { Change } from "../syntax/change";
import { count } from "../base/quote";
import { spanOf } from "../syntax/region";
import { touches, type Span } from "../syntax/text";
import { parses, stringOf, valueAt } from "../syntax/tree";
import type { TargetInGraph } from "./comparison";
import { nodeIn } from "./graph/graph";
import { ownJoin, type Join } from "./join";
import { changesTo, type Reading } from "./readings";
import { expected, type GroundTruth, type Target } from "./sample";
import { reachabilityOf } from "./tables";

/** One action for all the targets that a span touches. */
export function fillActions(sample: GroundTruth, snapshot: Snapshot, span: Span): Action[] {
  const targets = parses(sample.document) ? sample.targets.filter(({ at }) => touches(spanOf(sample, at), span)) : [];
  return (targets.length > 0 ? fillFixes(snapshot, sample, targets) : []).map((fix) => actionOf(sample, fix));
}

/** For a target that the graph contradicts. Where a probe agrees with the target, the two kinds of evidence conflict. */
export function mendFixes(snapshot: Snapshot, sample: GroundTruth, { target, claim, verdict }: TargetInGraph): Fix[] {
  const fills = fillFixes(snapshot, sample, [target]);
  const isContradicted = verdict === (claim ? "unreachable" : "reachable");
  if (fills.length > 0 || !isContradicted || !hasRuntimeEvidence(target)) return fills;
  return [setTo("Mark the target as contested (X)", expected(target, "latticeState"), "X")];
}

/** An entry point's fields besides its id, as far as the graph gives them. */
export function entryPointFields({ graph, sample }: Join, node: number): Record<string, string | undefined> {
  const { phase, source } = graph.roots.get(node) ?? {};
  const phases = schemaAt(sample.schema, ["entryPoints", 0, "phase"])?.enum;
  return { display: nodeIn(graph, node).display, phase: phases?.find((each) => each === phase), source };
}

export function fillFixes(snapshot: Snapshot, sample: GroundTruth, targets: readonly Target[]): Fix[] {
  const join = ownJoin(snapshot, sample);
  if (!join) return [];
  const newEntries = new Map<string, number>();
  const fills = targets.map((target) => fill(join, target, newEntries)).filter(({ length }) => length > 0);
  if (fills.length === 0) return [];
  const items = [...newEntries].map(([symbolId, node]) => {
    const { display, phase = "runtime", source = "call graph" } = entryPointFields(join, node);
    return { symbolId, display, phase, source };
  });
  return [
    {
      title: `Fill ${targets.length > 1 ? count(fills.length, "target") : "this target"} from the call graph`,
      safety: "review",
      changes: [...fills.flat(), { kind: "add", list: ["entryPoints"], items }],
    },
  ];
}

/** Adds to `newEntries` the root that its path begins at, if the sample does not declare it. */
function fill(join: Join, target: Target, newEntries: Map<string, number>): Change[] {
  const { sample, graph } = join;
  const node = join.nodeOf(target.symbolId);
  const verdict = join.verdictOn(node);
  if (node === undefined || (verdict !== "reachable" && verdict !== "unreachable")) return [];
  const isReached = verdict === "reachable";
  const nodes = isReached ? shortestPath(join, target, node) : [];
  const path = nodes.map((step) => (step === node ? (target.symbolId as string) : join.idOf(step)));
  // A misspelt state may stand for runtime evidence.
  if (!target.state && valueAt(sample.value, expected(target, "latticeState"))) return [];
  const reading = readingFor(target, isReached ? path : undefined);
  if (!reading) return [];
  const first = reading.path?.[0];
  if (first !== undefined && !sample.entryPoints.some(({ symbolId }) => symbolId === first))
    newEntries.set(first, nodes[0] as number);
  const isEntry = reading.path?.length === 1;
  const changes = changesTo(
    sample,
    target,
    reading,
    isEntry ? new Set(reading.path) : (sample.entryPointIds ?? new Set()),
  );
  const reasoningAt = [...target.at, "reasoning"];
  const reasoning = stringOf(valueAt(sample.value, reasoningAt));
  // An earlier fill's sentence is ours to correct. Any words around it are the author's.
  const corrected = reasoning?.replace(sentenceFor(!isReached), sentenceFor(isReached));
  if (corrected && corrected !== reasoning) changes.push({ kind: "set", path: reasoningAt, value: corrected });
  if (changes.length === 0 && !newEntries.has(first ?? "")) return [];
  const { display, purl } = nodeIn(graph, node);
  const added = (key: string, value: string | undefined, after?: string): Change[] =>
    value === undefined || (valueAt(sample.value, [...target.at, key]) ?? "") !== ""
      ? []
      : [{ kind: "set", path: [...target.at, key], value, after }];
  return [
    ...added("display", display, "symbolId"),
    ...added("purl", purl, target.display === undefined ? "symbolId" : "display"),
    ...changes,
    ...added("reasoning", sentenceFor(isReached)),
  ];
}

function sentenceFor(isReached: boolean): string {
  return `The call graph has ${isReached ? "a" : "no"} path to it from an entry point.`;
}

/** The target's own, if the graph has it and none is shorter. */
function shortestPath(join: Join, { path = [] }: Target, end: number): number[] {
  const found = join.reach.pathTo(end);
  const own = path.flatMap((id) => join.nodeOf(id) ?? []);
  const follows = (node: number, index: number): boolean =>
    index === 0
      ? join.sample.entryPointIds?.has(path[0] ?? "") === true
      : join.graph.calls.has(own[index - 1] as number, node);
  return path.length === found.length && own[found.length - 1] === end && own.every(follows) ? own : found;
}

/** Undefined where the graph's word would replace what a probe saw. */
function readingFor(target: Target, path: readonly string[] | undefined): Reading | undefined {
  const reachable = path !== undefined;
  if (!hasRuntimeEvidence(target)) return { reachable, state: reachable ? "SR" : "SU", path };
  const { state = "SR" } = target;
  if (reachabilityOf[state] !== reachable) return undefined;
  // With no static evidence, a path can only have been observed.
  return { reachable, state, path: state === "RO" && target.path?.length ? undefined : path };
}

function hasRuntimeEvidence({ state = "U", bucket }: Target): boolean {
  return !["U", "SR", "SU"].includes(state) || bucket === "runtime";
}
