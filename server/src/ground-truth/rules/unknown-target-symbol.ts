import { fixOf, setTo } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import type { Path } from "../../syntax/tree";
import { displayOf, ownComparison, type GraphComparison } from "../comparison";
import { fits, NameQuery } from "../graph/search";
import { unknownVerdict } from "../likely-values";
import type { GroundTruth, Target } from "../sample";
import { isTargetId } from "../symbols";
import { reachableDirectly, targetWith } from "./examples";
import { named, onSamples } from "./samples";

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
  check: onSamples(function* (sample, snapshot) {
    const { gateDecisions, targetIds } = sample;
    for (const { at, targetSymbol } of gateDecisions) {
      if (!targetIds || targetSymbol === undefined || targetIds.has(targetSymbol)) continue;
      const comparison = ownComparison(snapshot, sample);
      const owner = sample.targets.find((target) => target.path?.at(-1) === targetSymbol);
      if (owner && comparison && misspells(owner, targetSymbol, comparison)) continue;
      const path = [...at, "targetSymbol"];
      const name = named(snapshot, sample, targetSymbol);
      const isName = [...targetIds].some((id) => displayOf(id, sample, comparison) === targetSymbol);
      yield {
        at: path,
        message: isName ? `${name} is a target's name. Write its id.` : `${name} is not a declared target.`,
        related: [{ at: ["targets"], part: "key", message: "The declared targets." }],
        fixes(): Fix[] {
          const others = otherTargets(snapshot, sample, path, targetSymbol, owner);
          const declaring = declaration(targetSymbol, name);
          // A symbol of the graph is hardly a slip for another.
          return comparison?.symbols.has(targetSymbol) ? [...declaring, ...others] : [...others, ...declaring];
        },
      };
    }
  }),
};

/** The target's id is a slip for a symbol of the graph, which `symbol-not-in-graph` reports. */
function misspells({ symbolId = "", differsFromGraph }: Target, id: string, { symbols }: GraphComparison): boolean {
  if (differsFromGraph || symbols.has(symbolId) || !symbols.has(id)) return false;
  const query = new NameQuery(symbolId);
  return query.slipsTo({ id, display: symbols.get(id)?.display }) <= query.tolerance;
}

/** The declared targets, the most alike first, by id or by name. */
function otherTargets(snapshot: Snapshot, sample: GroundTruth, path: Path, written: string, owner?: Target): Fix[] {
  const title = `Change the id of the target whose path ends there to ${named(snapshot, sample, written)}`;
  const query = new NameQuery(written);
  const comparison = ownComparison(snapshot, sample);
  const declared = [...sample.targetsById.keys()]
    .map((id) => {
      const symbol = { id, display: displayOf(id, sample, comparison) };
      return { id, fit: Math.min(query.fitOf(symbol), fits.scattered), slips: query.slipsTo(symbol) };
    })
    .sort((a, b) => a.fit - b.fit || a.slips - b.slips)
    .slice(0, mostOffered)
    .map(({ id }) => setTo(`Change to ${named(snapshot, sample, id)}`, path, id));
  return owner && isTargetId(written) ? [setTo(title, [...owner.at, "symbolId"], written), ...declared] : declared;
}

function declaration(symbolId: string, name: string): Fix[] {
  if (!isTargetId(symbolId)) return [];
  const target = { symbolId, expected: unknownVerdict, reasoning: "" };
  return [fixOf(`Declare ${name} as a target`, { kind: "add", list: ["targets"], items: [target] })];
}
