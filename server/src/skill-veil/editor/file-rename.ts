// Lets waivers and overrides follow a renamed file. A baseline entry cannot: its fingerprint holds the path.

import { editOf } from "../../core/actions";
import { isInside, relativeTo } from "../../core/paths";
import type { FileEdit } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import type { Change } from "../../syntax/change";
import { namesOf, parsePath, pathsMatch, suffixFloor } from "../files/paths";
import { scannerProjects, type Project } from "../join/project";

export interface Renaming {
  /** A file or a folder. */
  readonly from: string;
  readonly to: string;
}

export function editsForRenamings(snapshot: Snapshot, renamings: readonly Renaming[]): FileEdit[] {
  return scannerProjects(snapshot).flatMap((project) =>
    [project.waivers, project.policy].flatMap((owner) => {
      if (!owner || renamings.some(({ from }) => isInside(from, owner.file.path))) return [];
      const changes = owner.entries.flatMap(({ at, artifactPath }): Change[] => {
        const value = artifactPath && follow(artifactPath, renamings, project);
        return value && value !== artifactPath ? [{ kind: "set", path: [...at, "artifact_path"], value }] : [];
      });
      const edit = changes.length > 0 ? editOf(owner, changes) : undefined;
      return edit && "edits" in edit ? [edit] : [];
    }),
  );
}

function follow(written: string, renamings: readonly Renaming[], { coverage, root }: Project): string | undefined {
  const before = coverage.onlyFileMeantBy(written);
  const renaming = before && renamings.find(({ from }) => isInside(from, before));
  if (!before || !renaming) return undefined;
  const after = renaming.to + before.slice(renaming.from.length);
  if (!isInside(root, after)) return undefined;

  const path = parsePath(written);
  const isSuffix =
    !path.absolute &&
    path.components[0] !== "." &&
    path.length >= suffixFloor &&
    before.endsWith(`/${path.components.join("/")}`);
  if (isSuffix) {
    if (pathsMatch(path, parsePath(after))) return written;
    // The whole path from the root, so that the new one is never wider than the old.
    const fromRoot = relativeTo(root, after);
    return namesOf(fromRoot).length >= suffixFloor ? fromRoot : `./${fromRoot}`;
  }
  const [ours, theirs] = [written.split(/[\\/]/), before.split("/")];
  while (ours.length > 0 && ours.at(-1) === theirs.at(-1) && theirs.join("/") !== root)
    [ours, theirs].forEach((names) => names.pop());
  const base = theirs.join("/");
  if (!isInside(base, after)) return `./${relativeTo(root, after)}`;
  return [...ours, ...relativeTo(base, after).split("/")].join(written.includes("\\") ? "\\" : "/");
}
