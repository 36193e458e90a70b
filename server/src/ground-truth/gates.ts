// What the gate tables give for one decision of a sample.

import type { GateDecision, GroundTruth, Target } from "./sample";
import { gateVerdicts, type GateVerdict } from "./tables";
import { dissentersOf } from "./verdict";

export interface GateOutcome {
  readonly target?: Target;
  /** Strictest first. */
  readonly verdicts: readonly GateVerdict[];
}

export function gateOutcome({ targetsById, tier }: GroundTruth, gate: GateDecision): GateOutcome {
  const { targetSymbol, requestedStatus: status } = gate;
  const [target, repeat] = targetsById.get(targetSymbol ?? "") ?? [];
  // A state that the target's own verdict disputes is no ground for a second complaint.
  const trusted = target && !repeat && !dissentersOf(target).some(({ field }) => field === "latticeState");
  return { target, verdicts: status ? gateVerdicts(status, trusted ? target.state : undefined, tier) : [] };
}
