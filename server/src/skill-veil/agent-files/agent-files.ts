// The files of a project that an agent loads. The gate must account for each of them.

import { isDeepStrictEqual } from "node:util";
import { checkoutAround } from "../../core/checkout";
import { spelledWithoutLinks } from "../../core/discovery";
import { isFailure } from "../../core/host";
import { formatAt } from "../../core/identify";
import { folderOf, foldersUpTo, isInside } from "../../core/paths";
import { isExcludedBy, settingsAt } from "../../core/projects";
import { cached, cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, type Steps } from "../../core/steps";
import { addIfNew, remembered } from "../../base/groups";
import { isAgentPlace, isBarePluginPart, isPluginPart, mayHoldAgentFiles, pluginOfManifest } from "./agent-places";
import { isInGit, isSkillFile, listingUnder } from "./listing";
import { loadedBy, mayLoadOthers } from "./loaded-by";
import { isEntryFile } from "./targets";

export interface AgentFile {
  /** The paths under which an agent finds it. All but its own lead through a link. */
  readonly names: string[];
  /** The files that make an agent load it, such as its SKILL.md. Empty where its path alone does. */
  readonly loaders: string[];
  /**
   * True if it is an agent file only because it lies in a skill, and not also by its own path or through an import or
   * hook.
   */
  isOfSkillsAlone: boolean;
}

export interface AgentFiles {
  /** By their path without links. */
  readonly files: ReadonlyMap<string, AgentFile>;
  readonly excluded: readonly string[];
  /** The project's files that are no agent files. */
  readonly other: readonly string[];
  /**
   * Places that may hold agent files and that no scan can read. Each has its cause as a predicate, such as "cannot be
   * listed".
   */
  readonly outOfReach: ReadonlyMap<string, string>;
}

export const agentFilesAt = cachedInSteps<AgentFiles>(function* (snapshot, root) {
  return yield* new Survey(snapshot, root).run();
}, isDeepStrictEqual);

/** Cached separately, so that an edit of a CLAUDE.md does not restart the survey. */
const realPathOf = cached(spelledWithoutLinks);

