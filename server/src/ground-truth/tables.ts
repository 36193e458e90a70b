// StellaOps' tables for states, uncertainty tiers and gates.

export type LatticeState = "U" | "SR" | "SU" | "RO" | "RU" | "CR" | "CU" | "X";
export type Bucket = "unknown" | "direct" | "runtime" | "unreachable" | "entrypoint";
type UncertaintyCode = "U1" | "U2" | "U3" | "U4";
export type Tier = "T1" | "T2" | "T3" | "T4";
export type VexStatus = "affected" | "not_affected" | "under_investigation" | "fixed";
export type Decision = "allow" | "warn" | "block";

/** U, RU and X say nothing certain. */
export const reachabilityOf: Partial<Record<LatticeState, boolean>> = {
  SR: true,
  RO: true,
  CR: true,
  SU: false,
  CU: false,
};

/** The states that rest on a call graph, which can therefore contradict them. */
export const staticStates: readonly LatticeState[] = ["SR", "SU", "CR", "CU"];

export function statesThatAre(reachable: boolean): LatticeState[] {
  return (Object.keys(reachabilityOf) as LatticeState[]).filter((state) => reachabilityOf[state] === reachable);
}

export function defaultConfidence(reachable: boolean): number {
  return reachable ? 0.75 : 0.25;
}

export interface Uncertainty {
  readonly code?: UncertaintyCode;
  readonly entropy?: number;
}

/** The most severe tier, and which state has it: -1 where there is none. Undefined while a state is incomplete. */
export function worstTier(states: readonly Uncertainty[]): { tier: Tier; index: number } | undefined {
  const tiers = states.map(({ code, entropy }) => (code && entropy !== undefined ? tierOf(code, entropy) : undefined));
  const tier = tiers.toSorted()[0] ?? "T4";
  return tiers.includes(undefined) ? undefined : { tier, index: tiers.indexOf(tier) };
}

function tierOf(code: UncertaintyCode, entropy: number): Tier {
  switch (code) {
    case "U1":
      return entropy >= 0.7 ? "T1" : entropy >= 0.4 ? "T2" : "T3";
    case "U2":
      return entropy >= 0.5 ? "T2" : "T3";
    case "U3":
      return entropy >= 0.6 ? "T3" : "T4";
    case "U4":
      return "T1";
  }
}

export function latticeGate(status: VexStatus, state: LatticeState): Decision {
  if (status === "not_affected") return state === "CU" ? "allow" : state === "SU" || state === "RU" ? "warn" : "block";
  return status === "affected" && !reachabilityOf[state] ? "warn" : "allow";
}

export function tierGate(status: VexStatus, tier: Tier): Decision {
  if (status === "not_affected") return tier === "T1" ? "block" : tier === "T2" ? "warn" : "allow";
  return status === "affected" && tier === "T1" ? "warn" : "allow";
}

const byStrictness: readonly Decision[] = ["allow", "warn", "block"];

export function strictnessOf(decision: Decision): number {
  return byStrictness.indexOf(decision);
}
