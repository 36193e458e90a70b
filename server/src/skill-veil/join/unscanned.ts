// The targets that no report covers: the scanner failed on them, skipped them, or was never pointed at them.

import { folderOf, foldersUpTo, isInside } from "../../core/paths";
import { isExcludedBy } from "../../core/projects";
import { cached } from "../../core/snapshot";
import { sameItems } from "../../syntax/groups";
import { projectAt, scannerProjects } from "./project";
import { isEntryFile, sweptWith, targetsUnder } from "./targets";

export const unscannedAt = cached<readonly string[]>((snapshot, root) => {
  const project = projectAt(snapshot, root);
  const real = (path: string): string => snapshot.hostAt(path).realPath(path);
  const realRoot = real(root);
  const targets = targetsUnder(snapshot, root);
  // A project within this one may answer for its own files, unless the reports were named for the whole.
  const isAlone = snapshot.overridesOf(root)?.reports !== undefined;
  const inner = isAlone
    ? []
    : scannerProjects(snapshot).filter((each) => each !== project && isInside(root, each.root));
  const scanned = new Set([project, ...inner].flatMap(({ evidence }) => evidence.scans.map(({ file }) => file)));
  const leadsToScanned = (path: string): boolean => {
    const file = isInside(realRoot, real(path)) ? root + real(path).slice(realRoot.length) : path;
    return file !== path && (scanned.has(file) || project.coverage.covers(file));
  };
  // A manifest matters where there is something for an agent to load.
  const entries = targets.filter((path) => isEntryFile(path.slice(root.length)));
  const withEntry = new Set(entries.map(folderOf));
  const wanted = targets.filter((path) =>
    [...foldersUpTo(folderOf(path), root)].some((folder) => withEntry.has(folder)),
  );
  const linkedScripts = entries
    .flatMap((entry) => (scanned.has(entry) ? linksSweptWith(snapshot, entry) : []))
    .filter((path) => !isExcludedBy(snapshot, root, path));
  return [...new Set([...wanted, ...linkedScripts])]
    .filter((path) => !scanned.has(path) && !leadsToScanned(path))
    .sort();
}, sameItems);

const linksSweptWith = cached<readonly string[]>(
  (snapshot, entry) => sweptWith(snapshot, entry).flatMap(({ path, isLink }) => (isLink ? path : [])),
  sameItems,
);
