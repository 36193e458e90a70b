import { changeTo, setTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { likelyMeant } from "../../schema/schema";
import { quote } from "../../syntax/quote";
import { reachableDirectly, targetWith } from "./examples";
import { onSamples } from "./samples";

export const unknownTargetSymbol: Rule = {
  code: "unknown-target-symbol",
  severity: "error",
  what: "Reports a gate decision on a symbol that is not a declared target.",
  why: "The gates need the target's state, so the decision cannot be tested.",
  example: targetWith(
    reachableDirectly,
    `
  "expectedGateDecisions": [{ "vulnId": "CVE-2021-44228", "requestedStatus": "affected", "expectedDecision": "allow",
    "targetSymbol": "sym:java:lokup" }],
                    ^^^^^^^^^^^^^^^^ unknown-target-symbol`,
  ),
  check: onSamples(function* ({ gateDecisions, targetIds, targets }) {
    for (const { at, targetSymbol } of gateDecisions) {
      if (!targetIds || targetSymbol === undefined || targetIds.has(targetSymbol)) continue;
      const path = [...at, "targetSymbol"];
      yield {
        at: path,
        message: `${quote(targetSymbol)} is not a declared target.`,
        related: [{ at: ["targets"], part: "key", message: "The declared targets." }],
        fixes() {
          const owner = targets.find((target) => target.path?.at(-1) === targetSymbol);
          const title = `Change the id of the target whose path ends there to ${quote(targetSymbol)}`;
          if (owner) return [setTo(title, [...owner.at, "symbolId"], targetSymbol)];
          const nearest = likelyMeant(targetSymbol, targetIds, Math.max(3, targetSymbol.length / 4));
          return nearest === undefined ? [] : [changeTo(path, nearest)];
        },
      };
    }
  }),
};
