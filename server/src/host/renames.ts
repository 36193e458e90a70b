// Reads the renames in one diff from git, and tells which of them are certain. Git pairs files by their content alone,
// so it also pairs a deleted skill with a new one that is similar, and picks any one of several equal files.

import type { Departures } from "../core/host";
import { childOf, folderOf, nameOf } from "../core/paths";
import { groupBy, remembered } from "../base/groups";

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

/** A file that has left its path, with the new files that it may be. */
interface LeftFile extends Version {
  /** They have the same bytes. */
  readonly equal: readonly string[];
  /** Another file that left has the same bytes too. */
  readonly hasTwin: boolean;
  /** They have every line of it, apart from its own name. */
  readonly holders: readonly string[];
  /** Git names it as their source, though they differ. */
  readonly named: readonly string[];
}

type Move = readonly [from: string, to: string];

const word = /[\p{L}\p{N}_-]+/gu;
const skillFile = "SKILL.md";

export function departuresIn(changes: readonly FileChange[], read: TextReader): Departures {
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
      equal: equalPaths.get(file.id) ?? [],
      hasTwin: leftById.get(file.id)?.length !== 1,
    })),
    similar,
    read,
  );
  const certain = certainMoves(files, arrivals);
  return new Map(
    files.map(({ path, equal, holders, named }) => {
      // Thousands of twins share one list.
      const candidates = holders.length + named.length > 0 ? [...new Set([...equal, ...holders, ...named])] : equal;
      return [path, { candidates, to: certain.get(path), isReplaced: replaced.has(path) }];
    }),
  );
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
    const [before, after] = [linesOf(texts.get(oldId)), new Set(linesOf(texts.get(newId)))];
    return 2 * before.filter((line) => after.has(line)).join("").length < before.join("").length;
  };
  return new Set(copied.filter(isReplaced).map(({ from }) => from));
}

/** Git names one source for each new file, but any other that fits as well is a rival. */
function withSimilar(
  left: readonly Omit<LeftFile, "holders" | "named">[],
  similar: readonly FileChange[],
  read: TextReader,
): LeftFile[] {
  const [bySource, names] = [groupBy(similar, ({ from }) => from), new Set(similar.map(({ to }) => nameOf(to)))];
  const compared = left.filter(
    ({ path, equal }) => equal.length === 0 || bySource.has(path) || names.has(nameOf(path)),
  );
  const texts = read(similar.length > 0 ? [...compared.map(({ id }) => id), ...similar.map(({ newId }) => newId)] : []);
  const arrived = similar.map(({ to, newId }) => {
    const lines = linesOf(texts.get(newId));
    return { to, lines: new Set([...lines, ...lines.map(withoutNamesOf(to))]) };
  });
  return left.map((file) => {
    const [old, blanked] = [linesOf(texts.get(file.id)), withoutNamesOf(file.path)];
    const holdsAll = (lines: ReadonlySet<string>): boolean =>
      old.length > 0 && old.every((line) => lines.has(line) || lines.has(blanked(line)));
    const holders = arrived.flatMap(({ to, lines }) => (holdsAll(lines) ? to : []));
    return { ...file, holders, named: bySource.get(file.path)?.map(({ to }) => to) ?? [] };
  });
}

/** The files of a skill move with it. None moves from a skill that went to a different one that came. */
function certainMoves(left: readonly LeftFile[], arrived: readonly Version[]): Map<string, string> {
  const skillsOf = (files: readonly Version[]): Set<string> =>
    new Set(files.flatMap(({ path }) => (nameOf(path) === skillFile ? folderOf(path) : [])));
  const [oldSkills, newSkills] = [skillsOf(left), skillsOf(arrived)];
  const own = unrivalledMoves(left);
  const equalSets = new Map<readonly string[], Set<string>>();
  return withoutRivals(
    left.flatMap(({ path, equal, holders, named }): Move[] => {
      const skill = skillAround(path, oldSkills);
      const newFile = skill === undefined ? undefined : own.get(childOf(skill, skillFile));
      const newSkill = newFile?.endsWith(`/${skillFile}`) ? folderOf(newFile) : undefined;
      const along = newSkill === undefined ? "" : newSkill + path.slice(skill?.length);
      if (remembered(equalSets, equal, () => new Set(equal)).has(along) || [...holders, ...named].includes(along))
        return [[path, along]];
      const to = own.get(path);
      if (to === undefined) return [];
      const entered = skillAround(to, newSkills);
      return skill === undefined || entered === undefined || entered === newSkill ? [[path, to]] : [];
    }),
  );
}

/**
 * A file has moved to the one new file that has all of its text. A SKILL.md has also moved to one whose folder has the
 * same name, however it was edited. Either is in doubt while another such file is unaccounted for, as after a copy.
 */
function unrivalledMoves(left: readonly LeftFile[]): Map<string, string> {
  const sole = (paths: readonly string[]): string[] => (paths.length === 1 ? [...paths] : []);
  const claimsOn = groupBy(
    left.flatMap(({ equal, holders, named }) => (equal.length === 0 ? [...new Set([...holders, ...named])] : [])),
    (to) => to,
  );
  const byText = ({ equal, hasTwin, holders }: LeftFile): string[] =>
    hasTwin ? [] : equal.length > 0 ? sole(equal) : sole(holders).filter((to) => claimsOn.get(to)?.length === 1);
  const skillNameOf = (path: string): string => (nameOf(path) === skillFile ? nameOf(folderOf(path)) : "");
  const namesakesOf = (path: string, among: readonly string[]): string[] => {
    const [name, ending] = [skillNameOf(path), `/${skillNameOf(path)}/${skillFile}`];
    return name === "" ? [] : [...new Set(among.filter((to) => to.endsWith(ending) || `/${to}` === ending))];
  };
  const undecided = groupBy(
    left.filter((file) => byText(file).length === 0),
    ({ path }) => skillNameOf(path),
  );
  const byName = ({ path, equal, holders, named }: LeftFile): string[] =>
    undecided.get(skillNameOf(path))?.length === 1 ? sole(namesakesOf(path, equal.concat(holders, named))) : [];
  const moves = withoutRivals(
    left.flatMap((file) => (byText(file).length > 0 ? byText(file) : byName(file)).map((to): Move => [file.path, to])),
  );
  const taken = new Set(moves.values());
  const known = new Map<readonly string[], boolean>();
  const areTaken = (paths: readonly string[]): boolean =>
    remembered(known, paths, () => paths.every((to) => taken.has(to)));
  for (const { path, equal, holders, named } of left)
    if (![equal, holders, namesakesOf(path, named)].every(areTaken)) moves.delete(path);
  return moves;
}

function withoutRivals(moves: readonly Move[]): Map<string, string> {
  return new Map([...groupBy(moves, ([, to]) => to).values()].filter(({ length }) => length === 1).flat());
}

function skillAround(path: string, skills: ReadonlySet<string>): string | undefined {
  for (let folder = folderOf(path); folder !== "."; folder = folderOf(folder)) if (skills.has(folder)) return folder;
  return undefined;
}

function linesOf(text = ""): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== "");
}

/** Blanks the names in a path out of a line, because a renamed skill changes its own name in its text. */
function withoutNamesOf(path: string): (line: string) => string {
  const names = new Set(path.match(word));
  return (line) => line.replace(word, (each) => (names.has(each) ? "\0" : each));
}
