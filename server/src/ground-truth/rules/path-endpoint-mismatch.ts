import { changeTo } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
import { likelyMeant } from "../../schema/schema";
import { quote } from "../../syntax/quote";
import type { Path } from "../../syntax/tree";
import { expected } from "../sample";
import { reachableDirectly, targetWith } from "./examples";
import { onSamples } from "./samples";

export const pathEndpointMismatch: Rule = {
  code: "path-endpoint-mismatch",
  severity: "warning",
  what: "Reports a path that does not start at a declared entry point, or does not end at its target.",
  why: "Such a path does not show that the target is reachable.",
  example: targetWith(`${reachableDirectly},
    "path": ["sym:java:mian", "sym:java:lookup"]
             ^^^^^^^^^^^^^^^ path-endpoint-mismatch`),
  check: onSamples(function* ({ targets, targetsById, entryPointIds, gateDecisions }) {
    const decidedOn = new Set(gateDecisions.map(({ targetSymbol }) => targetSymbol));
    for (const target of targets) {
      const { path = [], symbolId } = target;
      const [first, last] = [path[0], path.at(-1)];
      if (first === undefined || last === undefined || target.reachable === false) continue;
      // A repeated id is the mistake, not the path that still names the intended symbol.
      const endsElsewhere = symbolId !== undefined && last !== symbolId && targetsById.get(symbolId)?.length === 1;
      if (entryPointIds && !entryPointIds.has(first)) {
        const at = expected(target, "path", 0);
        const reversed = first === symbolId && entryPointIds.has(last);
        yield {
          at,
          message: reversed
            ? "This path runs backwards. It must start at the entry point and end at the target."
            : `The path starts at ${quote(first)}, which is not a declared entry point.`,
          related: [{ at: ["entryPoints"], part: "key", message: "The declared entry points." }],
          fixes: () => (reversed ? [reversal(expected(target, "path"), path)] : nearest(at, first, entryPointIds)),
        };
        if (reversed || path.length === 1) continue;
      }
      // Where a gate decision agrees with the path, the id is the mistake, and the decision reports it.
      if (!endsElsewhere || (decidedOn.has(last) && !targetsById.has(last))) continue;
      const at = expected(target, "path", path.length - 1);
      yield {
        at,
        message: `The path ends at ${quote(last)}, not at its target ${quote(symbolId)}.`,
        related: [{ at: [...target.at, "symbolId"], message: "The target." }],
        fixes: () => [changeTo(at, symbolId)],
      };
    }
  }),
};

function nearest(at: Path, written: string, ids: Iterable<string>): Fix[] {
  const meant = likelyMeant(written, ids, 3);
  return meant === undefined ? [] : [changeTo(at, meant)];
}

function reversal(at: Path, path: readonly string[]): Fix {
  return {
    title: "Reverse the path",
    safety: "review",
    changes: path.toReversed().map((value, index) => ({ kind: "set", path: [...at, index], value })),
  };
}
