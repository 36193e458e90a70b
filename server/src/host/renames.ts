// Reads from one of git's diffs which files have left their paths, and which new files each may be.

import type { LeftFile, PathChanges } from "../core/departures";
import { nameOf } from "../core/paths";
import { groupBy } from "../base/groups";
import type { Repository } from "./git";

/** One line of "git diff --raw -C". Paths are from the top of the working tree. */
export interface FileChange {
  /** Added, copied, deleted, modified, renamed, or of another type. */
  readonly status: string;
  readonly from: string;
  readonly to: string;
  /** A merge has one for each parent. `oldId` is the first. */
  readonly oldIds: readonly string[];
  readonly oldId: string;
  readonly newId: string;
  /** Whether it is a regular file before and after the change, and not a link or a submodule. */
  readonly wasFile: boolean;
  readonly isFile: boolean;
}

interface Version {
  readonly path: string;
  readonly id: string;
}

const word = /[\p{L}\p{N}_-]+/gu;

export function pathChangesIn(changes: readonly FileChange[], repository: Repository): PathChanges {
  const arrivals = changes
    .filter(({ status, isFile }) => isFile && "ACRT".includes(status))
    .map(({ to, newId }): Version => ({ path: to, id: newId }));
  const arrivalsById = groupBy(arrivals, ({ id }) => id);
  const pairedByGit = groupBy(
    changes.filter(({ from, to, isFile }) => isFile && from !== to),
    ({ from }) => from,
  );
  const wasCopied = ({ status, from, oldId, wasFile }: FileChange): boolean =>
    "MT".includes(status) && wasFile && (arrivalsById.has(oldId) || pairedByGit.has(from));
  const replaced = replacedAmong(changes.filter(wasCopied), repository);
  const left = changes
    .filter(({ status, from, wasFile }) => wasFile && ("DR".includes(status) || (status !== "C" && replaced.has(from))))
    .map(({ from, oldId }): Version => ({ path: from, id: oldId }));

  const leftById = groupBy(left, ({ id }) => id);
  const similar = [...pairedByGit.values()].flat().filter(({ newId }) => !leftById.has(newId));
  const equalPaths = new Map([...arrivalsById].map(([id, all]) => [id, all.map(({ path }) => path)]));
  const files = left.map((file) => ({
    ...file,
    isReplaced: replaced.has(file.path),
    equal: equalPaths.get(file.id) ?? [],
    hasTwin: leftById.get(file.id)?.length !== 1,
  }));
  return { left: withSimilar(files, similar, repository), arrived: arrivals.map(({ path }) => path) };
}

/** The copied files that were then replaced by a link, or by a stub with less than half of their text. */
function replacedAmong(copied: readonly FileChange[], repository: Repository): Set<string> {
  const ids = copied.flatMap(({ oldId, newId, isFile }) => (isFile ? [oldId, newId] : []));
  const texts = textsOf(repository, ids);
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
  repository: Repository,
): LeftFile[] {
  const bySource = groupBy(similar, ({ from }) => from);
  const names = new Set(similar.map(({ to }) => nameOf(to)));
  const compared = left.filter(
    ({ path, equal }) => equal.length === 0 || bySource.has(path) || names.has(nameOf(path)),
  );
  const ids = [...compared.map(({ id }) => id), ...similar.map(({ newId }) => newId)];
  const texts = textsOf(repository, similar.length > 0 ? ids : []);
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

function textsOf(repository: Repository, ids: readonly string[]): Map<string, string> {
  return new Map(repository.blobs(ids).map((blob, index) => [ids[index] ?? "", String(blob)]));
}

function linesOf(text = ""): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== "");
}

/** Blanks the names in a path out of a line, because a renamed file often has its own name in its text. */
function withoutNamesOf(path: string): (line: string) => string {
  const names = new Set(path.match(word));
  return (line) => line.replace(word, (each) => (names.has(each) ? "\0" : each));
}
