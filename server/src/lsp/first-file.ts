// Lets an editor client tell whether starting the server, or offering a scan, is worth it.

import { createOneOffSnapshot, formats } from "../analysis";
import { filesUnder, isDiscovered } from "../core/discovery";
import { formatAt } from "../core/identify";
import { isExcluded } from "../core/projects";
import { dataFileName, recognize } from "../core/recognize";
import type { Snapshot } from "../core/snapshot";
import { awaited, type Steps } from "../base/steps";
import type { Text } from "../syntax/text";
import { nodeHost } from "../host/node";
import { localPath } from "../host/paths";
import { findProgram } from "../host/programs";
import { inSlices } from "../host/slices";

export function textIsOurs(path: string, text: Text): boolean {
  return recognize(formats, localPath(path), text) !== undefined;
}

/** Looks at a file or folder of a workspace folder, and stops at the first file of ours. */
export function holdsOurs(root: string, within: string, proceed: () => boolean): Promise<boolean> {
  return inSlices(search(createOneOffSnapshot(nodeHost, [localPath(root)]), localPath(within), proceed));
}

/** Whether one of the files belongs to the workspace folder's own: neither git nor plumbline.json leaves it out. */
export function anyIsProjectFile(root: string, files: readonly string[]): Promise<boolean> {
  const snapshot = createOneOffSnapshot(nodeHost, [localPath(root)]);
  const isOwn = (path: string): boolean => isDiscovered(snapshot, path) && !isExcluded(snapshot, path);
  return inSlices(awaited(() => files.map(localPath).some(isOwn)));
}

/** Looks for the program, and does not run it. */
export function scannerIsInstalled(program: string, root: string): boolean {
  return findProgram(program, localPath(root)) !== undefined;
}

function* search(snapshot: Snapshot, path: string, proceed: () => boolean): Steps<boolean> {
  const isFolder = snapshot.kind(path) === "folder";
  if (!isDiscovered(snapshot, path, isFolder)) return false;
  const files = isFolder ? yield* awaited(() => (proceed() ? filesUnder(snapshot, path) : [])) : [path];
  for (const file of [...files.filter((each) => dataFileName.test(each)), ...files]) {
    if (!proceed()) break;
    if (yield* awaited(() => formatAt(snapshot, file))) return true;
    yield 0;
  }
  return false;
}
