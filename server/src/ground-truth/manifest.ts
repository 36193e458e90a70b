// The manifest beside a sample.

import { actionOf } from "../core/actions";
import { setTo } from "../core/fixes";
import { childOf, folderOf } from "../core/paths";
import type { Action } from "../core/results";
import { cached, type Snapshot } from "../core/snapshot";
import { parseValidJson } from "../syntax/json";
import { quote } from "../base/quote";
import { spanOf, type Region } from "../syntax/region";
import { touches, type Span } from "../syntax/text";
import { parses, recordOf, stringOf } from "../syntax/tree";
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

/** Changes the manifest, so it cannot be a fix of the sample's own diagnostic. */
export function manifestActions(sample: GroundTruth, snapshot: Snapshot, span: Span): Action[] {
  const manifest = manifestOf(snapshot, sample.file.path);
  if (!manifest || !parses(sample.document) || !touches(spanOf(sample, ["sampleId"]), span)) return [];
  const change = (key: string, value: string): Action =>
    actionOf(manifest, setTo(`Change the manifest's ${key} to ${quote(value)}`, [key], value));
  const { sampleId } = sample;
  const fitting = [...categories].filter(([, category]) => sample.targets.some((target) => category.fits(target)));
  return [
    ...(sampleId && (manifest.sampleId ?? sampleId) !== sampleId ? [change("sampleId", sampleId)] : []),
    ...(unmetPromise(sample, manifest) ? fitting.map(([name]) => change("category", name)) : []),
  ];
}

const manifestAt = cached((snapshot, path): SampleManifest | undefined => {
  const file = snapshot.read(path);
  const document = file && parseValidJson(file.text.slice(0));
  const { sampleId, category } = recordOf(document?.value);
  return document && { file, document, sampleId: stringOf(sampleId), category: stringOf(category) };
});
