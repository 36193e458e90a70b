// Lets waivers, overrides, baseline entries and the scan's path follow the files that the editor renames.

import { editOf } from "../../core/actions";
import { filesUnder } from "../../core/discovery";
import { isInside, relativeTo, renamed, resolveFrom, type Renaming } from "../../core/paths";
import { configAt } from "../../core/projects";
import type { FileEdit, Refusal } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import type { Change } from "../../syntax/change";
import { groupBy } from "../../base/groups";
import type { Baseline } from "../files/baseline";
import { isFromDot, namesOf, parsePath, pathsMatch, suffixFloor } from "../files/paths";
import type { SelectorEntry, SelectorFile } from "../files/selector-file";
import { SuffixIndex } from "../files/suffix-index";
import { scannerProjects, type Project } from "../verdicts/project";
import { rekeying, repointing } from "./amend";
import { respelled } from "../findings/renamed-paths";
import { fingerprintAt, withPath } from "../files/former-fingerprints";

/** Works both before the files move and afterwards, since some editors report a rename only once it is done. */
export function editsForRenamings(snapshot: Snapshot, renamings: readonly Renaming[]): (FileEdit | Refusal)[] {
  return scannerProjects(snapshot).flatMap((project) => {
    const destinationOf = (before: string | undefined): string | undefined => {
      const renaming = before && renamings.find(({ from }) => isInside(from, before));
      const after = before && renaming && renamed(before, [renaming]);
      return after && isInside(project.root, after) ? after : undefined;
    };
    const move = { project, destinationOf, vacatedPathOf: vacatedPaths(project, renamings) };
    const entries = [project.waivers, project.policy, project.baseline].flatMap((owner) => {
      const hasMovedToo = (path: string): boolean =>
        renamings.some(({ from, to }) => isInside(from, path) || isInside(to, path));
      if (!owner || hasMovedToo(owner.file.path)) return [];
      const changes = owner.format === "baseline" ? rekeyed(owner, move) : repointed(owner, move);
      return changes.length > 0 ? editOf(owner, changes) : [];
    });
    return [...entries, ...rescoped(move)];
  });
}

interface MoveInProject {
  readonly project: Project;
  /** Undefined for a file that stays, or leaves the project. */
  readonly destinationOf: (file: string | undefined) => string | undefined;
  /** The local path that a written one named, if its file has moved already. */
  readonly vacatedPathOf: (written: string) => string | undefined;
}

function vacatedPaths({ local, evidence }: Project, renamings: readonly Renaming[]): MoveInProject["vacatedPathOf"] {
  const done = renamings.filter(({ from, isDone }) => isDone || !local.snapshot.kind(from));
  const vacated = new Set<string>();
  const index = new SuffixIndex<string>();
  for (const { from, to } of done)
    for (const file of local.has(to) ? [to] : filesUnder(local.snapshot, to)) {
      const path = from + file.slice(to.length);
      vacated.add(path);
      index.add(path, path);
    }
  return (written) => {
    if (vacated.size === 0) return undefined;
    const [longer, ...others] = isFromDot(written) ? [] : index.endingWith(written);
    const isOnly = others.length === 0 && local.endingWith(written).length === 0;
    return evidence.placesOf(written).find((path) => vacated.has(path)) ?? (isOnly ? longer : undefined);
  };
}

function rescoped({ project: { snapshot, root, settings }, destinationOf }: MoveInProject): (FileEdit | Refusal)[] {
  const config = configAt(snapshot, root);
  const { scanPath } = settings;
  if (!config || scanPath === undefined) return [];
  const before = resolveFrom(root, scanPath);
  const after = destinationOf(before);
  if (!after) return [];
  const value = respelled(scanPath.replace(/[\\/]$/, ""), before, after, root);
  return [editOf(config, [{ kind: "set", path: ["scanPath"], value }])];
}

/** A fingerprint can only be recomputed from a finding. An entry without one waits for the next scan and a repair. */
function rekeyed({ entries }: Baseline, { project, destinationOf, vacatedPathOf }: MoveInProject): Change[] {
  const { baselineMatch, evidence, root } = project;
  const beforeMove = entries.flatMap((entry) => {
    const [{ finding, where } = {}] = baselineMatch.findingsOf(entry);
    const before = where && (where.file ?? vacatedPathOf(where.path.text));
    const after = destinationOf(before);
    if (!finding || !where || !before || !after) return [];
    return { entry, reported: { finding: withPath(finding, respelled(where.path.text, before, after, root)) } };
  });
  const afterMove = [...groupBy(baselineMatch.unmatched, ({ artifactPath }) => artifactPath)].flatMap(([path, own]) => {
    const after = destinationOf(path && vacatedPathOf(path));
    const unpinned = evidence.findingsIn(after ?? "").filter(({ id }) => !baselineMatch.pins[id]);
    const byOldFingerprint = new Map(unpinned.map((each) => [fingerprintAt(each.finding, path), each]));
    return own.flatMap((entry) => {
      const reported = byOldFingerprint.get(entry.fingerprint ?? "");
      return reported ? { entry, reported } : [];
    });
  });
  // A file that once had the new name may have left its entries behind.
  const taken = new Set(beforeMove.map(({ reported }) => reported.finding.fingerprint));
  const leftBehind = baselineMatch.unmatched.filter(({ fingerprint = "" }) => taken.has(fingerprint));
  return rekeying([...beforeMove, ...afterMove], leftBehind);
}

function repointed(owner: SelectorFile, { project, destinationOf, vacatedPathOf }: MoveInProject): Change[] {
  const paths = new Map<SelectorEntry, string>();
  for (const entry of owner.entries) {
    const { artifactPath: written } = entry;
    const before = written && (vacatedPathOf(written) ?? project.coverage.onlyFileMeantBy(written));
    const after = destinationOf(before);
    const path = written && before && after && follow(written, before, after, project.root);
    if (path && path !== written) paths.set(entry, path);
  }
  return repointing(owner, paths);
}

function follow(written: string, before: string, after: string, root: string): string {
  const path = parsePath(written);
  const isSuffix =
    !path.absolute &&
    path.components[0] !== "." &&
    path.length >= suffixFloor &&
    before.endsWith(`/${path.components.join("/")}`);
  if (!isSuffix) return respelled(written, before, after, root);
  if (pathsMatch(path, parsePath(after))) return written;
  // The whole path from the root, so that the new one is never wider than the old.
  const fromRoot = relativeTo(root, after);
  return namesOf(fromRoot).length >= suffixFloor ? fromRoot : `./${fromRoot}`;
}
