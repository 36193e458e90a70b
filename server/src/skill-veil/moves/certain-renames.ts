// Which of git's renames are certain. Git pairs files by their content alone, so it also pairs a deleted skill with a
// new one that is similar, and picks any one of several equal files.

import type { LeftFile, PathChanges } from "../../core/departures";
import { childOf, folderOf, nameOf } from "../../core/paths";
import { groupBy, remembered } from "../../base/groups";

type Move = readonly [from: string, to: string];

const skillFile = "SKILL.md";

/** The files of a skill move with it. None moves from a skill that went to a different one that came. */
export function certainMoves({ left, arrived }: PathChanges): Map<string, string> {
  const skillsOf = (paths: readonly string[]): Set<string> =>
    new Set(paths.flatMap((path) => (nameOf(path) === skillFile ? folderOf(path) : [])));
  const oldSkills = skillsOf(left.map(({ path }) => path));
  const newSkills = skillsOf(arrived);
  const own = movesByTextOrName(left);
  const equalSets = new Map<readonly string[], Set<string>>();
  return withoutSharedDestinations(
    left.flatMap(({ path, equal, containing, similar }): Move[] => {
      const skill = skillAround(path, oldSkills);
      const newFile = skill === undefined ? undefined : own.get(childOf(skill, skillFile));
      const newSkill = newFile?.endsWith(`/${skillFile}`) ? folderOf(newFile) : undefined;
      const along = newSkill === undefined ? "" : newSkill + path.slice(skill?.length);
      if (remembered(equalSets, equal, () => new Set(equal)).has(along) || [...containing, ...similar].includes(along))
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
function movesByTextOrName(left: readonly LeftFile[]): Map<string, string> {
  const sole = (paths: readonly string[]): string[] => (paths.length === 1 ? [...paths] : []);
  const claimsOn = groupBy(
    left.flatMap(({ equal, containing, similar }) =>
      equal.length === 0 ? [...new Set([...containing, ...similar])] : [],
    ),
    (to) => to,
  );
  const byText = ({ equal, hasTwin, containing }: LeftFile): string[] =>
    hasTwin ? [] : equal.length > 0 ? sole(equal) : sole(containing).filter((to) => claimsOn.get(to)?.length === 1);
  const skillNameOf = (path: string): string => (nameOf(path) === skillFile ? nameOf(folderOf(path)) : "");
  const namesakesOf = (path: string, among: readonly string[]): string[] => {
    const ending = `/${skillNameOf(path)}/${skillFile}`;
    return skillNameOf(path) === ""
      ? []
      : [...new Set(among.filter((to) => to.endsWith(ending) || `/${to}` === ending))];
  };
  const undecided = groupBy(
    left.filter((file) => byText(file).length === 0),
    ({ path }) => skillNameOf(path),
  );
  const byName = ({ path, equal, containing, similar }: LeftFile): string[] =>
    undecided.get(skillNameOf(path))?.length === 1 ? sole(namesakesOf(path, equal.concat(containing, similar))) : [];
  const moves = withoutSharedDestinations(
    left.flatMap((file) => (byText(file).length > 0 ? byText(file) : byName(file)).map((to): Move => [file.path, to])),
  );
  const taken = new Set(moves.values());
  const known = new Map<readonly string[], boolean>();
  const areTaken = (paths: readonly string[]): boolean =>
    remembered(known, paths, () => paths.every((to) => taken.has(to)));
  for (const { path, equal, containing, similar } of left)
    if (![equal, containing, namesakesOf(path, similar)].every(areTaken)) moves.delete(path);
  return moves;
}

function withoutSharedDestinations(moves: readonly Move[]): Map<string, string> {
  return new Map([...groupBy(moves, ([, to]) => to).values()].filter(({ length }) => length === 1).flat());
}

function skillAround(path: string, skills: ReadonlySet<string>): string | undefined {
  for (let folder = folderOf(path); folder !== "."; folder = folderOf(folder)) if (skills.has(folder)) return folder;
  return undefined;
}
