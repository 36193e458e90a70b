// Which project answers for a folder, and the settings, reports and suppression files that it uses.

import type { Settings } from "../../core/config";
import { firstNameOf, foldersUnder } from "../../core/discovery";
import type { Subjects, Unreadable } from "../../core/format";
import { formatAt } from "../../core/identify";
import { childOf, folderOf, isInside, relativeTo, resolveFrom } from "../../core/paths";
import { boundaryOf, isExcluded, rootAround, settingsAt } from "../../core/projects";
import { readAs } from "../../core/read";
import { cached, type Snapshot } from "../../core/snapshot";
import { sameItems } from "../../base/groups";
import { printable } from "../../base/quote";
import type { Baseline } from "../files/baseline";
import type { Dispositions } from "../files/dispositions";
import type { ReportFile } from "../files/report";
import type { SelectorFile } from "../files/selector-file";
import { liesAmongSkills } from "../agent-files/targets";
import { LocalFiles } from "./local-files";
import { reportPathsAt } from "./reports";

const extensions = {
  waivers: ["yaml", "yml", "json"],
  baseline: ["json", "yaml", "yml"],
  policy: ["yaml", "yml", "json"],
};
export const suppressionFormats = ["waivers", "baseline", "policy"] as const;
export type SuppressionFormat = (typeof suppressionFormats)[number];

/** `report` is undefined where the settings name a file that is missing. */
export interface ReportInUse {
  readonly path: string;
  readonly report: ReportFile | Unreadable | undefined;
}

export const projectFilesAt = cached((snapshot, root) => new ProjectFiles(snapshot, root));

/** The root of the project that answers for a folder. A skill cannot answer for itself within another project. */
export function answeringRoot(snapshot: Snapshot, folder: string): string {
  const root = rootAround(snapshot, folder);
  return liesAmongSkills(snapshot, root) ? answeringRoot(snapshot, folderOf(root)) : root;
}

/**
 * A project's settings, reports and suppression files. It stores none of them: each getter reads through the snapshot,
 * so that the cache records the dependency.
 */
export class ProjectFiles {
  readonly local: LocalFiles;

  constructor(
    readonly snapshot: Snapshot,
    readonly root: string,
  ) {
    this.local = new LocalFiles(snapshot, root, boundaryOf(snapshot, root));
  }

  get settings(): Settings {
    return settingsAt(this.snapshot, this.root);
  }

  get waivers(): SelectorFile | undefined {
    return this.readable("waivers");
  }

  get baseline(): Baseline | undefined {
    return this.readable("baseline");
  }

  get policy(): SelectorFile | undefined {
    return this.readable("policy");
  }

  /** Only where plumbline.json names one, because it loosens the gate. */
  get dispositions(): Dispositions | Unreadable | undefined {
    const named = this.settings.dispositions;
    return named === undefined ? undefined : readAs(this.snapshot, "dispositions", resolveFrom(this.root, named));
  }

  get reports(): ReportInUse[] {
    return reportPathsAt(this.snapshot, this.root).map((path) => ({
      path,
      report: readAs(this.snapshot, "report", path),
    }));
  }

  /** The file in use, or where to create it. */
  pathOf(format: SuppressionFormat): string {
    const named = this.settings[format];
    if (named !== undefined) return firstNameOf(this.snapshot, resolveFrom(this.root, named));
    const paths = this.conventionalPaths(format);
    return firstNameOf(this.snapshot, paths.find((path) => formatAt(this.snapshot, path)) ?? (paths[0] as string));
  }

  conventionalPaths(format: SuppressionFormat): string[] {
    return extensions[format].map((extension) => childOf(this.root, `.skill-veil/${format}.${extension}`));
  }

  /** A path for messages: relative to the root if it lies within the project. */
  nameOf(path: string): string {
    return printable(isInside(this.root, path) ? relativeTo(this.root, path) : path);
  }

  uses({ format, file }: SelectorFile | Baseline): boolean {
    return firstNameOf(this.snapshot, file.path) === this.pathOf(format);
  }

  private readable<Name extends SuppressionFormat>(name: Name): Subjects[Name] | undefined {
    if (this.settings.isForeign) return undefined;
    const file = readAs(this.snapshot, name, this.pathOf(name));
    return file?.format === "unreadable" ? undefined : file;
  }
}

/** The folders below `top` that are marked as a project's root, whether or not they have a say. No file is opened. */
export const innerRootsOf = cached<readonly string[]>(
  (snapshot, top) =>
    foldersUnder(snapshot, top).filter(
      (folder) =>
        folder !== top &&
        rootAround(snapshot, folder) === folder &&
        !isExcluded(snapshot, childOf(folder, "plumbline.json")),
    ),
  sameItems,
);

/** Whether a project has a say, and a suppression file or a report. */
export function usesScanner(snapshot: Snapshot, root: string): boolean {
  const project = projectFilesAt(snapshot, root);
  const has = (format: SuppressionFormat): unknown =>
    project.settings[format] ?? formatAt(snapshot, project.pathOf(format));
  return !liesAmongSkills(snapshot, root) && (suppressionFormats.some(has) || reportPathsAt(snapshot, root).length > 0);
}

/** The roots of the projects in the workspace that have a report or a suppression file. */
export const scannerRoots = cached<readonly string[], void>((snapshot) => {
  const roots = new Set(snapshot.roots.flatMap((top) => [top, ...innerRootsOf(snapshot, top)]));
  return [...roots].filter((root) => usesScanner(snapshot, root)).sort();
}, sameItems);
