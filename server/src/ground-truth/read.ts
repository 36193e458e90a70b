// Reads ground truth into typed records. A field that the schema forbids is undefined, so that no rule builds on it.

import schema from "../../../schemas/ground-truth.schema.json";
import type { Snapshot } from "../core/snapshot";
import { validate, type Violation } from "../schema/validate";
import { addTo } from "../base/groups";
import { parseJson } from "../syntax/json";
import type { SourceFile } from "../syntax/source";
import { itemsOf, recordOf, valueAt, type Path } from "../syntax/tree";
import { likelyValueAt } from "./likely-values";
import type { EntryPoint, GateDecision, GroundTruth, SymbolUse, Target } from "./sample";
import type { LatticeState, Tier, Uncertainty } from "./tables";

/** What the schema allows, with any part absent. */
interface Sound {
  readonly sampleId?: string;
  readonly targets?: (SoundTarget | undefined)[];
  readonly entryPoints?: (Omit<EntryPoint, "at"> | undefined)[];
  readonly expectedUncertainty?: { aggregateTier?: Tier; states?: (Uncertainty | undefined)[] };
  readonly expectedGateDecisions?: (Omit<GateDecision, "at"> | undefined)[];
}
type SoundTarget = Pick<Target, "symbolId" | "display" | "purl" | "reasoning" | "differsFromGraph"> & {
  expected?: Pick<Target, "bucket" | "reachable" | "pathLength"> & {
    latticeState?: LatticeState;
    path?: (string | undefined)[] | null;
  };
};

export function readGroundTruth(file: SourceFile, snapshot: Snapshot): GroundTruth {
  const parsed = parseJson(file.text.slice(0));
  // A blank file is one that is about to be written, and has a rule of its own.
  const isBlank = !/\S/.test(parsed.text);
  const validated = validate(isBlank ? { ...parsed, faults: [] } : parsed, schema);
  const sound: Sound = soundPart(validated.value, validated.violations);
  const targets = (sound.targets ?? []).map(targetOf);
  const entryPoints = (sound.entryPoints ?? []).map((each, index) => ({ ...each, at: ["entryPoints", index] }));
  const gates = sound.expectedGateDecisions ?? [];
  const gateDecisions = gates.map((each, index) => ({ ...each, at: ["expectedGateDecisions", index] }));
  const targetsById = new Map<string, Target[]>();
  for (const target of targets) if (target.symbolId !== undefined) addTo(targetsById, target.symbolId, target);
  const sample: GroundTruth = {
    ...validated,
    format: "ground-truth",
    lenient: true,
    likelyValueAt: (path) => likelyValueAt(sample, snapshot, path),
    file,
    isBlank,
    sampleId: sound.sampleId,
    targets,
    targetsById,
    entryPoints,
    targetIds: sound.targets && allIds(targets),
    entryPointIds: sound.entryPoints && allIds(entryPoints),
    gateDecisions,
    tier: sound.expectedUncertainty?.aggregateTier,
    uncertainties: sound.expectedUncertainty?.states?.map((state) => state ?? {}),
    symbolUses: usesIn(validated.value),
    displays: displaysOf([...entryPoints, ...targets.toReversed()]),
  };
  return sample;
}

/** Without the values that the schema faults. */
function soundPart(value: unknown, violations: readonly Violation[]): object {
  const faulted = violations.filter(({ path, part }) => !part && path.length > 0);
  const sound = recordOf(faulted.length > 0 ? structuredClone(value) : value);
  for (const { path } of faulted) {
    const holder = valueAt(sound, path.slice(0, -1));
    if (holder) Object.assign(holder, { [String(path.at(-1))]: undefined });
  }
  return sound;
}

/** Each field is named, because a spread would double the time of a keystroke. */
function targetOf(target: SoundTarget = {}, index: number): Target {
  const { symbolId, display, purl, reasoning, differsFromGraph } = target;
  const { latticeState: state, bucket, reachable, pathLength, path: steps } = target.expected ?? {};
  const [at, path] = [["targets", index], steps?.every((step) => step !== undefined) ? steps : undefined];
  return { symbolId, display, purl, reasoning, differsFromGraph, at, state, bucket, reachable, pathLength, path };
}

/** A malformed id is a symbol too, so that it can be renamed. */
function usesIn(value: unknown): SymbolUse[] {
  const uses: SymbolUse[] = [];
  const use = (role: SymbolUse["role"], list: Path, key?: string): void =>
    itemsOf(valueAt(value, list)).forEach((item, index) => {
      const id = key === undefined ? item : recordOf(item)[key];
      const at = key === undefined ? [...list, index] : [...list, index, key];
      if (typeof id === "string" && id !== "") uses.push({ id, at, role });
    });
  use("target", ["targets"], "symbolId");
  use("entry point", ["entryPoints"], "symbolId");
  itemsOf(recordOf(value).targets).forEach((_, index) => use("path", ["targets", index, "expected", "path"]));
  use("gate decision", ["expectedGateDecisions"], "targetSymbol");
  return uses;
}

function displaysOf(declarations: readonly (Target | EntryPoint)[]): Map<string, string> {
  const displays = new Map<string, string>();
  for (const { symbolId, display } of declarations) if (symbolId && display) displays.set(symbolId, display);
  return displays;
}

function allIds(declarations: readonly { symbolId?: string }[]): Set<string> | undefined {
  const ids = declarations.map(({ symbolId }) => symbolId);
  return ids.every((id) => id !== undefined) ? new Set(ids) : undefined;
}
