import { distance } from "fastest-levenshtein";
import { setTo } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
import { quote } from "../../syntax/quote";
import type { Path } from "../../syntax/tree";
import { readableName } from "../comparison";
import type { GroundTruth } from "../sample";
import { isTargetId } from "../symbols";
import { defaultConfidence } from "../tables";
import { reachableDirectly, targetWith } from "./examples";
import { onSamples } from "./samples";

const mostOffered = 10;

export const unknownTargetSymbol: Rule = {
  code: "unknown-target-symbol",
  severity: "error",
  what: "Reports a gate decision on a symbol that is not a declared target.",
  why: "The gates need the target's state, so the decision cannot be tested.",
  example: targetWith(
    reachableDirectly,
    `
  "expectedGateDecisions": [{ "vulnId": "CVE-2021-44228", "requestedStatus": "affected", "expectedDecision": "warn",
    "targetSymbol": "sym:java:lokup" }],
                    ^^^^^^^^^^^^^^^^ unknown-target-symbol`,
  ),
  check: onSamples(function* (sample) {
    const { gateDecisions, targetIds } = sample;
    for (const { at, targetSymbol } of gateDecisions) {
      if (!targetIds || targetSymbol === undefined || targetIds.has(targetSymbol)) continue;
      const path = [...at, "targetSymbol"];
      yield {
        at: path,
        message: `${quote(targetSymbol)} is not a declared target.`,
        related: [{ at: ["targets"], part: "key", message: "The declared targets." }],
        fixes: () => [...otherNames(sample, path, targetSymbol), ...declaration(targetSymbol)],
      };
    }
  }),
};

/** The declared targets, the most alike first. */
function otherNames(sample: GroundTruth, path: Path, written: string): Fix[] {
  const owner = sample.targets.find((target) => target.path?.at(-1) === written);
  const title = `Change the id of the target whose path ends there to ${quote(written)}`;
  const declared = [...sample.targetsById.keys()]
    .map((id) => ({ id, cost: distance(id.slice(0, 200), written.slice(0, 200)) }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, mostOffered)
    .map(({ id }) => setTo(`Change to ${quote(readableName(id, sample, undefined))}`, path, id));
  return owner && isTargetId(written) ? [setTo(title, [...owner.at, "symbolId"], written), ...declared] : declared;
}

function declaration(symbolId: string): Fix[] {
  if (!isTargetId(symbolId)) return [];
  const verdict = { latticeState: "U", bucket: "unknown", reachable: false, confidence: defaultConfidence(false) };
  const target = { symbolId, expected: verdict, reasoning: "" };
  const changes = [{ kind: "add", list: ["targets"], items: [target] }] as const;
  return [{ title: `Declare ${quote(symbolId)} as a target`, safety: "review", changes }];
}
