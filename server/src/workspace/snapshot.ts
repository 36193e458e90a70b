// Everything that the analysis knows at one moment.
import type { GroundTruth } from "../formats/ground-truth/read";
import type { ParsedFile } from "../formats/read";
import type { ReportFile } from "../formats/skill-veil/report";
import { groupBy, remembered } from "../syntax/groups";
import type { Disk } from "./disk";
import { folderOf, foldersUpTo, isInside, resolveFrom } from "./local-paths";
import { Memo } from "./memo";
import { Project } from "./project";

export interface SnapshotInput {
  /** The workspace folders. */
  readonly roots: readonly string[];
  /** Every file of ours but the predicate databases, which nothing else depends on. */
  readonly files: ReadonlyMap<string, ParsedFile>;
  readonly disk: Disk;
  readonly now: number;
  /** The last readable state of reports that are now broken. */
  readonly earlierReports?: ReadonlyMap<string, ReportFile>;
  /** A report kept outside each project, by project root. */
  readonly addedReports?: ReadonlyMap<string, string>;
}

export class Snapshot implements SnapshotInput {
  readonly roots: readonly string[];
  readonly files: ReadonlyMap<string, ParsedFile>;
  readonly disk: Disk;
  readonly now: number;
  readonly earlierReports: ReadonlyMap<string, ReportFile>;
  readonly addedReports: ReadonlyMap<string, string>;
  readonly memo: Memo;
  private readonly projectsByRoot = new Map<string, Project>();
  private readonly rootsByFolder: Map<string, string>;
  private filesByProject: Map<Project, ParsedFile[]> | undefined;
  private allProjects: Project[] | undefined;
  private samples: Map<string, GroundTruth[]> | undefined;

  /** Work done for an earlier snapshot is reused where it still holds. */
  constructor(input: SnapshotInput, earlier?: Snapshot) {
    ({ roots: this.roots, files: this.files, disk: this.disk, now: this.now } = input);
    this.earlierReports = input.earlierReports ?? new Map();
    this.addedReports = input.addedReports ?? new Map();
    this.memo = earlier?.memo ?? new Memo();
    this.rootsByFolder = this.memo.get("roots", [this.disk, ...this.roots], () => new Map<string, string>());
  }

  projectOf(file: string): Project {
    return this.projectAround(folderOf(file));
  }

  projectAround(folder: string): Project {
    return this.projectAt(remembered(this.rootsByFolder, folder, () => this.findRoot(folder)));
  }

  /** The projects that hold a file of ours. */
  projects(): readonly Project[] {
    return (this.allProjects ??= [
      ...new Set([...this.grouped().keys(), ...[...this.addedReports.keys()].map((root) => this.projectAt(root))]),
    ].sort((a, b) => (a.root < b.root ? -1 : 1)));
  }

  filesOf(project: Project): readonly ParsedFile[] {
    return this.grouped().get(project) ?? [];
  }

  /** The outermost workspace folder that holds a path. A stray folder is its own. */
  boundaryOf(folder: string): string {
    return this.roots.reduce((outer, root) => (isInside(root, outer) ? root : outer), folder);
  }

  /** A few of the project's other samples with this one's id. */
  namesakesOf(sample: GroundTruth): GroundTruth[] {
    const keyOf = ({ file, sampleId }: GroundTruth): string => `${sampleId} ${this.projectOf(file.path).root}`;
    this.samples ??= groupBy(
      [...this.files.values()]
        .filter((file) => file.format === "ground-truth")
        .filter(({ file }) => !this.projectOf(file.path).excludes(file.path))
        .sort(byPath),
      keyOf,
    );
    const group = sample.sampleId === undefined ? [] : (this.samples.get(keyOf(sample)) ?? []);
    return group.slice(0, 6).filter(({ file }) => file.path !== sample.file.path);
  }

  private projectAt(root: string): Project {
    return remembered(this.projectsByRoot, root, () => new Project(root, this));
  }

  private findRoot(folder: string): string {
    const start = folder.replace(/\/\.skill-veil(\/.*)?$/, "") || "/";
    for (const candidate of foldersUpTo(start, this.boundaryOf(start))) {
      const holds = (name: string): boolean => this.disk.kind(resolveFrom(candidate, name)) !== undefined;
      if (this.roots.includes(candidate) || holds(".skill-veil") || holds("plumbline.json")) return candidate;
    }
    return start;
  }

  private grouped(): Map<Project, ParsedFile[]> {
    if (this.filesByProject) return this.filesByProject;
    const added = new Set(this.addedReports.values());
    return (this.filesByProject = groupBy(
      [...this.files.values()].filter(({ file }) => !added.has(file.path)).sort(byPath),
      ({ file }) => this.projectOf(file.path),
    ));
  }
}

function byPath(a: ParsedFile, b: ParsedFile): number {
  return a.file.path < b.file.path ? -1 : 1;
}
