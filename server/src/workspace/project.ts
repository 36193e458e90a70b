// One project: its settings, the reports and suppression files in use, and their join.
import ignore from "ignore";
import { defaultSettings, type Config, type Settings } from "../formats/config";
import { formatOf, type ParsedFile } from "../formats/read";
import type { Format, SuppressionFormat } from "../formats/recognize";
import type { Baseline } from "../formats/skill-veil/baseline";
import type { ReportFile } from "../formats/skill-veil/report";
import { countExpired, type SelectorFile } from "../formats/skill-veil/selector-file";
import { printable } from "../syntax/quote";
import { Audit } from "./audit";
import { BaselineMatch } from "./baseline-match";
import { Coverage } from "./coverage";
import { Evidence } from "./evidence";
import { LocalFiles } from "./local-files";
import { isInside, relativeTo, resolveFrom } from "./local-paths";
import { Selections } from "./selection";
import type { Snapshot } from "./snapshot";

const extensions = {
  waivers: ["yaml", "yml", "json"],
  baseline: ["json", "yaml", "yml"],
  policy: ["yaml", "yml", "json"],
};
export const suppressionFormats = ["waivers", "baseline", "policy"] as const;

export interface NamedFile {
  readonly path: string;
  readonly format: Format;
  /** Where the configuration names it. */
  readonly at: readonly (string | number)[];
}

export function filesNamedBy(settings: Settings, root: string): NamedFile[] {
  const named = (written: string, format: Format, ...at: (string | number)[]): NamedFile => ({
    path: resolveFrom(root, written),
    format,
    at,
  });
  return [
    ...(settings.reports ?? []).map((written, index) => named(written, "report", "reports", index)),
    ...suppressionFormats.flatMap((format) =>
      settings[format] === undefined ? [] : named(settings[format], format, format),
    ),
  ];
}

export class Project {
  readonly config?: Config;
  readonly settings: Settings;
  readonly waivers?: SelectorFile;
  readonly baseline?: Baseline;
  readonly policy?: SelectorFile;
  private stale: boolean | undefined;
  private joined: Audit | undefined;
  private gathered: Evidence | undefined;

  constructor(
    readonly root: string,
    private readonly snapshot: Snapshot,
  ) {
    const config = snapshot.files.get(resolveFrom(root, "plumbline.json"));
    this.config = config?.format === "config" ? config : undefined;
    this.settings = this.config?.settings ?? defaultSettings;
    const [waivers, baseline, policy] = suppressionFormats.map((format) => snapshot.files.get(this.pathOf(format)));
    this.waivers = waivers?.format === "waivers" ? waivers : undefined;
    this.baseline = baseline?.format === "baseline" ? baseline : undefined;
    this.policy = policy?.format === "policy" ? policy : undefined;
  }

  /** The file in use, or where to create it. */
  pathOf(format: SuppressionFormat): string {
    const named = this.settings[format];
    if (named !== undefined) return resolveFrom(this.root, named);
    const paths = this.conventionalPaths(format);
    return paths.find((path) => this.snapshot.files.has(path)) ?? (paths[0] as string);
  }

  conventionalPaths(format: SuppressionFormat): string[] {
    return extensions[format].map((extension) => resolveFrom(this.root, `.skill-veil/${format}.${extension}`));
  }

  /** For messages: from the root, where it lies within. */
  nameOf(path: string): string {
    return printable(isInside(this.root, path) ? relativeTo(this.root, path) : path);
  }

  uses(file: SelectorFile | Baseline): boolean {
    return file === this[file.format];
  }

  excludes(path: string): boolean {
    if (this.settings.exclude.length === 0 || path === this.root || !isInside(this.root, path)) return false;
    const patterns = this.memo("exclude", [this.settings], () =>
      ignore({ allowRelativePaths: true }).add([...this.settings.exclude]),
    );
    return path !== this.config?.file.path && patterns.ignores(relativeTo(this.root, path));
  }

  /** Undefined for a report that the configuration names, and that is missing. */
  get reportFiles(): (ParsedFile | undefined)[] {
    const { files, addedReports } = this.snapshot;
    const named = this.settings.reports?.map((written) => files.get(resolveFrom(this.root, written)));
    const found =
      named ??
      this.snapshot.filesOf(this).filter((file) => formatOf(file) === "report" && !this.excludes(file.file.path));
    const added = files.get(addedReports.get(this.root) ?? "");
    return added && !found.includes(added) ? [...found, added] : found;
  }

  /** Whether findings come from a report that has since become unreadable. */
  get showsEarlierReport(): boolean {
    return (this.stale ??= this.reportFiles.some((file) => !isReadable(file) && this.earlierReading(file)));
  }

  get local(): LocalFiles {
    const { disk } = this.snapshot;
    const boundary = this.snapshot.boundaryOf(this.root);
    return this.memo("local", [disk, boundary], () => new LocalFiles(disk, this.root, boundary));
  }

  get evidence(): Evidence {
    if (this.gathered) return this.gathered;
    const files = this.reportFiles;
    const reports = files.flatMap((file) => (isReadable(file) ? file : (this.earlierReading(file) ?? [])));
    const broken = !files.every(isReadable);
    return (this.gathered = this.memo(
      "evidence",
      [this.local, this.settings, broken, ...reports],
      () => new Evidence(reports, broken, this.local, this.settings.pathMappings),
    ));
  }

  get coverage(): Coverage {
    const belongs = (file: string): boolean => this.snapshot.projectOf(file).root === this.root && !this.excludes(file);
    return this.memo("coverage", [this.evidence], () => new Coverage(this.evidence, belongs));
  }

  get selections(): Selections {
    return this.memo("selections", [this.evidence], () => new Selections(this.evidence));
  }

  get baselineMatch(): BaselineMatch {
    return this.memo(
      "baseline",
      [this.evidence, this.baseline],
      () => new BaselineMatch(this.baseline, this.evidence, this.coverage),
    );
  }

  get audit(): Audit {
    const { waivers, policy, snapshot } = this;
    return (this.joined ??= this.memo(
      "audit",
      [this.baselineMatch, waivers, policy, countExpired(waivers, snapshot.now), countExpired(policy, snapshot.now)],
      () => new Audit(this.evidence, this.selections, this.baselineMatch, waivers, policy, snapshot.now),
    ));
  }

  private earlierReading(file: ParsedFile | undefined): ReportFile | undefined {
    return file && this.snapshot.earlierReports.get(file.file.path);
  }

  private memo<T>(name: string, inputs: readonly unknown[], make: () => T): T {
    return this.snapshot.memo.get(`${name} ${this.root}`, inputs, make);
  }
}

export function isReadable(file: ParsedFile | undefined): file is ReportFile & { readonly targets: object } {
  return file?.format === "report" && file.targets !== undefined;
}
