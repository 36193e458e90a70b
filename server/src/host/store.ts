// The files of ours that are known, from buffers or the disk, and snapshots of them.
import { lstatSync } from "node:fs";
import {
  dataFileName,
  filesNamedBy,
  folderOf,
  formatOf,
  isReadable,
  nextChangeOfTime,
  readFile,
  recognizeAgain,
  Snapshot,
  type Format,
  type ParsedFile,
  type ReportFile,
  type SourceFile,
} from "../analysis";
import { Discovery } from "./discovery";
import { CachedDisk } from "./disk";
import { formatOnDisk, readAs } from "./identify";
import { causeOf, kindOnDisk } from "./read";

export class FileStore {
  readonly buffers = new Map<string, SourceFile>();
  readonly files = new Map<string, ParsedFile>();
  /** These are checked one at a time, and not kept. */
  readonly databases = new Set<string>();
  /** JSON and YAML files that could not be opened, so that nobody knows whether they are ours. */
  readonly unidentified = new Map<string, string>();
  discovery: Discovery;
  disk: CachedDisk;
  private readonly earlierReports = new Map<string, ReportFile>();
  private readonly addedReports = new Map<string, string>();
  private named = new Map<string, Format>();
  private latest: Snapshot | undefined;
  private validUntil = 0;

  constructor(roots: readonly string[]) {
    this.discovery = new Discovery(roots);
    this.disk = new CachedDisk(this.discovery, this.buffers);
  }

  setRoots(roots: readonly string[]): void {
    this.discovery = new Discovery(roots);
    this.renewDisk();
  }

  renewDisk(): void {
    this.disk = new CachedDisk(this.discovery, this.buffers);
    this.validUntil = 0;
  }

  formatAt(path: string): Format | undefined {
    const parsed = this.files.get(path);
    return parsed ? formatOf(parsed) : this.databases.has(path) ? "predicates" : undefined;
  }

  /** Whether a path counts while it is closed: discovery sees it, or the configuration or a scan names it. */
  keeps(path: string, isFolder = false): boolean {
    return this.named.has(path) || this.discovery.sees(path, isFolder);
  }

  namedPaths(): string[] {
    return [...this.named.keys()];
  }

  identify(path: string): Format | undefined {
    const buffer = this.buffers.get(path);
    const earlier = this.formatAt(path);
    if (buffer) return this.named.get(path) ?? recognizeAgain(path, buffer.text, earlier);
    try {
      if (kindOnDisk(path) === "folder" || !lstatSync(path, { throwIfNoEntry: false })) return undefined;
      return this.named.get(path) ?? formatOnDisk(path, earlier);
    } catch (error) {
      if (dataFileName.test(path)) this.unidentified.set(path, causeOf(error));
      return undefined;
    }
  }

  /** Reads a file again, or drops it if it is gone or no longer ours. */
  load(path: string, format = this.identify(path)): void {
    if (!format) return this.drop(path);
    if (format === "predicates") {
      if (!this.databases.has(path)) this.drop(path);
      return void this.databases.add(path);
    }
    const previous = this.files.get(path);
    const file = this.buffers.get(path) ?? readAs(path, format);
    this.databases.delete(path);
    this.put(readFile(file, format, previous));
  }

  put(parsed: ParsedFile): void {
    const { path } = parsed.file;
    const previous = this.files.get(path);
    if (isReadable(parsed)) this.earlierReports.delete(path);
    else if (isReadable(previous)) this.earlierReports.set(path, previous);
    this.files.set(path, parsed);
    this.validUntil = 0;
    if (formatOf(parsed) === "config") this.followNames();
  }

  drop(path: string): void {
    const format = this.formatAt(path);
    if (!format) return;
    [this.files, this.databases, this.earlierReports].forEach((known) => known.delete(path));
    this.validUntil = 0;
    if (format === "config") this.followNames();
  }

  addReport(root: string, report: ReportFile): void {
    this.addedReports.set(root, report.file.path);
    this.put(report);
    this.followNames();
  }

  snapshot(): Snapshot {
    const now = Date.now();
    if (this.latest && now < this.validUntil) return this.latest;
    const { discovery, disk } = this;
    const copies = {
      files: new Map(this.files),
      earlierReports: new Map(this.earlierReports),
      addedReports: new Map(this.addedReports),
    };
    this.latest = new Snapshot({ roots: discovery.roots, disk, now, ...copies }, this.latest);
    this.validUntil = nextChangeOfTime(this.latest);
    return this.latest;
  }

  /** When the latest snapshot goes out of date by itself. */
  get expiry(): number {
    return this.validUntil;
  }

  private followNames(): void {
    const before = this.named;
    const configured = [...this.files.values()].flatMap((file) =>
      file.format === "config" ? filesNamedBy(file.settings, folderOf(file.file.path)) : [],
    );
    this.named = new Map([
      ...configured
        .filter(({ path }) => !path.endsWith("/plumbline.json"))
        .map(({ path, format }) => [path, format] as const),
      ...[...this.addedReports.values()].map((path) => [path, "report"] as const),
    ]);
    for (const path of before.keys()) {
      if (this.named.has(path)) continue;
      this.drop(path);
      if (this.buffers.has(path) || this.discovery.sees(path)) this.load(path);
    }
    for (const [path, format] of this.named) if (this.formatAt(path) !== format) this.load(path);
  }
}
