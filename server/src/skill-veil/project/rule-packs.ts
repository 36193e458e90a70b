// The rule packs that a project brings along.

import { hash } from "node:crypto";
import { entriesIn } from "../../core/discovery";
import { childOf, resolveFrom } from "../../core/paths";
import { settingsAt } from "../../core/projects";
import { sha512Of } from "../../core/read";
import { cached, type Snapshot } from "../../core/snapshot";
import { stringOf } from "../../syntax/tree";

/** A pack or its checksum file. The scanner does not load a pack whose checksum does not match. */
export const packName = /\.ya?ml(\.sha256)?$/i;

/** In the order in which the scanner loads them. They need not exist. */
export function rulePackFoldersAt(snapshot: Snapshot, root: string): string[] {
  const { rulesDir = [], isForeign } = settingsAt(snapshot, root);
  return isForeign ? [] : ["rules/official", rulesDir].flat().map((written) => resolveFrom(root, written));
}

/** Changes whenever a pack comes, goes or is edited. */
export const rulePackDigestAt = cached((snapshot, root) => {
  const folders = rulePackFoldersAt(snapshot, root).map((folder) => snapshot.hostAt(folder).realPath(folder));
  const digests = folders
    .flatMap((folder) => packsUnder(snapshot, folder))
    .map((path) => stringOf(sha512Of(snapshot, path))?.slice(0, 32));
  return digests.length === 0 ? "" : hash("sha256", digests.sort().join());
});

/** The scanner loads them whether or not git ignores them. */
export function packsUnder(snapshot: Snapshot, folder: string): string[] {
  return entriesIn(snapshot, folder).flatMap(({ name, kind, isLink }) => {
    if (kind === "folder" && !isLink) return packsUnder(snapshot, childOf(folder, name));
    return packName.test(name) ? childOf(folder, name) : [];
  });
}
