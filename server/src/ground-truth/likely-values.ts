// What a missing or invalid field probably holds, going by the rest of the sample.

import schema from "../../../schemas/ground-truth.schema.json";
import { folderOf } from "../core/paths";
import type { Snapshot } from "../core/snapshot";
import type { Value } from "../syntax/spelling";
import type { Path } from "../syntax/tree";
import { gateOutcome } from "./gates";
import { manifestOf } from "./manifest";
import { fieldOf, type GroundTruth, type Target } from "./sample";
import { defaultConfidence, worstTier } from "./tables";
import { bucketRuling, witnessesOf } from "./verdict";

/** A verdict that claims nothing. */
export const unknownVerdict = {
  latticeState: "U",
  bucket: "unknown",
  reachable: false,
  confidence: defaultConfidence(false),
};

export function likelyValueAt(sample: GroundTruth, snapshot: Snapshot, path: Path): Value | undefined {
  const target = sample.targets[Number(path[1])];
  if (path.length === 1) return templateFor(sample, snapshot)[String(path[0])];
  if (path[0] === "targets" && path.length === 4 && target) return verdictFor(sample, target)[String(path[3])];
  const gate = sample.gateDecisions[Number(path[1])];
  const starts = sample.targets.flatMap((each) => each.path?.[0] ?? []);
  return {
    "targets/#/expected": unknownVerdict,
    "targets/#/symbolId": target?.path?.at(-1),
    "entryPoints/#/symbolId": starts.find((id) => sample.entryPoints.every(({ symbolId }) => symbolId !== id)),
    "entryPoints/#/phase": "runtime",
    "expectedUncertainty/aggregateTier": worstTier(sample.uncertainties ?? [])?.tier,
    "expectedUncertainty/states/#/entropy": 0.5,
    "expectedGateDecisions/#/targetSymbol": sample.targets.length === 1 ? sample.targets[0]?.symbolId : undefined,
    "expectedGateDecisions/#/expectedDecision": gate && gateOutcome(sample, gate).verdicts[0]?.decision,
  }[fieldOf(path)];
}

/** The manifest's, or else it follows the folders: <language>/<name>/ground-truth.json. */
export function likelySampleId(snapshot: Snapshot, path: string): string {
  const given = manifestOf(snapshot, path)?.sampleId ?? "";
  if (isSampleId(given)) return given;
  const [language, name] = folderOf(path).toLowerCase().split("/").slice(-2);
  return `sample:${language?.replace(/[^a-z]/g, "") || "java"}:${name?.replace(/[^a-z0-9]+/g, "-") || "name"}:001`;
}

export function isSampleId(id: string): boolean {
  return new RegExp(schema.properties.sampleId.pattern).test(id);
}

export function templateFor(sample: GroundTruth, snapshot: Snapshot): Record<string, Value> {
  return {
    schema: schema.properties.schema.const,
    sampleId: likelySampleId(snapshot, sample.file.path),
    generatedAt: new Date(snapshot.now).toISOString().replace(/\.\d+/, ""),
    generator: { name: "manual-annotation", version: "1.0.0" },
    targets: [],
    entryPoints: [],
  };
}

/** The fields of `expected` that agree with those which the target has. */
function verdictFor({ entryPointIds }: GroundTruth, target: Target): Record<string, Value> {
  const said = target.reachable ?? witnessesOf(target)[0]?.reachable;
  const reachable = said ?? false;
  const isUnknown = said === undefined || (!reachable && target.bucket === "unknown");
  const state = target.state ?? (isUnknown ? "U" : !reachable ? "SU" : target.bucket === "runtime" ? "CR" : "SR");
  const ruled = bucketRuling({ ...target, state, reachable }, entryPointIds)?.bucket;
  return {
    latticeState: state,
    bucket: ruled ?? "unknown",
    reachable,
    confidence: defaultConfidence(reachable),
  };
}