class Survey {
  /** Every file by the path under which it is found, with its path without links. */
  private readonly found = new Map<string, string>();
  /** By folder: its SKILL.md, and in `plugins` its plugin manifest. */
  private readonly skills = new Map<string, string>();
  private readonly plugins = new Map<string, string>();
  private readonly files = new Map<string, AgentFile>();
  private readonly excluded = new Set<string>();
  private readonly outOfReach = new Map<string, string>();
  private isForeign = false;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly root: string,
  ) {}

  *run(): Steps<AgentFiles> {
    const { snapshot, root, files, outOfReach } = this;
    this.isForeign = yield* awaited(() => settingsAt(snapshot, root).isForeign === true);
    yield* this.findFiles();
    let seen = 0;
    for (const [name, file] of this.found) {
      const loading = this.loadingOf(name);
      if (loading) this.add(name, file, loading.loaders, loading.isOfSkillsAlone);
      if (++seen % 256 === 0) yield 0;
    }
    yield* this.followLoaders();
    yield* awaited(() => this.noteWhatGitLeftOut());
    const other = [...new Set(this.found.values())].filter(
      (file) => !files.has(file) && !this.excluded.has(file) && !this.isOurOwn(file),
    );
    return { files, excluded: [...this.excluded].filter((file) => !files.has(file)), other, outOfReach };
  }

  /** Lists the project, and then each folder that a link puts where an agent looks. */
  private *findFiles(): Steps<void> {
    const { snapshot, root } = this;
    const folders = [{ name: root, folder: root }];
    const followed = new Set<string>();
    for (const { name: top, folder } of folders) {
      const { files, links, closed } = yield* awaited(() => listingUnder(snapshot, root, folder));
      const nameOf = (path: string): string => top + path.slice(folder.length);
      for (const path of [...files, ...links]) this.noteMarker(nameOf(path));
      for (const path of files) this.found.set(nameOf(path), path);
      for (const path of closed) this.giveUp(path, "cannot be listed");
      for (const link of links) {
        const [name, kind, real] = [nameOf(link), snapshot.kind(link), this.withoutLinks(link)];
        // A made-up file name stands for whatever the linked folder holds.
        const holdsOnlyAgentFiles = this.loadingOf(`${name}/any.md`) !== undefined;
        const mayHoldSome = holdsOnlyAgentFiles || mayHoldAgentFiles(name) || snapshot.kind(`${link}/SKILL.md`);
        const matters = (kind !== "file" && mayHoldSome) || (kind !== "folder" && this.loadingOf(name));
        if (real !== undefined && kind === "file") this.found.set(name, real);
        else if (!matters || isExcludedBy(snapshot, root, `${name}/any.md`)) continue;
        else if (real === undefined) this.giveUp(name, "is a link that leads out of the project");
        else if (kind !== "folder") this.giveUp(name, "is a link that leads to no file");
        // Links can form loops, so each is followed once, and once more if that makes all of its files count.
        else if (addIfNew(followed, `${holdsOnlyAgentFiles} ${link}`)) folders.push({ name, folder: real });
      }
    }
  }

  private noteMarker(name: string): void {
    if (isSkillFile(name)) this.skills.set(folderOf(name), name);
    const plugin = pluginOfManifest(name);
    if (plugin !== undefined && isInside(this.root, plugin)) this.plugins.set(plugin, name);
  }

  /** Why an agent loads the file at this path. Undefined if none does. */
  private loadingOf(name: string): Omit<AgentFile, "names"> | undefined {
    const { root } = this;
    const loaders: string[] = [];
    /**
     * The innermost skill's folder. Only the path below it is looked up in the table of places, or all files of a skill
     * in ".claude" would count as agent files in their own right.
     */
    let skill: string | undefined;
    let isOwnPlace = false;
    for (const folder of foldersUpTo(folderOf(name), root)) {
      const [inner, manifest] = [name.slice(folder.length), this.plugins.get(folder)];
      const isBarePlugin = folder === root || folderOf(folder).endsWith("/plugins");
      if (manifest !== undefined && isPluginPart(inner)) loaders.push(manifest);
      const isPart = (manifest !== undefined && isPluginPart(inner)) || (isBarePlugin && isBarePluginPart(inner));
      isOwnPlace ||= isPart && skill === undefined;
      const skillFile = this.skills.get(folder);
      if (skillFile !== undefined) loaders.push(skillFile);
      if (skillFile !== undefined) skill ??= folder;
    }
    isOwnPlace ||= isAgentPlace(name.slice((skill ?? root).length)) || isEntryFile(name.slice(root.length));
    const isLoaded = isOwnPlace || skill !== undefined || this.isForeign;
    // A stranger's skill may be installed as part of a plugin, and must get the findings that it would have there.
    const isOfSkillsAlone = skill !== undefined && !isOwnPlace && !this.isForeign;
    return isLoaded ? { loaders, isOfSkillsAlone } : undefined;
  }

  /**
   * Adds what agent files import or run as hooks. `loaders` grows during the loop, because an imported page can import
   * others.
   */
  private *followLoaders(): Steps<void> {
    const loaders = new Set([...this.files.values()].flatMap(({ names }) => names.filter(mayLoadOthers)));
    for (const loader of loaders) {
      const causes = [loader, ...(this.files.get(this.withoutLinks(loader) ?? "")?.loaders ?? [])];
      for (const path of loadedBy(this.snapshot, loader)) {
        const isFolder = this.snapshot.kind(path) === "folder";
        for (const name of isFolder ? [...this.found.keys()].filter((each) => isInside(path, each)) : [path]) {
          const file = this.found.get(name);
          if (file === undefined) continue;
          this.add(name, file, causes, false);
          if (!isFolder && this.files.has(file) && /\.(md|json)$/i.test(name)) loaders.add(name);
        }
      }
      yield 0;
    }
  }

  private noteWhatGitLeftOut(): void {
    const checkout = isInGit(this.snapshot, this.root) && checkoutAround(this.snapshot, this.root);
    if (!checkout || isFailure(checkout)) return;
    for (const folder of checkout.absentSubmodules)
      if (isInside(this.root, folder) && !isExcludedBy(this.snapshot, this.root, `${folder}/any.md`))
        this.giveUp(folder, "is a submodule that is not checked out");
    const sparse = [...checkout.sparse].filter((path) => isInside(this.root, path) && !this.found.has(path));
    sparse.forEach((path) => this.noteMarker(path));
    for (const path of sparse) if (this.loadingOf(path)) this.giveUp(path, "is left out by a sparse checkout");
  }

  private add(name: string, file: string, loaders: readonly string[], isOfSkillsAlone: boolean): void {
    if (this.isOurOwn(file)) return;
    if (isExcludedBy(this.snapshot, this.root, name)) return void this.excluded.add(file);
    const known = remembered(this.files, file, () => ({ names: [], loaders: [], isOfSkillsAlone }));
    if (!known.names.includes(name)) known.names.push(name);
    for (const loader of loaders) if (!known.loaders.includes(loader)) known.loaders.push(loader);
    known.isOfSkillsAlone &&= isOfSkillsAlone;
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
    if (!isExcludedBy(this.snapshot, this.root, path)) this.outOfReach.set(path, cause);
  }

  private withoutLinks(path: string): string | undefined {
    const real = realPathOf(this.snapshot, path);
    const realRoot = realPathOf(this.snapshot, this.root) ?? this.root;
    return real !== undefined && isInside(realRoot, real) ? this.root + real.slice(realRoot.length) : undefined;
  }
}
