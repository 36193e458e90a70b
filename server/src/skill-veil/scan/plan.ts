// What to hand to the scanner: the targets of its own folder scan, and every agent file that those may leave unread.

import { entriesIn } from "../../core/discovery";
import { isFailure } from "../../core/host";
import { childOf, folderOf, foldersUpTo, isInside, nameOf, relativeTo, resolveFrom } from "../../core/paths";
import { isExcludedBy } from "../../core/projects";
import { cached, type Snapshot } from "../../core/snapshot";
import { awaited, mapInSteps, type Steps } from "../../base/steps";
import { keptReport } from "../project/reports";
import type { ProjectFiles } from "../project/project-files";
import { agentFilesAt, type AgentFile } from "../agent-files/agent-files";
import { factsOf, natureOf } from "../agent-files/content";
import { certainlyReadWith, inputsOf, mayHaveLostOneOf, neighboursOf } from "../agent-files/inputs";
import { isLink, isOtherCheckout, isSkillFile, listingUnder } from "../agent-files/listing";
import { isScript, scriptsPassedOverBy } from "../agent-files/sweep";
import { isEntryFile, isTarget } from "../agent-files/targets";
import { PathSelection } from "./selection";
import type { Spelling } from "./spelling";

export interface ScanTask {
  readonly file: string;
  /**
   * - "target": the scanner's folder scan starts from it.
   * - "guess": in a folder without entry files, the scanner starts from it if it looks like one.
   * - "additional": an agent file that we hand over as a referenced file.
   * - "read with its skill": an agent file that is handed over only if it must be decoded.
   */
  readonly role: "target" | "guess" | "additional" | "read with its skill";
  readonly isAgentFile: boolean;
  /** What the scanner needs for it, as paths from its folder. Its own name is the first. */
  readonly inputs: readonly string[];
  /**
   * For a script, the entry files whose sweep passes over it. Some rules compare a script with what its entry file
   * claims, so it is scanned beside each of them as well.
   */
  readonly passedOverBy?: readonly string[];
}

/** The files on which a task's result depends, as paths from its folder. Its own name is the first. */
export function everyInputOf({ file, inputs, passedOverBy = [] }: ScanTask): string[] {
  return [...inputs, ...passedOverBy.map((entryFile) => relativeTo(folderOf(file), entryFile))];
}

export interface ScanPlan {
  readonly tasks: readonly ScanTask[];
  /** Worktrees and clones that were left out. */
  readonly otherCheckouts: readonly string[];
}

const largestGuess = 512 * 1024;

/** With a selection, only the tasks that read something in it. */
export function* planScan(project: ProjectFiles, { top }: Spelling, only?: PathSelection): Steps<ScanPlan> {
  const { snapshot, root } = project;
  const selection = only ?? new PathSelection([root, top]);
  const [{ files }, listing] = yield* awaited(
    () => [agentFilesAt(snapshot, root), listingUnder(snapshot, [root, root])] as const,
  );
  const inner = (path: string): string => (isInside(root, path) ? path.slice(root.length) : path.slice(top.length));
  const isWanted = (path: string): boolean =>
    files.has(path) || (isInside(top, path) && !isExcludedBy(snapshot, root, path));
  const { found, otherCheckouts } = yield* targetsOnDisk(snapshot, root, top, selection);
  const isOwnTarget = (path: string): boolean =>
    (isTarget(inner(path)) || path === top) && isWanted(path) && snapshot.kind(path) === "file";
  const isGuessing =
    !project.settings.isForeign && !listing.files.some((path) => isInside(top, path) && isEntryFile(inner(path)));
  const isGuess = (path: string): boolean =>
    isGuessing &&
    /\.(md|json|ya?ml)$/.test(path) &&
    isInside(top, path) &&
    !isInside(folderOf(childOf(root, keptReport)), path) &&
    isWanted(path) &&
    (factsOf(snapshot, path)?.size ?? Infinity) <= largestGuess;

  // A link or a loader in the selection can make an agent file of one that lies elsewhere.
  const selected = yield* mapInSteps(only ? [...files] : [], ([file, agentFile]) =>
    selection.hasAgentFile(file, agentFile) ? file : [],
  );
  // An entry file also has a say in the scripts that its sweep passes over.
  const passedOver = yield* mapInSteps(only ? found : [], (target) =>
    selection.has(target) ? [...scriptsPassedOverBy(snapshot, target)] : [],
  );
  const reach = selection.with([...selected.flat(), ...passedOver.flat()]);
  const taskOf = (file: string): ScanTask | [] => {
    const agentFile = files.get(file);
    const role = isOwnTarget(file) ? "target" : isGuess(file) ? "guess" : undefined;
    if (role) {
      const inputs = inputsOf(snapshot, file);
      const isSelected = inputs.some((name) => reach.has(resolveFrom(folderOf(file), name)));
      return isSelected || mayHaveLostOneOf(snapshot, file, reach.within(folderOf(file)))
        ? { file, role, inputs, isAgentFile: !!agentFile }
        : [];
    }
    if (!agentFile || !reach.has(file) || snapshot.kind(file) !== "file") return [];
    const passedOverBy = entryFilesPassingOver(snapshot, root, file).filter(isOwnTarget);
    const isRead = passedOverBy.length === 0 && isReadWithItsSkills(snapshot, root, file, agentFile, isOwnTarget);
    if (natureOf(snapshot, file) === "binary" && (isRead || !/\.py[co]$/i.test(file))) return [];
    const inputs = [nameOf(file), ...neighboursOf(snapshot, file)];
    return { file, role: isRead ? "read with its skill" : "additional", inputs, isAgentFile: true, passedOverBy };
  };
  const all = new Set([...files.keys(), ...found, ...listing.files, top]);
  const candidates = [...all].filter((file) => reach.touches(folderOf(file)) || reach.has(file));
  return { tasks: (yield* mapInSteps(candidates, taskOf)).flat(), otherCheckouts };
}

