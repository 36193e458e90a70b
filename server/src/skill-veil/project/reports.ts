// Which reports a project uses: those that are named, or else all that are found.

import { listingOf } from "../../core/discovery";
import { isFailure } from "../../core/host";
import { formatAt, foundUnder, projectFiles } from "../../core/identify";
import { childOf, folderOf, nameOf, resolveFrom } from "../../core/paths";
import { isExcluded, rootOf, settingsAt } from "../../core/projects";
import { cached, type Snapshot } from "../../core/snapshot";
import { sameItems } from "../../base/groups";

/** Where Scan keeps its one report. */
export const keptReport = ".skill-veil/scan/report.json";
/** A partial scan's report counts only for the command that made it. */
export const partialReport = ".skill-veil/scan/partial.json";

export const reportPathsAt = cached<readonly string[]>((snapshot, root) => {
  const named = settingsAt(snapshot, root).reports?.map((written) => resolveFrom(root, written));
  // CI scripts keep the base branch's scan under this name.
  const counts = (path: string): boolean => nameOf(path) !== "previous.json" && !path.endsWith(partialReport);
  return named ?? projectFiles(snapshot, root, "report").filter(counts);
}, sameItems);

/**
 * JSON files that may be reports: those that cannot be read, and those in a folder of reports that are empty or cut off
 * at their first key, as a failed scan leaves them.
 */
export const doubtfulReportsAt = cached<readonly string[]>((snapshot, root) => {
  if (settingsAt(snapshot, root).reports) return [];
  const usual = [".skill-veil", "artifacts"].map((name) => childOf(root, name));
  const begun = [...new Set([...usual, ...reportPathsAt(snapshot, root).map(folderOf)])]
    .flatMap((folder) => listingOf(snapshot, folder).files)
    .filter((path) => path.endsWith(".json") && !formatAt(snapshot, path) && hasBarelyBegun(snapshot, path));
  const unreadable = foundUnder(snapshot, root).blindSpots.flatMap(({ path, isFolder }) => (isFolder ? [] : path));
  return [...begun, ...unreadable].filter(
    (path) =>
      path.endsWith(".json") &&
      nameOf(path) !== "previous.json" &&
      !path.endsWith(partialReport) &&
      rootOf(snapshot, path) === root &&
      !isExcluded(snapshot, path),
  );
}, sameItems);

function hasBarelyBegun(snapshot: Snapshot, path: string): boolean {
  const text = snapshot.hostAt(path).peek(path);
  return !isFailure(text) && /^\s*(\[\s*(\{\s*("\w*)?)?)?$/.test(text.slice(0, 100));
}
