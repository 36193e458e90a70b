// A project's samples, by their id.

import { isDeepStrictEqual } from "node:util";
import { projectFiles } from "../core/identify";
import { rootOf } from "../core/projects";
import { readAs } from "../core/read";
import { cached, cachedInSteps, type Snapshot } from "../core/snapshot";
import { awaited } from "../core/steps";
import { addTo } from "../syntax/groups";
import type { GroundTruth } from "./sample";

/** A few of the project's other samples with this one's id. */
export function namesakesOf(snapshot: Snapshot, { file, sampleId }: GroundTruth): GroundTruth[] {
  if (sampleId === undefined) return [];
  const paths = pathsById(snapshot, rootOf(snapshot, file.path)).get(sampleId) ?? [];
  return paths.slice(0, 6).flatMap((path) => (path === file.path ? [] : (sampleAt(snapshot, path) ?? [])));
}

export function sampleAt(snapshot: Snapshot, path: string): GroundTruth | undefined {
  const sample = readAs(snapshot, "ground-truth", path);
  return sample?.format === "ground-truth" ? sample : undefined;
}

/** Apart from the sample, so that an edit elsewhere in it leaves the other samples alone. */
const idAt = cached((snapshot, path) => sampleAt(snapshot, path)?.sampleId);

const pathsById = cachedInSteps<Map<string | undefined, string[]>>(function* (snapshot, root) {
  const groups = new Map<string | undefined, string[]>();
  for (const path of yield* awaited(() => projectFiles(snapshot, root, "ground-truth"))) {
    addTo(groups, idAt(snapshot, path), path);
    yield 0;
  }
  return groups;
}, isDeepStrictEqual);
