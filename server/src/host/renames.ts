// Reads from one of git's diffs which files have left their paths, and which new files each may be.

import type { LeftFile, PathChanges } from "../core/departures";
import { nameOf } from "../core/paths";
import { groupBy } from "../base/groups";

/** One line of "git diff --raw -C". Paths are from the top of the working tree. */
export interface FileChange {
  /** Added, copied, deleted, modified, renamed, or of another type. */
  readonly status: string;
  readonly from: string;
  readonly to: string;
  readonly oldId: string;
  readonly newId: string;
  /** Whether it is a regular file before and after the change, and not a link or a submodule. */
  readonly wasFile: boolean;
  readonly isFile: boolean;
}

/** Gives the texts of blobs by their ids. It is asked twice at most. */
export type TextReader = (ids: readonly string[]) => ReadonlyMap<string, string>;

interface Version {
  readonly path: string;
  readonly id: string;
}

const word = /[\p{L}\p{N}_-]+/gu;

export function pathChangesIn(changes: readonly FileChange[], read: TextReader): PathChanges {
  const arrivals = changes
    .filter(({ status, isFile }) => isFile && "ACRT".includes(status))
    .map(({ to, newId }): Version => ({ path: to, id: newId }));
  const arrivalsById = groupBy(arrivals, ({ id }) => id);
  const pairedByGit = groupBy(
    changes.filter(({ from, to, isFile }) => isFile && from !== to),
    ({ from }) => from,
  );
  const replaced = replacedIn(changes, ({ from, oldId }) => arrivalsById.has(oldId) || pairedByGit.has(from), read);
  const left = changes
    .filter(({ status, from, wasFile }) => wasFile && ("DR".includes(status) || (status !== "C" && replaced.has(from))))
    .map(({ from, oldId }): Version => ({ path: from, id: oldId }));

  const leftById = groupBy(left, ({ id }) => id);
  const similar = [...pairedByGit.values()].flat().filter(({ newId }) => !leftById.has(newId));
  const equalPaths = new Map([...arrivalsById].map(([id, all]) => [id, all.map(({ path }) => path)]));
  const files = withSimilar(
    left.map((file) => ({
      ...file,
      isReplaced: replaced.has(file.path),
      equal: equalPaths.get(file.id) ?? [],
      hasTwin: leftById.get(file.id)?.length !== 1,
    })),
    similar,
    read,
  );
  return { left: files, arrived: arrivals.map(({ path }) => path) };
}

/** The files that were copied, and then replaced by a link or by a stub with less than half of their text. */
function replacedIn(
  changes: readonly FileChange[],
  wasCopied: (change: FileChange) => boolean,
  read: TextReader,
): Set<string> {
  const copied = changes.filter((change) => "MT".includes(change.status) && change.wasFile && wasCopied(change));
  const texts = read(copied.flatMap(({ oldId, newId, isFile }) => (isFile ? [oldId, newId] : [])));
  const isReplaced = ({ oldId, newId, isFile }: FileChange): boolean => {
    if (!isFile) return true;
    const before = linesOf(texts.get(oldId));
    const after = new Set(linesOf(texts.get(newId)));
    return 2 * before.filter((line) => after.has(line)).join("").length < before.join("").length;
  };
  return new Set(copied.filter(isReplaced).map(({ from }) => from));
}

/** Git names one source for each new file, but any other that fits as well is a rival. */
function withSimilar(
  left: readonly (Version & Omit<LeftFile, "containing" | "similar">)[],
  similar: readonly FileChange[],
  read: TextReader,
): LeftFile[] {
  const bySource = groupBy(similar, ({ from }) => from);
  const names = new Set(similar.map(({ to }) => nameOf(to)));
  const compared = left.filter(
    ({ path, equal }) => equal.length === 0 || bySource.has(path) || names.has(nameOf(path)),
  );
  const texts = read(similar.length > 0 ? [...compared.map(({ id }) => id), ...similar.map(({ newId }) => newId)] : []);
  const arrived = similar.map(({ to, newId }) => {
    const lines = linesOf(texts.get(newId));
    return { to, lines: new Set([...lines, ...lines.map(withoutNamesOf(to))]) };
  });
  return left.map((file) => {
    const old = linesOf(texts.get(file.id));
    const blanked = withoutNamesOf(file.path);
    const holdsAll = (lines: ReadonlySet<string>): boolean =>
      old.length > 0 && old.every((line) => lines.has(line) || lines.has(blanked(line)));
    const containing = arrived.flatMap(({ to, lines }) => (holdsAll(lines) ? to : []));
    return { ...file, containing, similar: bySource.get(file.path)?.map(({ to }) => to) ?? [] };
  });
}

function linesOf(text = ""): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== "");
}

/** Blanks the names in a path out of a line, because a renamed file often has its own name in its text. */
function withoutNamesOf(path: string): (line: string) => string {
  const names = new Set(path.match(word));
  return (line) => line.replace(word, (each) => (names.has(each) ? "\0" : each));
}
