// The part of a project that a command is about: a folder, and in a partial scan what a change can affect.

import type { Base } from "../../core/revision";
import { agentFilesAt, PathSelection, projectAt, scopeOfChange, type Project } from "../../skill-veil";
import { shown } from "../targets";
import { warn } from "../terminal";

/** What `--base` or the hook is about. */
export interface ProposedChange {
  /** The base as the user wrote it. */
  readonly revision: string;
  /** Undefined before the first commit, where every file is new. */
  readonly base?: Base;
  readonly changed: readonly string[];
}

export interface CommandScope {
  /** Whether the findings of a file were asked for. */
  readonly lists: (file: string) => boolean;
  /** Whether the state of a file was asked for. */
  readonly counts: (file: string) => boolean;
  /** Undefined where everything is scanned, or nothing. */
  readonly partial?: {
    readonly selection: PathSelection;
    readonly folder?: string;
    readonly base?: string;
    /** How many the whole project has. */
    readonly agentFiles: number;
  };
}

/** `projects` are the one around the folder, and those within it. With `inPart`, a scan reads no more than it must. */
export function scopeOf(
  projects: readonly Project[],
  folder: string,
  inPart: boolean,
  change?: ProposedChange,
): CommandScope {
  const [project] = projects as [Project];
  const { snapshot, root } = project;
  const { files, outOfReach } = agentFilesAt(snapshot, root);
  const inFolder = new PathSelection([folder]);
  const lists = (file: string): boolean =>
    [file, ...(files.get(file)?.names ?? [])].some((name) => inFolder.has(name)) ||
    (outOfReach.has(file) && inFolder.touches(file));
  const affected = inPart && change ? affectedBy(change, projects) : undefined;
  if (!inPart || (folder === root && !affected)) return { lists, counts: lists };
  const selection = affected ? new PathSelection(affected) : inFolder;
  const isSelected = (file: string): boolean =>
    selection.hasAgentFile(file, files.get(file)) || project.coverage.covers(file);
  return {
    lists,
    counts: (file) => lists(file) && (!affected || isSelected(file)),
    partial: {
      selection,
      folder: folder === root ? undefined : folder,
      base: affected && change?.revision,
      agentFiles: files.size,
    },
  };
}

/** Undefined where everything must be scanned. */
function affectedBy({ base, changed }: ProposedChange, projects: readonly Project[]): string[] | undefined {
  if (!base) return undefined;
  // An inner project may have lost its last entry, or its mark.
  const roots = new Set(projects.map(({ root }) => root));
  const marked = changed.flatMap((path) => /^(.*)\/(\.skill-veil\/|plumbline\.json$)/.exec(path)?.[1] ?? []);
  const affected: (readonly string[])[] = [marked.filter((folder) => !roots.has(folder))];
  for (const project of projects) {
    const scope = scopeOfChange(project, projectAt(base.snapshot, project.root), changed, process.platform === "win32");
    if (scope.kind === "part") affected.push(scope.files);
    else if (project !== projects[0]) affected.push([project.root]);
    else return void warn(`${shown(scope.cause)} has changed, so everything is scanned.`);
  }
  return affected.flat();
}
