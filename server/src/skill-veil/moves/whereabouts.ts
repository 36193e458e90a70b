// Where the file that an entry's path names is now. Git's history is asked first, and then the disk.

import { isDeepStrictEqual } from "node:util";
import { sharedEnd } from "../../base/groups";
import { checkoutAround } from "../../core/checkout";
import { firstNameOf, isDiscovered, spelledWithoutLinks } from "../../core/discovery";
import { absentFilesUnder, fileHistoryOf, isKnownToGit } from "../../core/file-history";
import { isFailure } from "../../core/host";
import { folderOf, isInside, type Renaming } from "../../core/paths";
import { cached, type Snapshot } from "../../core/snapshot";
import { endsWith, isAbsolute, isFromDot, namesOf, unicodeFormsOf } from "../files/paths";
import { SuffixIndex } from "../files/suffix-index";
import { projectAt, type Project } from "../verdicts/project";

export interface Whereabouts {
  /** The files on the disk that the path names. A link or a stub that a move has left behind is not among them. */
  readonly files: readonly string[];
  /** A rename that leaves no doubt. Git reports it or, outside git, a link at the old path shows it. */
  readonly move?: { readonly from: string; readonly to: string };
  /** Where the file may be, by renames that do leave doubt. */
  readonly leads: readonly string[];
  /** The path that the file had, if it is not there. */
  readonly formerPath?: string;
  /** Git never had the file, so only its fingerprints can tell where it went. */
  readonly isOutsideGit: boolean;
  /**
   * Git has recorded the file's removal, and `leads` has every similar file. Other files are offered only on strong
   * evidence.
   */
  readonly isTraced?: boolean;
  /** Why the file may well exist, though it is not on the disk. A clause, in lower case. */
  readonly whyAbsent?: string;
}

/** Each folder on the way is looked at, and git's ignore patterns take a time that grows faster than the depth. */
const deepestPath = 200;

export function whereaboutsOf({ snapshot, root }: Project, written: string): Whereabouts {
  return whereaboutsAt(snapshot, [root, written]);
}

/** Names a move as a person would: without a leading dot, by the highest gone folder below which the path is the same. */
export function nameMove(project: Project, written: string, now: string): Renaming {
  const { snapshot } = project;
  const before = namesOf(written);
  const after = namesOf(now);
  const formerNames = whereaboutsOf(project, written).formerPath?.split("/") ?? [];
  const remains = (folder: string): boolean =>
    folder !== "" && snapshot.kind(folder) !== undefined && spelledWithoutLinks(snapshot, folder) === folder;
  let depth = Math.min(sharedEnd(before, after), before.length - 1, after.length - 1);
  while (depth > 0 && remains(formerNames.slice(0, -depth).join("/"))) depth--;
  return { from: before.slice(0, before.length - depth).join("/"), to: after.slice(0, after.length - depth).join("/") };
}

const whereaboutsAt = cached((snapshot, [root, written]: [string, string]): Whereabouts => {
  const project = projectAt(snapshot, root);
  if (namesOf(written).length > deepestPath)
    return { files: [], leads: [], isOutsideGit: false, whyAbsent: `its path has more than ${deepestPath} components` };
  const all = pathsNamedBy(written, project).map((path) => whereaboutsOfFile(project, path));
  if (all.length === 1) return all[0] as Whereabouts;
  // A suffix names several files, or one file under its old names as well.
  const files = all.flatMap((each) => each.files);
  const destinations = new Set(all.flatMap(({ move, leads }) => move?.to ?? leads));
  const leads = [...destinations].filter((path) => !files.includes(path));
  const isOneMove = files.length === 0 && leads.length === 1 && all.every(({ move }) => move);
  return {
    files,
    ...(isOneMove ? { move: all[0]?.move, leads: [] } : { leads }),
    isOutsideGit: all.every(({ isOutsideGit }) => isOutsideGit),
    whyAbsent: all.find(({ whyAbsent }) => whyAbsent)?.whyAbsent,
  };
}, isDeepStrictEqual);

