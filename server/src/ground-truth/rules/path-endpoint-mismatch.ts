import { fixOf, setTo } from "../../core/fixes";
import type { Fix, Problem, Rule } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { likelyMeant } from "../../schema/schema";
import { isSlipBetween, ownComparison } from "../comparison";
import { entryPointDefaults } from "../fill";
import { mendFixes, pathRemoval } from "../follow";
import { lacksCall } from "../graph/graph";
import { ownJoin } from "../join";
import { expected, type GroundTruth, type Target } from "../sample";
import { nodesThatFit } from "../slips";
import { reachableDirectly, targetWith } from "./examples";
import { named, onSamples } from "./samples";

const mostOffered = 5;

export const pathEndpointMismatch: Rule = {
  code: "path-endpoint-mismatch",
  severity: "warning",
  what: "Reports a path that does not start at a declared entry point, or does not end at its target.",
  why: "Such a path does not show that the target is reachable.",
  example: targetWith(`${reachableDirectly},
    "path": ["sym:java:mian", "sym:java:lookup"]
             ^^^^^^^^^^^^^^^ path-endpoint-mismatch`),
  check: onSamples(function* (sample, snapshot) {
    const { targets, targetsById, entryPointIds, gateDecisions } = sample;
    const decidedOn = new Set(gateDecisions.map(({ targetSymbol }) => targetSymbol));
    for (const target of targets) {
      const { path = [], symbolId } = target;
      const first = path[0];
      const last = path.at(-1);
      if (first === undefined || last === undefined || target.reachable === false) continue;
      if (entryPointIds && !entryPointIds.has(first)) {
        if (first === symbolId && entryPointIds.has(last)) {
          yield {
            at: expected(target, "path", 0),
            message: `The path to ${named(snapshot, sample, symbolId)} runs backwards. It must start at the entry point.`,
            fixes: () => [setTo("Reverse the path", expected(target, "path"), path.toReversed())],
          };
          continue;
        }
        if (target.differsFromGraph || !isSlip(snapshot, sample, first, [...entryPointIds]))
          yield wrongStart(snapshot, sample, target, first);
        if (path.length === 1) continue;
      }
      // A repeated id is the mistake, not the path that still names the intended symbol.
      if (symbolId === undefined || last === symbolId || targetsById.get(symbolId)?.length !== 1) continue;
      // Where a gate decision agrees with the path, the id is the mistake, and the decision reports it.
      if (decidedOn.has(last) && !targetsById.has(last)) continue;
      if (!target.differsFromGraph && isSlip(snapshot, sample, last, [symbolId])) continue;
      yield {
        at: expected(target, "path", path.length - 1),
        message: `The path ends at ${named(snapshot, sample, last)}, not at its target ${named(snapshot, sample, symbolId)}.`,
        related: [{ at: [...target.at, "symbolId"], message: "The target." }],
        fixes: () => endFixes(snapshot, sample, target, symbolId),
      };
    }
  }),
};

/** Whether `symbol-not-in-graph` reports the mistake: in the step itself, or in the declaration that it should match. */
function isSlip(snapshot: Snapshot, sample: GroundTruth, step: string, declared: readonly string[]): boolean {
  const comparison = ownComparison(snapshot, sample);
  return comparison?.symbols.has(step) === false || declared.some((id) => isSlipBetween(comparison, id, step));
}

function wrongStart(snapshot: Snapshot, sample: GroundTruth, target: Target, first: string): Problem {
  return {
    at: expected(target, "path", 0),
    message: `The path to ${named(snapshot, sample, target.symbolId)} starts at ${named(snapshot, sample, first)}, which is not a declared entry point.`,
    related: [{ at: ["entryPoints"], part: "key", message: "The declared entry points." }],
    fixes(): Fix[] {
      const join = ownJoin(snapshot, sample);
      const declared = [...(sample.entryPointIds ?? [])];
      const path = isShort(target) ? ["", ...(target.path ?? [])] : target.path;
      const meant = likelyMeant(first, declared, 3);
      const fitting = join?.entryNodes.length
        ? nodesThatFit(join, { ...target, path }, 0).map((node) => join.idOf(node))
        : meant === undefined
          ? declared
          : [meant];
      const items = [{ symbolId: first, ...entryPointDefaults }];
      return [
        ...fitting.slice(0, mostOffered).map((id) => asEnd(target, 0, id, named(snapshot, sample, id))),
        ...mendFixes(join, target),
        fixOf(`Declare ${named(snapshot, sample, first)} as an entry point`, {
          kind: "add",
          list: ["entryPoints"],
          items,
        }),
      ];
    },
  };
}

/** Where the graph has no call to the target from the step that would come before it, a new path is the likelier fix. */
function endFixes(snapshot: Snapshot, sample: GroundTruth, target: Target, id: string): Fix[] {
  const { path = [] } = target;
  const join = ownJoin(snapshot, sample);
  const from = join?.nodeOf(path.at(isShort(target) ? -1 : -2));
  const to = join?.nodeOf(id);
  const change = asEnd(target, path.length - 1, id, named(snapshot, sample, id));
  if (!join || to === undefined || (from !== undefined && !lacksCall(join.graph, from, to))) return [change];
  return [...mendFixes(join, target), fixOf("Remove the path", pathRemoval(target)), change];
}

/** Its length says that an end was left out, and not written wrongly. */
function isShort({ path = [], pathLength }: Target): boolean {
  return pathLength === path.length + 1;
}

function asEnd(target: Target, step: number, id: string, name: string): Fix {
  if (!isShort(target)) return setTo(`Change to ${name}`, expected(target, "path", step), id);
  const index = id === target.symbolId ? undefined : 0;
  const title = `${index === 0 ? "Start" : "End"} the path at ${name}`;
  return fixOf(title, { kind: "add", list: expected(target, "path"), items: [id], index });
}
