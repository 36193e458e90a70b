import { changeTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { gateOutcome } from "../gates";
import { expected } from "../sample";
import { strictnessOf } from "../tables";
import { reachableDirectly, targetWith } from "./examples";
import { named, onSamples } from "./samples";

export const gateTooLenient: Rule = {
  code: "gate-too-lenient",
  severity: "warning",
  what: "Reports a gate decision that is more lenient than the lattice and tier tables allow.",
  why: "Other gates can only make a decision stricter, so no correct implementation gives this one.",
  example: targetWith(
    reachableDirectly,
    `
  "expectedGateDecisions": [{ "vulnId": "CVE-2021-44228", "targetSymbol": "sym:java:lookup",
    "requestedStatus": "not_affected", "expectedDecision": "allow" }],
                                                           ^^^^^^^ gate-too-lenient`,
  ),
  check: onSamples(function* (sample, snapshot) {
    for (const gate of sample.gateDecisions) {
      const { target, verdicts } = gateOutcome(sample, gate);
      const [strictest] = verdicts;
      if (!target || !strictest || !gate.expectedDecision) continue;
      if (strictnessOf(strictest.decision) <= strictnessOf(gate.expectedDecision)) continue;
      const at = [...gate.at, "expectedDecision"];
      const byState = strictest.gate === "lattice";
      yield {
        at,
        message: `The ${strictest.gate} gate gives "${strictest.decision}" for ${gate.requestedStatus} with ${byState ? "state" : "tier"} ${strictest.input}, so "${gate.expectedDecision}" is too lenient for ${named(snapshot, sample, target.symbolId)}.`,
        related: [
          byState
            ? { at: expected(target, "latticeState"), message: "The target's state." }
            : { at: ["expectedUncertainty", "aggregateTier"], message: "The sample's tier." },
        ],
        fixes: () => [changeTo(at, strictest.decision)],
      };
    }
  }),
};