function whereaboutsOfFile(project: Project, path: string): Whereabouts {
  const { snapshot } = project;
  const exists = snapshot.kind(path) === "file";
  // Nothing can be said of the entries of a file that no scan has read, as most are when only a change is scanned.
  // Reading git's history for them would take longer than that scan.
  if (exists && !project.coverage.covers(path) && firstNameOf(snapshot, path) === path)
    return { files: [path], leads: [], isOutsideGit: false };
  const history = fileHistoryOf(snapshot, path);
  if (isFailure(history))
    return { files: exists ? [path] : [], leads: [], isOutsideGit: false, whyAbsent: history.failure };
  const isOutsideGit = !history || history.isKnown === false;
  const { leads = [] } = history ?? {};
  const movedTo = isOutsideGit ? targetOfLink(project, path) : history.movedTo;
  if (movedTo) return { files: [], move: { from: path, to: movedTo }, leads, formerPath: path, isOutsideGit };
  if (exists && !(history?.hasLeft && leads.length > 0)) return { files: [path], leads, isOutsideGit };
  const isIgnored = !history?.isKnown && !isDiscovered(snapshot, path);
  const whyIgnored = isIgnored ? "git ignores its file, which another checkout may have" : undefined;
  const whyAbsent = exists ? undefined : (whyNotOnDisk(snapshot, path) ?? whyIgnored);
  return {
    files: [],
    leads,
    formerPath: path,
    isOutsideGit: isOutsideGit && !whyAbsent,
    isTraced: history?.isTraced,
    whyAbsent,
  };
}

/** Where a path leads through a link, if the reports know the file only by that other name. */
function targetOfLink({ snapshot, evidence: { pathsByFile } }: Project, path: string): string | undefined {
  const target = pathsByFile.has(path) ? path : firstNameOf(snapshot, path);
  return target !== path && pathsByFile.has(target) ? target : undefined;
}

/** Why a file that git tracks is not on the disk, as a lower-case clause. Undefined for any other file. */
export function whyNotOnDisk(snapshot: Snapshot, path: string): string | undefined {
  const checkout = checkoutAround(snapshot, folderOf(path));
  if (!checkout || isFailure(checkout)) return checkout?.failure;
  if (checkout.absentSubmodules.some((folder) => isInside(folder, path)))
    return "the file is in a submodule that is not checked out";
  return checkout.tracked.has(path) && snapshot.kind(path) !== "file"
    ? "the file is missing only from the disk, and git still tracks it"
    : undefined;
}

/** The local paths that a written one may stand for, whether or not their files are there. */
function pathsNamedBy(written: string, project: Project): string[] {
  const { snapshot, root, local, evidence, coverage } = project;
  const forms = unicodeFormsOf(written);
  const direct = forms.flatMap((form) => evidence.placesOf(form));
  const present = direct.filter((path) => local.has(path));
  if (present.length > 0) return [...new Set(present)];
  const known = direct.find((path) => isKnownToGit(snapshot, path));
  if (known !== undefined) return [known];

  const names = namesOf(written);
  const isAnchored = isFromDot(written) || (isAbsolute(written) && direct.length > 0);
  const absent = isAnchored ? [] : absentFilesAt(snapshot, root).related(written);
  const longer = absent.filter((name) => endsWith(namesOf(name), names));
  // A path from another checkout, or from a folder above, starts with names that the project does not have.
  const [tail] = absent
    .filter((name) => endsWith(names, namesOf(name)) && (isAbsolute(written) || namesOf(name).length > 1))
    .sort((a, b) => b.length - a.length);
  const meant = forms.flatMap((form) => coverage.filesMeantBy(form));
  const resolved = (name: string): string[] => [local.resolve(`./${name}`) ?? []].flat();
  if (tail !== undefined && longer.length === 0) {
    const [path = ""] = resolved(tail);
    if (meant.every((file) => file.length < path.length)) return [path];
  }
  const all = [...new Set([...meant, ...longer.flatMap(resolved)])];
  return all.length > 0 ? all : direct.slice(0, 1);
}

/** By their paths from the project's root. */
const absentFilesAt = cached((snapshot, root) => {
  const index = new SuffixIndex<string>();
  for (const name of absentFilesUnder(snapshot, root).map((path) => path.slice(root.length + 1))) index.add(name, name);
  return index;
});
