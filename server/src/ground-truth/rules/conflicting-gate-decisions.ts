import { removalOf } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { remembered } from "../../base/groups";
import type { GateDecision } from "../sample";
import { reachableDirectly, targetWith } from "./examples";
import { onSamples } from "./samples";

const request = `"vulnId": "CVE-2021-44228", "targetSymbol": "sym:java:lookup", "requestedStatus": "affected"`;

export const conflictingGateDecisions: Rule = {
  code: "conflicting-gate-decisions",
  severity: "warning",
  what: "Reports two different decisions on one request: the same vulnerability, target and status.",
  why: "The gates give one answer, so one of the two tests must fail.",
  example: targetWith(
    reachableDirectly,
    `
  "expectedGateDecisions": [
    { "expectedDecision": "allow", ${request} },
    { "expectedDecision": "warn", ${request} }
                          ^^^^^^ conflicting-gate-decisions
  ],`,
  ),
  check: onSamples(function* ({ gateDecisions }) {
    const firsts = new Map<string, GateDecision>();
    for (const gate of gateDecisions) {
      const { vulnId, targetSymbol, requestedStatus: status, expectedDecision: decision } = gate;
      if (!vulnId || !targetSymbol || !status || !decision) continue;
      const first = remembered(firsts, JSON.stringify([vulnId, targetSymbol, status]), () => gate);
      if (first.expectedDecision === decision) continue;
      yield {
        at: [...gate.at, "expectedDecision"],
        message: `The same request expects "${first.expectedDecision}" above, and "${decision}" here.`,
        related: [{ at: [...first.at, "expectedDecision"], message: "The other decision." }],
        fixes: () =>
          [gate, first].map(({ at, expectedDecision: dropped }) =>
            removalOf(`Remove the request that expects "${dropped}"`, "expectedGateDecisions", [
              { index: Number(at[1]) },
            ]),
          ),
      };
    }
  }),
};
