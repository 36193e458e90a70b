// The rule packs that a project brings along.

import { hash } from "node:crypto";
import { entriesIn } from "../../core/discovery";
import { childOf, resolveFrom } from "../../core/paths";
import { settingsAt } from "../../core/projects";
import { cached, type Snapshot } from "../../core/snapshot";
import { digestOf } from "../agent-files/content";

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
  const digests: string[] = [];
  for (const folder of folders)
    for (const { name, kind, isLink } of entriesIn(snapshot, folder)) {
      if (kind === "folder" && !isLink) folders.push(childOf(folder, name));
      else if (packName.test(name)) digests.push(digestOf(snapshot, childOf(folder, name)));
    }
  return digests.length === 0 ? "" : hash("sha256", digests.sort().join());
});
