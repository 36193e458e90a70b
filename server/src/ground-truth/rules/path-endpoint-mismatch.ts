import { fixOf, setTo } from "../../core/fixes";
import type { Fix, Problem, Rule } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { likelyMeant } from "../../schema/schema";
import { ownComparison } from "../comparison";
import { entryPointDefaults } from "../fill";
import { mendFixes, pathRemoval } from "../follow";
import { ownJoin } from "../join";
import { expected, type GroundTruth, type Target } from "../sample";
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
    // Where the graph lacks one of two ids that should be equal, `symbol-not-in-graph` reports that as the mistake.
    const isLacking = (id: string): boolean => ownComparison(snapshot, sample)?.symbols.has(id) === false;
    const starts = new Set(targets.map(({ path }) => path?.[0]));
    const idleEntries = [...(entryPointIds ?? [])].filter((id) => !starts.has(id));
    for (const target of targets) {
      const { path = [], symbolId, differsFromGraph } = target;
      const first = path[0];
      const last = path.at(-1);
      if (first === undefined || last === undefined || target.reachable === false) continue;
      if (entryPointIds && !entryPointIds.has(first)) {
        if (differsFromGraph || ![first, ...idleEntries].some(isLacking))
          yield wrongStart(snapshot, sample, target, first);
        if (path.length === 1) continue;
      }
      // A repeated id is the mistake, not the path that still names the intended symbol.
      if (symbolId === undefined || last === symbolId || targetsById.get(symbolId)?.length !== 1) continue;
      // Where a gate decision agrees with the path, the id is the mistake, and the decision reports it.
      if (decidedOn.has(last) && !targetsById.has(last)) continue;
      if (!differsFromGraph && [last, symbolId].some(isLacking)) continue;
      yield {
        at: expected(target, "path", path.length - 1),
        message: `The path ends at ${named(snapshot, sample, last)}, not at its target ${named(snapshot, sample, symbolId)}.`,
        related: [{ at: [...target.at, "symbolId"], message: "The target." }],
        fixes: () => [
          ...mendFixes(ownJoin(snapshot, sample), target),
          asEnd(target, path.length - 1, symbolId, named(snapshot, sample, symbolId)),
          fixOf("Remove the path", pathRemoval(target)),
        ],
      };
    }
  }),
};

function wrongStart(snapshot: Snapshot, sample: GroundTruth, target: Target, first: string): Problem {
  return {
    at: expected(target, "path", 0),
    message: `The path to ${named(snapshot, sample, target.symbolId)} starts at ${named(snapshot, sample, first)}, which is not a declared entry point.`,
    related: [{ at: ["entryPoints"], part: "key", message: "The declared entry points." }],
    fixes(): Fix[] {
      const declared = [...(sample.entryPointIds ?? [])];
      const meant = likelyMeant(first, declared, 3);
      const offered = meant === undefined ? declared.slice(0, mostOffered) : [meant];
      const items = [{ symbolId: first, ...entryPointDefaults }];
      return [
        ...mendFixes(ownJoin(snapshot, sample), target),
        ...offered.map((id) => asEnd(target, 0, id, named(snapshot, sample, id))),
        fixOf(`Declare ${named(snapshot, sample, first)} as an entry point`, {
          kind: "add",
          list: ["entryPoints"],
          items,
        }),
      ];
    },
  };
}

/** A length that is one too many says that the end was left out, and not written wrongly. */
function asEnd(target: Target, step: number, id: string, name: string): Fix {
  if (target.pathLength !== (target.path?.length ?? 0) + 1)
    return setTo(`Change to ${name}`, expected(target, "path", step), id);
  const index = id === target.symbolId ? undefined : 0;
  const title = `${index === 0 ? "Start" : "End"} the path at ${name}`;
  return fixOf(title, { kind: "add", list: expected(target, "path"), items: [id], index });
}
