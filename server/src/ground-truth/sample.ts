// A sample as typed records.

import type { Validated } from "../schema/validate";
import type { SourceFile } from "../syntax/source";
import type { Path } from "../syntax/tree";
import type { Bucket, Decision, LatticeState, Tier, Uncertainty, VexStatus } from "./tables";

export interface Target {
  readonly at: Path;
  readonly symbolId?: string;
  readonly display?: string;
  readonly purl?: string;
  readonly state?: LatticeState;
  readonly bucket?: Bucket;
  readonly reachable?: boolean;
  readonly pathLength?: number | null;
  readonly path?: readonly string[];
  readonly reasoning?: string;
  /** Why the author stands by the target, whatever the graph says. */
  readonly differsFromGraph?: string;
}

export interface EntryPoint {
  readonly at: Path;
  readonly symbolId?: string;
  readonly display?: string;
  readonly phase?: string;
}

export interface GateDecision {
  readonly at: Path;
  readonly vulnId?: string;
  readonly targetSymbol?: string;
  readonly requestedStatus?: VexStatus;
  readonly expectedDecision?: Decision;
}

export interface SymbolUse {
  readonly id: string;
  readonly at: Path;
  readonly role: "target" | "entry point" | "path" | "gate decision";
}

export interface GroundTruth extends Validated {
  readonly format: "ground-truth";
  readonly file: SourceFile;
  readonly isBlank: boolean;
  readonly sampleId?: string;
  readonly targets: readonly Target[];
  readonly targetsById: ReadonlyMap<string, readonly Target[]>;
  readonly entryPoints: readonly EntryPoint[];
  /** Undefined unless every one is known; a symbol can then not be called undeclared. */
  readonly targetIds?: ReadonlySet<string>;
  readonly entryPointIds?: ReadonlySet<string>;
  readonly gateDecisions: readonly GateDecision[];
  readonly tier?: Tier;
  readonly uncertainties?: readonly Uncertainty[];
  /** Declarations first. */
  readonly symbolUses: readonly SymbolUse[];
  /** The display names that targets and entry points have, by id. */
  readonly displays: ReadonlyMap<string, string>;
}

export function expected({ at }: Target, ...steps: Path): Path {
  return [...at, "expected", ...steps];
}

export function hasRuntimeEvidence({ state = "U", bucket }: Target): boolean {
  return !["U", "SR", "SU"].includes(state) || bucket === "runtime";
}

export function languageOf({ sampleId }: GroundTruth): string {
  return sampleId?.split(":")[1] ?? "unknown";
}

/** A path with "#" for each index, such as "targets/#/symbolId". */
export function fieldOf(path: Path): string {
  return path.map((step) => (typeof step === "number" ? "#" : step)).join("/");
}
