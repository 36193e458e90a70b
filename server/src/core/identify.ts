// Says which format the file at a path has, and finds the files of ours below a folder.

import { isDeepStrictEqual } from "node:util";
import { foldersUnder, listingOf } from "./discovery";
import { formatNamed, type Format, type FormatName, type Subject } from "./format";
import { isFailure, type Failure } from "./host";
import { filesNamedAt, isExcluded, rootOf } from "./projects";
import { readAs } from "./read";
import { dataFileName, recognize } from "./recognize";
import { cached, cachedInSteps, type Snapshot } from "./snapshot";
import { awaited } from "../base/steps";

export interface Found {
  readonly files: readonly { readonly path: string; readonly format: FormatName }[];
  readonly blindSpots: readonly BlindSpot[];
}

/** A folder or data file that could not be opened, so that nobody knows what it holds. */
export interface BlindSpot extends Failure {
  readonly path: string;
  readonly isFolder: boolean;
}

export function formatAt(snapshot: Snapshot, path: string): Format | undefined {
  const identity = identityAt(snapshot, path);
  return identity && "name" in identity ? identity : undefined;
}

/** Undefined for a file that is not ours. */
export function subjectAt(snapshot: Snapshot, path: string): Subject | undefined {
  const format = formatAt(snapshot, path);
  return format && readAs(snapshot, format.name, path);
}

/**
 * The files of ours below a folder, sorted by path. Ignored and excluded files are left out, even while they are open.
 */
export const foundUnder = cachedInSteps(function* (snapshot, top) {
  const parts: Found[] = [];
  for (const folder of yield* awaited(() => foldersUnder(snapshot, top))) {
    parts.push(yield* awaited(() => foundIn(snapshot, folder)));
    yield 0;
  }
  const files = parts.flatMap((part) => part.files).sort((a, b) => (a.path < b.path ? -1 : 1));
  return { files, blindSpots: parts.flatMap((part) => part.blindSpots) };
}, isDeepStrictEqual);

/** A project's own files of one format, without those of the projects within it. */
export function projectFiles(snapshot: Snapshot, root: string, name: FormatName): string[] {
  const own = foundUnder(snapshot, root).files.filter(({ format }) => format === name);
  return own.map(({ path }) => path).filter((path) => rootOf(snapshot, path) === root);
}

export function blindSpotAt(snapshot: Snapshot, folder: string): BlindSpot | undefined {
  const { failure } = listingOf(snapshot, folder);
  return failure && !isExcluded(snapshot, `${folder}/any`) ? { path: folder, isFolder: true, failure } : undefined;
}

const foundIn = cachedInSteps<Found>(function* (snapshot, folder) {
  const spot = blindSpotAt(snapshot, folder);
  const found = { files: [] as Found["files"][number][], blindSpots: spot ? [spot] : [] };
  for (const path of listingOf(snapshot, folder).files) {
    const identity = isExcluded(snapshot, path) ? undefined : identityAt(snapshot, path);
    if (identity && "name" in identity) found.files.push({ path, format: identity.name });
    else if (identity && dataFileName.test(path)) found.blindSpots.push({ path, isFolder: false, ...identity });
    yield 0;
  }
  return found;
}, isDeepStrictEqual);

const identityAt = cached<Format | Failure | undefined>((snapshot, path, previous) => {
  const host = snapshot.hostAt(path);
  const text = snapshot.buffer(path)?.text ?? host.peek(path);
  const failure = isFailure(text) ? text : undefined;
  if (failure && (host.stat(path)?.kind ?? "folder") === "folder") return undefined;
  const named = path.endsWith("/plumbline.json") ? undefined : filesNamedAt(snapshot, rootOf(snapshot, path)).get(path);
  const earlier = previous && "name" in previous ? previous : undefined;
  return (
    formatNamed(snapshot, named) ?? recognize(snapshot.formats, path, isFailure(text) ? "" : text, earlier) ?? failure
  );
});
