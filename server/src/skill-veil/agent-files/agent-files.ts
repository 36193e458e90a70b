// The files of a project that an agent loads, by three rules: a skill or a plugin is its whole folder, each agent has
// files of its own, and these bring in what they mention. The gate must account for each of them.

import { isDeepStrictEqual } from "node:util";
import { isFailure, type Failure } from "../../core/host";
import { formatAt } from "../../core/identify";
import { folderOf, foldersUpTo, isInside } from "../../core/paths";
import { isExcludedBy, isIncludedBy, settingsAt } from "../../core/projects";
import { cachedInSteps } from "../../core/snapshot";
import { awaited, mapInSteps, type Steps } from "../../base/steps";
import { addIfNew, addTo, remembered } from "../../base/groups";
import { agentPlace, besideSoul, mayHoldAgentFiles, placeAtTop, pluginsOf, soul } from "./agent-places";
import { checkoutOf, isSkillFile, listingUnder } from "./listing";
import { mentionsAmong } from "./mentions";
import { isEntryFile } from "./targets";

export interface AgentFile {
  /** The paths under which an agent finds it. All but its own lead through a link. */
  readonly names: string[];
  /** The files that make an agent load it, such as its SKILL.md. Empty where its path alone does. */
  readonly loaders: string[];
  /** True if only skills make it an agent file, and not also its own path, a plugin or a hook. */
  isOfSkillsAlone: boolean;
}

export interface AgentFiles {
  /** By their path without links. */
  readonly files: ReadonlyMap<string, AgentFile>;
  readonly excluded: readonly string[];
  /** The project's files that are no agent files. */
  readonly other: readonly string[];
  /** Places that may hold agent files and that no scan can read, each with a cause such as "cannot be listed". */
  readonly outOfReach: ReadonlyMap<string, string>;
}

/** One reason for which an agent loads the file at `name`. */
type Loading = Omit<AgentFile, "names"> & { readonly name: string; readonly mayLoadOthers: boolean };

