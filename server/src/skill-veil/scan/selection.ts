// The part of a project that a partial scan is about.

import { folderOf, isInside } from "../../core/paths";
import type { AgentFile } from "../agent-files/agent-files";

/** Some files and folders, which need not exist. */
export class PathSelection {
  private readonly paths: ReadonlySet<string>;
  private readonly foldersAbove = new Set<string>();

  constructor(paths: Iterable<string>) {
    this.paths = new Set(paths);
    for (const path of this.paths)
      for (let at = folderOf(path); !this.foldersAbove.has(at); at = folderOf(at)) this.foldersAbove.add(at);
  }

  has(path: string): boolean {
    for (let at = path; !this.paths.has(at); at = folderOf(at)) if (folderOf(at) === at) return false;
    return true;
  }

  with(more: Iterable<string>): PathSelection {
    return new PathSelection([...this.paths, ...more]);
  }

  /** The selected paths in a folder. */
  within(folder: string): string[] {
    return this.foldersAbove.has(folder) ? [...this.paths].filter((path) => isInside(folder, path)) : [];
  }

  /** Whether the folder is selected, or holds something that is. */
  touches(folder: string): boolean {
    return this.foldersAbove.has(folder) || this.has(folder);
  }

  /** Whether an agent file is selected: under any of its names, or through a file that makes an agent load it. */
  hasAgentFile(file: string, agentFile: AgentFile | undefined): boolean {
    return [file, ...(agentFile?.names ?? []), ...(agentFile?.loaders ?? [])].some((path) => this.has(path));
  }
}
