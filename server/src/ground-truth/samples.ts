// A project's samples, by their id.

import { projectFiles } from "../core/identify";
import { rootOf } from "../core/projects";
import { readAs } from "../core/read";
import { cached, cachedInSteps, type Snapshot } from "../core/snapshot";
import { awaited } from "../base/steps";
import { addTo, sameItems } from "../base/groups";
import { spanOf } from "../syntax/region";
import type { GroundTruth } from "./sample";

const mostNamesakes = 5;

/** A few of the project's other samples with this one's id. Only their text up to the id is current. */
export function namesakesOf(snapshot: Snapshot, { file, sampleId }: GroundTruth): GroundTruth[] {
  if (sampleId === undefined) return [];
  const paths = pathsWithId(snapshot, [rootOf(snapshot, file.path), sampleId]);
  return paths
    .flatMap((path) => (path === file.path ? [] : (beginningAt(snapshot, path) ?? [])))
    .slice(0, mostNamesakes);
}

export function sampleAt(snapshot: Snapshot, path: string): GroundTruth | undefined {
  const sample = readAs(snapshot, "ground-truth", path);
  return sample?.format === "ground-truth" ? sample : undefined;
}

/** Apart from the sample, so that an edit elsewhere in it leaves the other samples alone. */
const idAt = cached((snapshot, path) => sampleAt(snapshot, path)?.sampleId);

/** Thousands of namesakes point at one sample, and an edit below its id leaves them alone. */
const beginningAt = cached(sampleAt, (a, b) => upToId(a) === upToId(b));

function upToId(sample: GroundTruth | undefined): string | undefined {
  return sample?.document.text.slice(0, spanOf(sample, ["sampleId"]).end);
}

/** Apart from the whole table, so that a change of one id leaves the samples with other ids alone. */
const pathsWithId = cached((snapshot, [root, id]: [string, string]) => {
  return (pathsById(snapshot, root).get(id) ?? []).slice(0, mostNamesakes + 1);
}, sameItems);

const samplesOf = cached<readonly string[]>(
  (snapshot, root) => projectFiles(snapshot, root, "ground-truth"),
  sameItems,
);

const pathsById = cachedInSteps<Map<string | undefined, string[]>>(function* (snapshot, root) {
  const groups = new Map<string | undefined, string[]>();
  for (const path of yield* awaited(() => samplesOf(snapshot, root))) {
    addTo(groups, yield* awaited(() => idAt(snapshot, path)), path);
    yield 0;
  }
  return groups;
});
