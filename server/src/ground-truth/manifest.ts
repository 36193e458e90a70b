// The manifest beside a sample.

import { childOf, folderOf } from "../core/paths";
import { cached, type Snapshot } from "../core/snapshot";
import { parseValidJson } from "../syntax/json";
import type { Region } from "../syntax/region";
import { recordOf, stringOf } from "../syntax/tree";
import type { GroundTruth, Target } from "./sample";

export interface SampleManifest extends Region {
  readonly sampleId?: string;
  readonly category?: string;
}

/** What a target must be to bear each category out. */
const categories = new Map<string, { readonly what: string; fits(target: Target): boolean }>([
  ["positive", { what: "reachable", fits: ({ reachable }) => reachable === true }],
  [
    "negative",
    { what: "unreachable", fits: ({ reachable, state }) => reachable === false && state !== "U" && state !== "X" },
  ],
  ["contested", { what: "contested (X)", fits: ({ state }) => state === "X" }],
]);

export function manifestOf(snapshot: Snapshot, samplePath: string): SampleManifest | undefined {
  return manifestAt(snapshot, childOf(folderOf(samplePath), "manifest.json"));
}

/** What no target is, although the manifest's category promises one. A target that is half written may yet be it. */
export function unmetPromise(
  { targets, targetIds }: GroundTruth,
  { category = "" }: SampleManifest,
): string | undefined {
  const promise = categories.get(category);
  const couldFit = (target: Target): boolean =>
    target.reachable === undefined || !target.state || promise?.fits(target) === true;
  return targetIds && !targets.some(couldFit) ? promise?.what : undefined;
}

const manifestAt = cached((snapshot, path): SampleManifest | undefined => {
  const file = snapshot.read(path);
  const document = file && parseValidJson(file.text.slice(0));
  const { sampleId, category } = recordOf(document?.value);
  return document && { file, document, sampleId: stringOf(sampleId), category: stringOf(category) };
});