function entryFilesPassingOver(snapshot: Snapshot, root: string, file: string): string[] {
  if (!isScript(file)) return [];
  return [...foldersUpTo(folderOf(file), root)]
    .flatMap((folder) => entryFilesIn(snapshot, folder))
    .filter((entryFile) => scriptsPassedOverBy(snapshot, entryFile).has(file));
}

const entryFilesIn = cached((snapshot, folder) =>
  entriesIn(snapshot, folder)
    .map(({ name }) => childOf(folder, name))
    .filter(isEntryFile),
);

/**
 * Whether the file needs no task of its own, because the scan of each skill around it certainly reads it. A file that
 * we hand over as a reference gets more findings than a swept one. So this holds only where skills alone make it an
 * agent file, and all of them read it. Otherwise, adding an AGENTS.md or a second skill could make findings go away.
 */
function isReadWithItsSkills(
  snapshot: Snapshot,
  root: string,
  file: string,
  { isOfSkillsAlone, loaders }: AgentFile,
  isOwnTarget: (path: string) => boolean,
): boolean {
  const around = new Set(foldersUpTo(folderOf(file), root));
  const skills = loaders.filter((loader) => isSkillFile(loader) && around.has(folderOf(loader)));
  const reads = (skill: string): boolean =>
    isOwnTarget(skill) && !isLink(snapshot, skill) && certainlyReadWith(snapshot, skill).has(file);
  return isOfSkillsAlone && skills.length > 0 && skills.every(reads);
}

/**
 * The scanner also starts from entry files that git ignores, even under node_modules, and our gate is never looser than
 * its own. This walk goes past the cache, which should not hold all those folders.
 */
function* targetsOnDisk(
  snapshot: Snapshot,
  root: string,
  top: string,
  selection: PathSelection,
): Steps<{ found: string[]; otherCheckouts: string[] }> {
  const found: string[] = [];
  const otherCheckouts: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    const entries = snapshot.hostAt(folder).list(folder);
    if (isFailure(entries)) continue;
    if (entries.some(({ name }) => name === ".git") && isOtherCheckout(snapshot, root, folder)) {
      otherCheckouts.push(folder);
      continue;
    }
    for (const { name, kind, isLink } of entries) {
      const path = childOf(folder, name);
      if (isLink || name === ".git") continue;
      if (kind === "folder" && selection.touches(path)) folders.push(path);
      else if (kind === "file" && isTarget(path.slice((isInside(root, top) ? root : top).length))) found.push(path);
    }
    yield 0;
  }
  return { found, otherCheckouts };
}
