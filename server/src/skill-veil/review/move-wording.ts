// The entries that only followed their files, in words.

import { folderOf, isInside, nameOf, type Renaming } from "../../core/paths";
import { groupBy } from "../../base/groups";
import { count, listOf } from "../../base/quote";
import type { FollowedEntry } from "./followed-entries";

/** One line for all entries that only followed their files. Undefined where there is none. */
export function movesInWords(followed: readonly FollowedEntry[], spell: (path: string) => string): string | undefined {
  if (followed.length === 0) return undefined;
  const moves = byMove(followed, spell);
  const some = [...moves.keys()].slice(0, 3);
  const files = count(new Set(followed.map(({ to }) => to)).size, "file");
  return `${count(followed.length, "entry", "entries")} only followed ${files} that moved: ${listOf(moves.size > 3 ? [...some, count(moves.size - 3, "other move")] : some, "and")}.`;
}

/** By the words for their move, such as "skills/a → team/a". */
export function byMove(
  followed: readonly FollowedEntry[],
  spell: (path: string) => string,
): Map<string, FollowedEntry[]> {
  return groupBy(followed, (entry) => {
    const { from, to } = renamedPartOf(entry);
    return `${spell(from)} → ${spell(to)}`;
  });
}

/** The file or folder that was renamed: both paths without the names that they end in alike. */
function renamedPartOf({ from, to }: Renaming): Renaming {
  const [oldFolder, newFolder] = [folderOf(from), folderOf(to)];
  const isFolderRenamed =
    nameOf(from) === nameOf(to) && !isInside(oldFolder, newFolder) && !isInside(newFolder, oldFolder);
  return isFolderRenamed ? renamedPartOf({ from: oldFolder, to: newFolder }) : { from, to };
}
