import { changeTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { count } from "../../base/quote";
import { expected } from "../sample";
import { reachableDirectly, targetWith } from "./examples";
import { named, onSamples } from "./samples";

export const pathLengthMismatch: Rule = {
  code: "path-length-mismatch",
  severity: "warning",
  what: "Reports a `pathLength` that is not the number of nodes in `path`.",
  why: "The length counts nodes, not calls, and is easily left behind when the path changes.",
  safelyFixes: "the length of a path that runs from an entry point to its target",
  example: targetWith(`${reachableDirectly},
    "pathLength": 1, "path": ["sym:java:main", "sym:java:lookup"]
                  ^ path-length-mismatch`),
  check: onSamples(function* (sample, snapshot) {
    const { targets, entryPointIds } = sample;
    for (const target of targets) {
      const { path, pathLength, reachable } = target;
      // A path on an unreachable target is the mistake, not its length.
      if (
        !path ||
        pathLength === undefined ||
        (pathLength ?? 0) === path.length ||
        (reachable === false && path.length > 0)
      )
        continue;
      const looseEnds = Number(path.at(-1) !== target.symbolId) + Number(entryPointIds?.has(path[0] ?? "") === false);
      // The length is right, and the path lacks an end.
      if (path.length > 0 && pathLength === path.length + looseEnds) continue;
      const at = expected(target, "pathLength");
      yield {
        at,
        message: `"pathLength" is ${pathLength}, but the path to ${named(snapshot, sample, target.symbolId)} has ${count(path.length, "node")}.`,
        related: [{ at: expected(target, "path"), part: "key", message: "The path." }],
        fixes: () => [changeTo(at, path.length, looseEnds === 0 ? "safe" : "review")],
      };
    }
  }),
};
