// Carries out a scan's tasks: copies what each needs, has the copies scanned, and gives the lines of the report.

import { hash } from "node:crypto";
import { isFailure } from "../core/host";
import { childOf, folderOf, nameOf, resolveFrom } from "../core/paths";
import type { Snapshot } from "../core/snapshot";
import type { Steps } from "../core/steps";
import {
  decodedTextOf,
  everyInputOf,
  lineOf,
  ownInput,
  stampOf,
  withFindingsOf,
  type FileStamp,
  type RawTarget,
  type ReportLine,
  type ScanTask,
  type Spelling,
} from "../skill-veil";
import { groupBy } from "../base/groups";
import { limits } from "../syntax/source";
import { sweepFurther } from "./further-sweeps";
import { startCost } from "./parcel";
import { layoutOfReference, layoutOfTargets, PrivateCopy } from "./private-copy";
import { decode } from "../host/read";
import type { ScanPool } from "./scan-pool";
import { scanWithSilenced } from "./silenced-scan";
import { inSlices } from "../host/slices";

export interface TaskResults {
  readonly lines: readonly ReportLine[];
  /** The files that could not be scanned, each with the cause. */
  readonly failures: ReadonlyMap<string, string>;
}

/** A copy, and the tasks that get their report from it. */
interface Staged {
  readonly copy: PrivateCopy;
  readonly tasks: readonly ScanTask[];
}

export function runTasks(
  snapshot: Snapshot,
  pool: ScanPool,
  tasks: readonly ScanTask[],
  spelling: Spelling,
): Promise<TaskResults> {
  return new TaskRun(snapshot, pool, spelling).run(tasks);
}

class TaskRun {
  private readonly started = new Date().toISOString();
  private readonly failures = new Map<string, string>();
  private readonly stamps = new Map<string, FileStamp>();
  private isEager = false;
  private furtherSweeps = Promise.resolve(new Map<string, RawTarget[]>());

  constructor(
    private readonly snapshot: Snapshot,
    private readonly pool: ScanPool,
    private readonly spelling: Spelling,
  ) {}

  async run(tasks: readonly ScanTask[]): Promise<TaskResults> {
    // The targets of one folder read the same scripts and manifests, so they share a copy.
    const groups = groupBy(tasks, ({ file, role }) => (role === "target" ? childOf(folderOf(file), "") : file));
    const staged = await inSlices(this.stageAll(groups.values()));
    const costs = staged.map(({ copy: { parcel } }) => (parcel.mayNeedMore ? parcel.cost : 0));
    this.isEager = 3 * costs.reduce((a, b) => a + b, 0) < startCost;
    this.furtherSweeps = sweepFurther(this.pool, tasks, this.spelling, (path) => this.read(path));
    const [lines] = await Promise.all([Promise.all(staged.map((each) => this.scan(each))), this.furtherSweeps]);
    return { lines: lines.flat(), failures: this.failures };
  }

  private *stageAll(groups: Iterable<readonly ScanTask[]>): Steps<Staged[]> {
    const staged: Staged[] = [];
    for (const group of groups) {
      staged.push(...this.stage(group));
      yield 0;
    }
    return staged;
  }

  private stage(group: readonly ScanTask[]): Staged[] {
    const [{ file: first, role }] = group as [ScanTask];
    const layout = layoutOfTargets(this.spelling.of(first), this.spelling.separator, role === "guess");
    const copy = role === "target" || role === "guess" ? new PrivateCopy(this.pool, layout) : undefined;
    const [staged, readable, copied] = [[] as Staged[], [] as ScanTask[], new Set<string>()];
    for (const task of group) {
      const bytes = this.read(task.file);
      if (!bytes) continue;
      readable.push(task);
      for (const [index, name] of (copy ? task.inputs : []).entries()) {
        if (copied.has(name)) continue;
        const input = index === 0 ? bytes : this.read(resolveFrom(folderOf(first), name));
        if (input) copy?.add(name, input);
        copied.add(name);
      }
      if (role === "additional") staged.push(this.stageReference(task, bytes));
      const decoded = task.isAgentFile && mayNeedDecoding(task.file, bytes) && decodedTextOf(decode(task.file, bytes));
      if (decoded) staged.push(this.stageReference(task, Buffer.from(decoded)));
    }
    return copy && readable.length > 0 ? [{ copy, tasks: readable }, ...staged] : staged;
  }

  private stageReference(task: ScanTask, bytes: Buffer): Staged {
    const layout = layoutOfReference(this.spelling.of(task.file), this.spelling.separator);
    const copy = new PrivateCopy(this.pool, layout);
    const name = layout.referenced?.name ?? "";
    const inputs =
      task.role === "additional" || task.role === "read with its skill" ? task.inputs : [nameOf(task.file)];
    copy.add(name, bytes);
    // Rules ask only whether these neighbours are there.
    for (const neighbour of inputs.slice(1))
      if (this.read(childOf(folderOf(task.file), neighbour)))
        copy.add(neighbour.endsWith(".py") ? name.slice(0, -1) : neighbour, Buffer.alloc(0));
    return { copy, tasks: [{ ...task, role: "additional", inputs }] };
  }

  private async scan({ copy, tasks }: Staged): Promise<ReportLine[]> {
    const paths = tasks.map(({ file }) => this.spelling.of(file));
    const reports = await scanWithSilenced(copy, paths, this.isEager);
    const lines = tasks.map(async (task, index) => {
      const report = reports.find(({ skill_path: path }) => path === paths[index]);
      const others = task.passedOverBy?.length ? (await this.furtherSweeps).get(task.file) : undefined;
      if (report) return [this.lineFor(task, others?.reduce(withFindingsOf, report) ?? report)];
      // The scanner did not take it for a target, so it is handed over like any other file.
      const bytes = task.isAgentFile && task.role !== "additional" && this.read(task.file);
      if (bytes) return this.scan(this.stageReference(task, bytes));
      if (task.role !== "guess") this.failures.set(task.file, "the scanner gave no report on it");
      return [];
    });
    return (await Promise.all(lines)).flat();
  }

  private lineFor(task: ScanTask, report: RawTarget): ReportLine {
    const { file } = task;
    const stamps = everyInputOf(task).map((name, index) =>
      index === 0 ? [ownInput, this.stamps.get(file)] : [name, this.stamps.get(resolveFrom(folderOf(file), name))],
    );
    return lineOf({ ...report, scan_started: this.started, scan_inputs: Object.fromEntries(stamps) });
  }

  /** Undefined where the file cannot be read. */
  private read(path: string): Buffer | undefined {
    const host = this.snapshot.hostAt(path);
    // The time is taken first. If the file changes meanwhile, the digest then shows that.
    const changed = host.stat(path)?.changed ?? 0;
    const bytes = host.bytes(path, limits.agentFileSize);
    if (isFailure(bytes)) return void this.failures.set(path, bytes.failure);
    // If it changes between two reads, the first stamp stays, and so the file counts as changed.
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(bytes.length, changed, hash("sha512", bytes)));
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}

/** UTF-16 has a byte-order mark or NUL bytes. Compiled Python has a detector of its own. */
function mayNeedDecoding(path: string, bytes: Buffer): boolean {
  return ((bytes[0] ?? 0) >= 0xfe || bytes.includes(0)) && !/\.py[co]$/i.test(path);
}
