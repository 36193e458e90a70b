// Carries out a scan's tasks: has their copies scanned, and gives the lines of the report.

import { oncePer } from "../base/groups";
import { folderOf, resolveFrom } from "../core/paths";
import type { Steps } from "../base/steps";
import {
  everyInputOf,
  ownInput,
  withReading,
  type RawFinding,
  type RawTarget,
  type ReportLine,
  type ScanTask,
  type Spelling,
} from "../skill-veil";
import { inSlices } from "../host/slices";
import type { PrivateCopy } from "./private-copy";
import { ScanFailure, ScannerHung } from "./scan-failure";
import { scanWithSilenced } from "./silenced-scan";
import type { StagedTask, Staging } from "./staging";

export class TaskRun {
  private readonly started = new Date().toISOString();
  private readonly scan = oncePer(scanWithSilenced);
  /** Why a target that is no agent file was not scanned. The gate counts only agent files, so the scan must fail. */
  private loss: string | undefined;

  constructor(
    private readonly staging: Staging,
    private readonly spelling: Spelling,
  ) {}

  /** The files that could not be scanned are then among the staging's failures. */
  async run(tasks: readonly ScanTask[]): Promise<ReportLine[]> {
    const staged = await inSlices(this.staging.stage(tasks));
    // What the cache lacks is ordered at once, so that it is dealt out together. The rest is read meanwhile.
    const isKnown = (each: StagedTask): boolean => copiesOf(each).every(({ seemsKnown }) => seemsKnown);
    const ordered = staged.filter((each) => !isKnown(each)).map((each) => this.linesOf(each));
    const known = inSlices(this.startEach(staged.splice(0).filter(isKnown))).then((all) => Promise.all(all));
    const lines = (await Promise.all([...ordered, known.then((all) => all.flat())])).flat();
    if (this.loss) throw new ScanFailure(this.loss);
    return lines;
  }

  /** It empties the list as it goes, which frees each copy's reports. */
  private *startEach(staged: StagedTask[]): Steps<Promise<ReportLine[]>[]> {
    const all: Promise<ReportLine[]>[] = [];
    for (let each = staged.pop(); each; each = staged.pop()) {
      const lines = this.linesOf(each);
      // Its failure is seen later, along with the others'.
      lines.catch(() => undefined);
      all.push(lines);
      yield 0;
    }
    return all;
  }

  /** One line, or none where the file is not scanned. */
  private async linesOf(staged: StagedTask): Promise<ReportLine[]> {
    const { task, own, readings } = staged;
    try {
      await Promise.all(copiesOf(staged).map((copy) => this.scan(copy)));
      let report = await this.reportOn(task, own);
      // The scanner did not take it for a target, so it is handed over like any other file.
      if (!report && task.isAgentFile) report = await this.reportOn(task, this.staging.reference(task));
      if (!report && task.role !== "guess") this.staging.failures.set(task.file, "the scanner gave no report on it");
      if (!report || this.staging.failures.has(task.file)) return [];
      const asItIs = new Set([...report.findings, ...(report.silenced_findings ?? [])]);
      for (const { copy, lines } of readings)
        for (const found of await this.scan(copy)) report = withReading(report, found, lines);
      // Its skill's report speaks for such a file as it is. A reference would get more findings than it does there.
      return [this.stamped(task, task.role === "read with its skill" ? without(report, asItIs) : report)];
    } catch (error) {
      if (!(error instanceof ScannerHung)) throw error;
      this.staging.failures.set(task.file, `the scanner gave no answer, and was stopped after ${error.seconds} s`);
      if (!task.isAgentFile) this.loss = `${this.spelling.of(task.file)} was not scanned. ${error.message}`;
      return [];
    }
  }

  private async reportOn({ file }: ScanTask, copy: PrivateCopy): Promise<RawTarget | undefined> {
    const spelled = this.spelling.of(file);
    return (await this.scan(copy)).find(({ skill_path: path }) => path === spelled);
  }

  /** A result from the cache holds for the files as they are now, so it is dated now. */
  private stamped(task: ScanTask, report: RawTarget): ReportLine {
    const { file, role } = task;
    const isAlone = report.scan_additional && (role === "target" || role === "guess");
    const stamps = new Map([[ownInput, this.staging.stampAt(file)]]);
    for (const name of isAlone ? [] : everyInputOf(task).slice(1))
      stamps.set(name, this.staging.stampAt(resolveFrom(folderOf(file), name)));
    const times = { timestamp: this.started, scan_started: this.started };
    const text = JSON.stringify({ ...report, ...times, scan_inputs: Object.fromEntries(stamps) });
    return { skillPath: report.skill_path, text };
  }
}

function without(report: RawTarget, dropped: ReadonlySet<RawFinding>): RawTarget {
  const stays = (finding: RawFinding): boolean => !dropped.has(finding);
  return {
    ...report,
    findings: report.findings.filter(stays),
    silenced_findings: report.silenced_findings?.filter(stays),
  };
}

function copiesOf({ own, readings }: StagedTask): PrivateCopy[] {
  return [own, ...readings.map(({ copy }) => copy)];
}
