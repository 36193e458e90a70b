// Reads ground truth into typed records. A field that the schema forbids is undefined, so that no rule builds on it.
import schema from "../../../schemas/ground-truth.schema.json";
import { validate, type Validated } from "../schema/validate";
import { addTo } from "../syntax/groups";
import { parseJson } from "../syntax/json";
import type { SourceFile } from "../syntax/source";
import { itemsOf, valueAt, type Path } from "../syntax/tree";
import type { Bucket, Decision, LatticeState, Tier, UncertaintyCode, VexStatus } from "./tables";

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
  readonly status?: VexStatus;
  readonly decision?: Decision;
}

export interface SymbolUse {
  readonly id: string;
  readonly at: Path;
  readonly role: "target" | "entry point" | "path" | "gate decision";
}

export interface GroundTruth extends Validated {
  readonly format: "ground-truth";
  readonly file: SourceFile;
  readonly sampleId?: string;
  readonly targets: readonly Target[];
  readonly targetsById: ReadonlyMap<string, readonly Target[]>;
  readonly entryPoints: readonly EntryPoint[];
  /** Undefined unless every one is known; a symbol can then not be called undeclared. */
  readonly targetIds?: ReadonlySet<string>;
  readonly entryPointIds?: ReadonlySet<string>;
  readonly gateDecisions: readonly GateDecision[];
  readonly tier?: Tier;
  readonly uncertainties?: readonly { readonly code?: UncertaintyCode; readonly entropy?: number }[];
  readonly symbolUses: readonly SymbolUse[];
}

export function readGroundTruth(file: SourceFile): GroundTruth {
  const validated = validate(parseJson(file.text.slice(0)), schema);
  const faulty = new Set(validated.violations.map(({ path }) => path.join("/")));
  const faultyKeys = new Set(validated.violations.map(({ path }) => path.at(-1)));
  // The schema vouches for the type of whatever it did not fault.
  const get = <T>(at: Path, ...steps: Path): T | undefined =>
    faultyKeys.has(steps.at(-1) ?? at.at(-1)) && faulty.has(at.concat(steps).join("/"))
      ? undefined
      : (valueAt(valueAt(validated.value, at), steps) as T | undefined);
  const each = (...list: Path): Path[] => itemsOf(get(list)).map((_, index) => [...list, index]);

  const targets = each("targets").map((at): Target => {
    const path = get<unknown[] | null>(at, "expected", "path");
    return {
      at,
      symbolId: get(at, "symbolId"),
      display: get(at, "display"),
      purl: get(at, "purl"),
      state: get(at, "expected", "latticeState"),
      bucket: get(at, "expected", "bucket"),
      reachable: get(at, "expected", "reachable"),
      pathLength: get(at, "expected", "pathLength"),
      path: path?.every((node) => typeof node === "string") ? path : undefined,
    };
  });
  const entryPoints = each("entryPoints").map((at): EntryPoint => ({
    at,
    symbolId: get(at, "symbolId"),
    display: get(at, "display"),
    phase: get(at, "phase"),
  }));
  const gateDecisions = each("expectedGateDecisions").map((at): GateDecision => ({
    at,
    vulnId: get(at, "vulnId"),
    targetSymbol: get(at, "targetSymbol"),
    status: get(at, "requestedStatus"),
    decision: get(at, "expectedDecision"),
  }));
  const states = ["expectedUncertainty", "states"];
  const use = (role: SymbolUse["role"], at: Path): SymbolUse[] => {
    const id = valueAt(validated.value, at);
    return typeof id === "string" && id !== "" ? [{ id, at, role }] : [];
  };
  return {
    ...validated,
    format: "ground-truth",
    lenient: true,
    file,
    sampleId: get(["sampleId"]),
    targets,
    targetsById: groupById(targets),
    entryPoints,
    targetIds: get(["targets"]) ? allIds(targets) : undefined,
    entryPointIds: get(["entryPoints"]) ? allIds(entryPoints) : undefined,
    gateDecisions,
    tier: get(["expectedUncertainty", "aggregateTier"]),
    uncertainties: get(states)
      ? each(...states).map((at) => ({ code: get(at, "code"), entropy: get(at, "entropy") }))
      : undefined,
    symbolUses: [
      ...targets.flatMap(({ at }) => use("target", [...at, "symbolId"])),
      ...entryPoints.flatMap(({ at }) => use("entry point", [...at, "symbolId"])),
      ...targets.flatMap(({ at }) => each(...at, "expected", "path").flatMap((node) => use("path", node))),
      ...gateDecisions.flatMap(({ at }) => use("gate decision", [...at, "targetSymbol"])),
    ],
  };
}

function allIds(declarations: readonly { symbolId?: string }[]): Set<string> | undefined {
  const ids = declarations.map(({ symbolId }) => symbolId);
  return ids.every((id) => id !== undefined) ? new Set(ids) : undefined;
}

function groupById(targets: readonly Target[]): Map<string, Target[]> {
  const groups = new Map<string, Target[]>();
  for (const target of targets) if (target.symbolId !== undefined) addTo(groups, target.symbolId, target);
  return groups;
}