export const agentFilesAt = cachedInSteps(function* (snapshot, root): Steps<AgentFiles> {
  /** Every file and link by the path under which it is found: its path without links, or why it cannot be read. */
  const found = new Map<string, string | Failure>();
  /** By folder: the files that make it a skill, a plugin or OpenClaw's workspace. */
  const markers = new Map<string, string[]>();
  const files = new Map<string, AgentFile>();
  const excluded = new Set<string>();
  const outOfReach = new Map<string, string>();
  const { isForeign = false } = yield* awaited(() => settingsAt(snapshot, root));

  yield* findFiles();
  const queue = (yield* mapInSteps([...found.keys()], (name) => loadingOf(name) ?? [])).flat();
  const mentionedBy = yield* mentionsAmong(snapshot, root, [...found.keys()]);
  const followed = new Set<string>();
  // The queue grows during the loop, because a file that is mentioned can mention others.
  for (const loading of queue) {
    const { name, mayLoadOthers } = loading;
    const file = add(loading);
    const isOfSkillsAlone = loading.isOfSkillsAlone || isSkillFile(name);
    if (file === undefined || !mayLoadOthers || !addIfNew(followed, `${isOfSkillsAlone} ${name}`)) continue;
    const loaders = [...new Set([name, file, ...loading.loaders])];
    for (const each of mentionedBy(name, file)) queue.push({ ...each, loaders, isOfSkillsAlone });
    yield 0;
  }
  const isOther = (name: string): boolean => !files.has(name) && !excluded.has(name) && !isOurOwn(name);
  const other = [...found].flatMap(([name, file]) => (name === file && isOther(name) ? name : []));
  return { files, excluded: [...excluded].filter((file) => !files.has(file)), other, outOfReach };

  /** Lists the project, and then each folder that a link puts where an agent looks. */
  function* findFiles(): Steps<void> {
    const folders = [{ name: root, folder: root }];
    const followed = new Set<string>();
    for (const { name: top, folder } of folders) {
      const { files: paths, links, packages, closed } = yield* awaited(() => listingUnder(snapshot, [root, folder]));
      const nameOf = (path: string): string => top + path.slice(folder.length);
      for (const path of closed) giveUp(path, "cannot be listed");
      yield* mapInSteps(paths, (path) => note(nameOf(path), path));
      for (const [link, target] of links) note(nameOf(link), target);
      // An application's node_modules is skipped. One in a skill or a plugin is listed, because it could hide anything.
      for (const path of packages)
        if (loadingOf(`${nameOf(path)}/any`)) folders.push({ name: nameOf(path), folder: path });
      for (const [link, target] of links) {
        const name = nameOf(link);
        if (!isFailure(target) && snapshot.kind(target) === "file") continue;
        // A made-up name stands for whatever the folder holds.
        const isWhole = loadingOf(`${name}/any`) !== undefined;
        const holdsPlugin = [...markers.keys()].some((each) => isInside(name, each));
        const matters = isWhole || holdsPlugin || mayHoldAgentFiles.test(name) || snapshot.kind(`${link}/SKILL.md`);
        if (isFailure(target) && matters) giveUp(name, target.failure);
        if (isFailure(target) || !(matters || loadingOf(`${name}/any.md`))) continue;
        // Links can form loops, so each is followed once, and once more if that makes all of its files count.
        if (addIfNew(followed, `${isWhole} ${link}`)) folders.push({ name, folder: target });
      }
    }
    const { absentSubmodules = [], sparse = [] } = checkoutOf(snapshot, root) ?? {};
    for (const folder of absentSubmodules) giveUp(folder, "is a submodule that is not checked out");
    const absent = sparse.filter((path) => isInside(root, path) && !found.has(path));
    for (const path of absent) note(path, { failure: "is left out by a sparse checkout" });
  }

  function note(name: string, file: string | Failure): void {
    found.set(name, file);
    const real = isFailure(file) ? name : file;
    const folders = isSkillFile(name) || soul.test(name) ? [folderOf(name)] : pluginsOf(snapshot, root, name, real);
    for (const folder of new Set(folders)) for (const marker of new Set([name, real])) addTo(markers, folder, marker);
  }

  /** Undefined if no agent loads the file at this path unless another file mentions it. */
  function loadingOf(name: string): Loading | undefined {
    const loaders: string[] = [];
    /** The innermost skill. Its files count as the skill's alone, even if the skill lies in ".claude". */
    let skill: string | undefined;
    let isOfPlugin = false;
    for (const folder of foldersUpTo(folderOf(name), root)) {
      const isRead = (marker: string): boolean => !soul.test(marker) || besideSoul.test(name.slice(folder.length));
      const own = markers.get(folder)?.filter(isRead) ?? [];
      loaders.push(...own);
      isOfPlugin ||= !own.every(isSkillFile);
      if (own.some(isSkillFile)) skill ??= folder;
    }
    const inner = name.slice(root.length);
    const isPlace = skill
      ? agentPlace.test(name.slice(skill.length))
      : agentPlace.test(inner) || placeAtTop.test(inner);
    const isOwn = isPlace || isEntryFile(inner) || isIncludedBy(snapshot, root, name);
    if (!isOwn && !isForeign && loaders.length === 0) return undefined;
    // A stranger's skill may be installed as part of a plugin, and must get the findings that it would have there.
    const isOfSkillsAlone = !isOwn && !isOfPlugin && !isForeign;
    const mayLoadOthers = isOwn || loaders.includes(name) || (isOfPlugin && /\.mdc?$/i.test(name));
    return { name, loaders, isOfSkillsAlone, mayLoadOthers };
  }

  /** Returns the file's path without links, if it is to be scanned. */
  function add({ name, loaders, isOfSkillsAlone }: Loading): string | undefined {
    const file = fileAt(name);
    if (isFailure(file)) return void giveUp(name, file.failure);
    if (file === undefined || isOurOwn(file)) return undefined;
    if (isExcludedBy(snapshot, root, name)) return void excluded.add(file);
    const known = remembered(files, file, () => ({ names: [], loaders: [], isOfSkillsAlone }));
    if (!known.names.includes(name)) known.names.push(name);
    for (const loader of loaders) known.loaders.push(loader);
    known.isOfSkillsAlone &&= isOfSkillsAlone;
    return file;
  }

  /** Follows the links on the way. Undefined where the project has no such file. */
  function fileAt(name: string): string | Failure | undefined {
    let known = name;
    while (!found.has(known) && known.length > root.length) known = folderOf(known);
    const target = found.get(known);
    if (typeof target !== "string" || target === name) return target;
    if (name === known) return snapshot.kind(target) === "file" ? target : undefined;
    return target === known ? undefined : fileAt(target + name.slice(known.length));
  }

  /**
   * Whether it is one of our own reports or suppression files, which lie inside the skill if the project's root is a
   * skill. They quote findings, so scanning them would report each finding again.
   */
  function isOurOwn(file: string): boolean {
    const inner = file.slice(root.length);
    if (isForeign || !/^\/(\.skill-veil\/|artifacts\/|plumbline\.json$)/.test(inner)) return false;
    return /^\/\.skill-veil\/scan\/(\.gitignore|\w+\.json)$/.test(inner) || formatAt(snapshot, file) !== undefined;
  }

  function giveUp(path: string, cause: string): void {
    const isExcluded = [path, `${path}/any`].some((each) => isExcludedBy(snapshot, root, each));
    if (isInside(root, path) && !isExcluded) outOfReach.set(path, cause);
  }
}, isDeepStrictEqual);
