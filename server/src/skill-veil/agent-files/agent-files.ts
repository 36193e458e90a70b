// The files of a project that an agent loads, by three rules: a skill or a plugin is its whole folder, each agent has
// files of its own, and these bring in what they mention. The gate must account for each of them.

import { isDeepStrictEqual } from "node:util";
import { isFailure, type Failure } from "../../core/host";
import { formatAt } from "../../core/identify";
import { folderOf, foldersUpTo, isInside } from "../../core/paths";
import { isExcludedBy, isIncludedBy, settingsAt } from "../../core/projects";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, mapInSteps, type Steps } from "../../core/steps";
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

export const agentFilesAt = cachedInSteps((snapshot, root) => new Survey(snapshot, root).run(), isDeepStrictEqual);

/** One reason for which an agent loads the file at `name`. */
type Loading = Omit<AgentFile, "names"> & { readonly name: string; readonly mayLoadOthers: boolean };

class Survey {
  /** Every file and link by the path under which it is found: its path without links, or why it cannot be read. */
  private readonly found = new Map<string, string | Failure>();
  /** By folder: the files that make it a skill, a plugin or OpenClaw's workspace. */
  private readonly markers = new Map<string, string[]>();
  private readonly files = new Map<string, AgentFile>();
  private readonly excluded = new Set<string>();
  private readonly outOfReach = new Map<string, string>();
  private isForeign = false;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly root: string,
  ) {}

  *run(): Steps<AgentFiles> {
    const { snapshot, root, found, files, outOfReach } = this;
    this.isForeign = yield* awaited(() => settingsAt(snapshot, root).isForeign === true);
    yield* this.findFiles();
    const queue = (yield* mapInSteps([...found.keys()], (name) => this.loadingOf(name) ?? [])).flat();
    const mentionedBy = yield* mentionsAmong(snapshot, root, [...found.keys()]);
    const followed = new Set<string>();
    // The queue grows during the loop, because a file that is mentioned can mention others.
    for (const loading of queue) {
      const { name, mayLoadOthers } = loading;
      const file = this.add(loading);
      const isOfSkillsAlone = loading.isOfSkillsAlone || isSkillFile(name);
      if (file === undefined || !mayLoadOthers || !addIfNew(followed, `${isOfSkillsAlone} ${name}`)) continue;
      const loaders = [...new Set([name, file, ...loading.loaders])];
      for (const each of mentionedBy(name, file)) queue.push({ ...each, loaders, isOfSkillsAlone });
      yield 0;
    }
    const isOther = (name: string): boolean => !files.has(name) && !this.excluded.has(name) && !this.isOurOwn(name);
    const other = [...found].flatMap(([name, file]) => (name === file && isOther(name) ? name : []));
    return { files, excluded: [...this.excluded].filter((file) => !files.has(file)), other, outOfReach };
  }

  /** Lists the project, and then each folder that a link puts where an agent looks. */
  private *findFiles(): Steps<void> {
    const { snapshot, root } = this;
    const folders = [{ name: root, folder: root }];
    const followed = new Set<string>();
    for (const { name: top, folder } of folders) {
      const { files, links, packages, closed } = yield* awaited(() => listingUnder(snapshot, [root, folder]));
      const nameOf = (path: string): string => top + path.slice(folder.length);
      for (const path of closed) this.giveUp(path, "cannot be listed");
      yield* mapInSteps(files, (path) => this.note(nameOf(path), path));
      for (const [link, target] of links) this.note(nameOf(link), target);
      // An application's node_modules is skipped. One in a skill or a plugin is listed, because it could hide anything.
      for (const path of packages)
        if (this.loadingOf(`${nameOf(path)}/any`)) folders.push({ name: nameOf(path), folder: path });
      for (const [link, target] of links) {
        const name = nameOf(link);
        if (!isFailure(target) && snapshot.kind(target) === "file") continue;
        // A made-up name stands for whatever the folder holds.
        const isWhole = this.loadingOf(`${name}/any`) !== undefined;
        const holdsPlugin = [...this.markers.keys()].some((each) => isInside(name, each));
        const matters = isWhole || holdsPlugin || mayHoldAgentFiles.test(name) || snapshot.kind(`${link}/SKILL.md`);
        if (isFailure(target) && matters) this.giveUp(name, target.failure);
        if (isFailure(target) || !(matters || this.loadingOf(`${name}/any.md`))) continue;
        // Links can form loops, so each is followed once, and once more if that makes all of its files count.
        if (addIfNew(followed, `${isWhole} ${link}`)) folders.push({ name, folder: target });
      }
    }
    const { absentSubmodules = [], sparse = [] } = checkoutOf(snapshot, root) ?? {};
    for (const folder of absentSubmodules) this.giveUp(folder, "is a submodule that is not checked out");
    const absent = sparse.filter((path) => isInside(root, path) && !this.found.has(path));
    for (const path of absent) this.note(path, { failure: "is left out by a sparse checkout" });
  }

  private note(name: string, file: string | Failure): void {
    this.found.set(name, file);
    const real = isFailure(file) ? name : file;
    const folders =
      isSkillFile(name) || soul.test(name) ? [folderOf(name)] : pluginsOf(this.snapshot, this.root, name, real);
    for (const folder of new Set(folders))
      for (const marker of new Set([name, real])) addTo(this.markers, folder, marker);
  }

  /** Undefined if no agent loads the file at this path unless another file mentions it. */
  private loadingOf(name: string): Loading | undefined {
    const { snapshot, root, isForeign } = this;
    const loaders: string[] = [];
    /** The innermost skill. Its files count as the skill's alone, even if the skill lies in ".claude". */
    let skill: string | undefined;
    let isOfPlugin = false;
    for (const folder of foldersUpTo(folderOf(name), root)) {
      const isRead = (marker: string): boolean => !soul.test(marker) || besideSoul.test(name.slice(folder.length));
      const markers = this.markers.get(folder)?.filter(isRead) ?? [];
      loaders.push(...markers);
      isOfPlugin ||= !markers.every(isSkillFile);
      if (markers.some(isSkillFile)) skill ??= folder;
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
  private add({ name, loaders, isOfSkillsAlone }: Loading): string | undefined {
    const file = this.fileAt(name);
    if (isFailure(file)) return void this.giveUp(name, file.failure);
    if (file === undefined || this.isOurOwn(file)) return undefined;
    if (isExcludedBy(this.snapshot, this.root, name)) return void this.excluded.add(file);
    const known = remembered(this.files, file, () => ({ names: [], loaders: [], isOfSkillsAlone }));
    if (!known.names.includes(name)) known.names.push(name);
    for (const loader of loaders) known.loaders.push(loader);
    known.isOfSkillsAlone &&= isOfSkillsAlone;
    return file;
  }

  /** Follows the links on the way. Undefined where the project has no such file. */
  private fileAt(name: string): string | Failure | undefined {
    let known = name;
    while (!this.found.has(known) && known.length > this.root.length) known = folderOf(known);
    const target = this.found.get(known);
    if (typeof target !== "string" || target === name) return target;
    if (name === known) return this.snapshot.kind(target) === "file" ? target : undefined;
    return target === known ? undefined : this.fileAt(target + name.slice(known.length));
  }

  /**
   * Whether it is one of our own reports or suppression files, which lie inside the skill if the project's root is a
   * skill. They quote findings, so scanning them would report each finding again.
   */
  private isOurOwn(file: string): boolean {
    const inner = file.slice(this.root.length);
    if (this.isForeign || !/^\/(\.skill-veil\/|artifacts\/|plumbline\.json$)/.test(inner)) return false;
    return /^\/\.skill-veil\/scan\/(\.gitignore|\w+\.json)$/.test(inner) || formatAt(this.snapshot, file) !== undefined;
  }

  private giveUp(path: string, cause: string): void {
    const isExcluded = [path, `${path}/any`].some((each) => isExcludedBy(this.snapshot, this.root, each));
    if (isInside(this.root, path) && !isExcluded) this.outOfReach.set(path, cause);
  }
}
