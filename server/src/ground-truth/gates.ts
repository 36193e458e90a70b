// What the gate tables give for one decision of a sample.

import type { GateDecision, GroundTruth, Target } from "./sample";
import { latticeGate, strictnessOf, tierGate, type Decision } from "./tables";
import { dissentersOf } from "./verdict";

interface GateVerdict {
  readonly gate: "lattice" | "tier";
  readonly input: string;
  readonly decision: Decision;
}

export interface GateOutcome {
  readonly target?: Target;
  /** Of the gates whose input is known, the strictest first. */
  readonly verdicts: readonly GateVerdict[];
}

export function gateOutcome({ targetsById, tier }: GroundTruth, gate: GateDecision): GateOutcome {
  const { targetSymbol, requestedStatus: status } = gate;
  const [target, repeat] = targetsById.get(targetSymbol ?? "") ?? [];
  // A state that the target's own verdict disputes is no ground for a second complaint.
  const trusted = target && !repeat && !dissentersOf(target).some(({ field }) => field === "latticeState");
  const state = trusted && target.state;
  const verdicts: GateVerdict[] = [];
  if (status && state) verdicts.push({ gate: "lattice", input: state, decision: latticeGate(status, state) });
  if (status && tier) verdicts.push({ gate: "tier", input: tier, decision: tierGate(status, tier) });
  return { target, verdicts: verdicts.sort((a, b) => strictnessOf(b.decision) - strictnessOf(a.decision)) };
}
