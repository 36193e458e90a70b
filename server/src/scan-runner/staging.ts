// Decides which private copies each task needs, and reads their files.

import { isFailure } from "../core/host";
import { childOf, folderOf, nameOf, relativeTo, resolveFrom } from "../core/paths";
import type { Snapshot } from "../core/snapshot";
import type { Steps } from "../base/steps";
import {
  mayHaveReadings,
  mostSweptScripts,
  readingsOf,
  stampOf,
  type FileStamp,
  type OtherReading,
  type ScanTask,
  type Spelling,
} from "../skill-veil";
import { addTo, groupBy } from "../base/groups";
import { limits } from "../syntax/source";
import { decode } from "../host/read";
import { FileContent } from "./parcel";
import { layoutOfReference, layoutOfTargets, PrivateCopy } from "./private-copy";
import type { ScanPool } from "./scan-pool";

export interface StagedTask {
  readonly task: ScanTask;
  /** The targets of one folder read the same scripts and manifests, so they share this. */
  readonly own: PrivateCopy;
  /** Its other readings, and for a script that a sweep passes over, the copies that have it beside an entry file. */
  readonly readings: readonly { readonly copy: PrivateCopy; readonly lines?: OtherReading["lines"] }[];
}

interface Input {
  readonly content: FileContent;
  readonly stamp: FileStamp;
  readonly mayHaveReadings: boolean;
}

const nothing = Buffer.alloc(0);

export class Staging {
  /** The files that could not be read or scanned, each with the cause. */
  readonly failures = new Map<string, string>();
  private readonly inputs = new Map<string, Input>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly pool: ScanPool,
    private readonly spelling: Spelling,
  ) {}

  /** Without the tasks whose file cannot be read, or needs no scan of its own. */
  *stage(tasks: readonly ScanTask[]): Steps<StagedTask[]> {
    const sweeps = yield* this.furtherSweeps(tasks);
    const staged: StagedTask[] = [];
    const groups = groupBy(tasks, ({ file, role }) => (role === "target" ? childOf(folderOf(file), "") : file));
    for (const group of groups.values()) {
      let shared: PrivateCopy | undefined;
      for (const task of group) {
        const input = this.inputAt(task.file);
        if (!input) continue;
        const readings = task.isAgentFile && input.mayHaveReadings ? this.readings(task, input.content) : [];
        if (task.role === "read with its skill" && readings.length === 0) continue;
        const isTarget = task.role === "target" || task.role === "guess";
        const own = isTarget ? (shared ??= this.copyOfTargets(group)) : this.reference(task);
        staged.push({ task, own, readings: [...(sweeps.get(task.file) ?? []), ...readings] });
      }
      yield 0;
    }
    return staged;
  }

  /** Hands a file over as one that an entry file refers to. */
  reference({ file, role, inputs }: ScanTask, reading?: OtherReading): PrivateCopy {
    const layout = layoutOfReference(this.spelling.of(file), this.spelling.separator, reading?.extension);
    const name = layout.referenced?.name ?? "";
    const files = reading
      ? new Map([[name, FileContent.of(Buffer.from(reading.text))]])
      : this.contentsOf([[name, file]]);
    // Rules ask only whether these neighbours are there.
    for (const neighbour of role === "target" || role === "guess" ? [] : inputs.slice(1))
      if (this.inputAt(childOf(folderOf(file), neighbour)))
        files.set(neighbour.endsWith(".py") ? name.slice(0, -1) : neighbour, FileContent.of(nothing));
    return new PrivateCopy(this.pool, layout, files);
  }

  stampAt(path: string): FileStamp | undefined {
    return this.inputs.get(path)?.stamp;
  }

  private readings(task: ScanTask, content: FileContent): StagedTask["readings"] {
    const readings = readingsOf(decode(task.file, content.bytes()));
    return readings.map((reading) => ({ copy: this.reference(task, reading), lines: reading.lines }));
  }

  private copyOfTargets(group: readonly ScanTask[]): PrivateCopy {
    const [{ file: first, role }] = group as [ScanTask];
    const layout = layoutOfTargets(this.spelling.of(first), this.spelling.separator, role === "guess");
    const files = group.flatMap(({ file, inputs }) =>
      inputs.map((name, index) => [name, index === 0 ? file : resolveFrom(folderOf(file), name)] as const),
    );
    return new PrivateCopy(this.pool, layout, this.contentsOf(files));
  }

  /** By script. An entry file gets as many copies as it takes to read all that its sweep passes over. */
  private *furtherSweeps(tasks: readonly ScanTask[]): Steps<Map<string, StagedTask["readings"]>> {
    const scriptsByEntryFile = new Map<string, string[]>();
    for (const { file, passedOverBy = [] } of tasks)
      for (const entryFile of passedOverBy) addTo(scriptsByEntryFile, entryFile, file);
    const copies = new Map<string, { copy: PrivateCopy }[]>();
    for (const [entryFile, scripts] of scriptsByEntryFile)
      while (scripts.length > 0) {
        const some = scripts.splice(0, mostSweptScripts);
        const named = some.map((script) => [relativeTo(folderOf(entryFile), script), script] as const);
        const layout = layoutOfTargets(this.spelling.of(entryFile), this.spelling.separator);
        const copy = new PrivateCopy(this.pool, layout, this.contentsOf([[nameOf(entryFile), entryFile], ...named]));
        for (const script of some) addTo(copies, script, { copy });
        yield 0;
      }
    return copies;
  }

  private contentsOf(files: readonly (readonly [name: string, path: string])[]): Map<string, FileContent> {
    const contents = new Map<string, FileContent>();
    for (const [name, path] of files) {
      const input = this.inputAt(path);
      if (input) contents.set(name, input.content);
    }
    return contents;
  }

  /** If a file changes after this, its stamp stays, and so it counts as changed since the scan. */
  private inputAt(path: string): Input | undefined {
    if (this.inputs.has(path)) return this.inputs.get(path);
    const changed = this.snapshot.hostAt(path).stat(path)?.changed ?? 0;
    const bytes = this.read(path);
    if (!bytes) return undefined;
    const content = new FileContent(bytes, this.readerOf(path));
    const stamp = stampOf(bytes.length, changed, content.sha512);
    return this.inputs.set(path, { content, stamp, mayHaveReadings: mayHaveReadings(path, bytes) }).get(path);
  }

  private readerOf(path: string): () => Buffer {
    return () => this.read(path) ?? nothing;
  }

  private read(path: string): Buffer | undefined {
    const bytes = this.snapshot.hostAt(path).bytes(path, limits.agentFileSize);
    if (!isFailure(bytes)) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.failures.set(path, bytes.failure);
    // What could not be read the second time must not pass as scanned.
    return void this.inputs.delete(path);
  }
}
