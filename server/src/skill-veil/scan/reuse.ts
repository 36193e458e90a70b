// Which part of the kept report still holds after a change, so that the editor scans only the rest.

import { checkoutAround } from "../../core/checkout";
import { isFailure } from "../../core/host";
import { childOf, folderOf, resolveFrom } from "../../core/paths";
import { isExcludedBy } from "../../core/projects";
import { readAs } from "../../core/read";
import type { Snapshot } from "../../core/snapshot";
import { awaited, mapInSteps, type Steps } from "../../core/steps";
import { groupBy } from "../../base/groups";
import { ownInput, type ReportFile, type ScanSetup, type TargetReport } from "../files/report";
import type { ProjectFiles } from "../project/project-files";
import { keptReport } from "../project/reports";
import { agentFilesAt } from "../agent-files/agent-files";
import { isAsStamped, needsDecoding } from "../agent-files/content";
import { everyInputOf, type ScanTask } from "./plan";
import { linesIn, type ReportLine } from "./raw-report";
import type { PathSelection } from "./selection";

export interface ReportReuse {
  /** The tasks whose result the report lacks. */
  readonly tasks: readonly ScanTask[];
  readonly dropsSome: boolean;
  /** The targets that stay. Undefined where the report is not laid out as we write it. */
  lines(): ReportLine[] | undefined;
}

/**
 * The kept report, if our own scan made it. One that git tracks is not reused, because anyone could have written it.
 */
export function reusableReport({ snapshot, root }: ProjectFiles): { report: ReportFile; setup: ScanSetup } | undefined {
  const path = childOf(root, keptReport);
  const checkout = checkoutAround(snapshot, root);
  if (checkout && !isFailure(checkout) && checkout.tracked.has(path)) return undefined;
  const report = readAs(snapshot, "report", path);
  const setup = report?.format === "report" ? report.targets?.[0]?.setup : undefined;
  return setup && { report: report as ReportFile, setup };
}

/** `tasks` are those that read something in the selection. The targets elsewhere stay as they are. */
export function* reuseOf(
  { snapshot, root }: ProjectFiles,
  report: ReportFile,
  tasks: readonly ScanTask[],
  selection: PathSelection,
): Steps<ReportReuse> {
  const targets = report.targets ?? [];
  const fileOf = ({ skillPath }: TargetReport): string => resolveFrom(root, skillPath);
  const byFile = groupBy(targets, fileOf);
  const { files } = yield* awaited(() => agentFilesAt(snapshot, root));
  const answered = yield* mapInSteps(tasks, (task) => isAnswered(snapshot, task, byFile.get(task.file) ?? []));
  const due = tasks.filter((_, index) => !answered[index]);
  const [planned, redone] = [tasks, due].map((some) => new Set(some.map(({ file }) => file)));
  const stays = (target: TargetReport): boolean => {
    const file = fileOf(target);
    if (planned?.has(file)) return !redone?.has(file);
    return !selection.has(file) && (files.has(file) || !(target.isAdditional || isExcludedBy(snapshot, root, file)));
  };
  const staying = yield* mapInSteps(targets, stays);
  return {
    tasks: due,
    dropsSome: staying.includes(false),
    lines() {
      const texts = linesIn(report.file.text.slice(0));
      if (texts.length !== targets.length) return undefined;
      return targets.flatMap(({ skillPath }, index) => (staying[index] ? { skillPath, text: texts[index] ?? "" } : []));
    },
  };
}

/**
 * Whether the earlier results still hold for a task: it has the same role, and each of its inputs is as it was stamped.
 */
function isAnswered(snapshot: Snapshot, task: ScanTask, earlier: readonly TargetReport[]): boolean {
  const [{ file, role }, inputs] = [task, everyInputOf(task)];
  if (role === "read with its skill" && !needsDecoding(snapshot, file)) return earlier.length === 0;
  const isOwn = earlier.some(({ isAdditional }) => !isAdditional);
  const stamps = (earlier.find(({ isAdditional }) => !isAdditional) ?? earlier[0])?.inputs;
  const names = role === "guess" && !isOwn ? inputs.slice(0, 1) : inputs;
  if (!stamps || (role !== "guess" && isOwn !== (role === "target"))) return false;
  return (
    Object.keys(stamps).length === names.length &&
    names.every((name, index) =>
      isAsStamped(snapshot, resolveFrom(folderOf(file), name), stamps[index === 0 ? ownInput : name]),
    )
  );
}
