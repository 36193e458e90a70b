// A project's findings as a whole, and what makes them less than certain.

import { checkoutAround } from "../../core/checkout";
import { firstNameOf } from "../../core/discovery";
import type { Subject } from "../../core/format";
import { isFailure } from "../../core/host";
import { formatAt } from "../../core/identify";
import { childOf, resolveFrom } from "../../core/paths";
import { readAs } from "../../core/read";
import { groupBy } from "../../base/groups";
import { listOf, quote } from "../../base/quote";
import type { Scan } from "../findings/newest-scans";
import { unseenSilencingWarning } from "../findings/silenced";
import type { State } from "./audit";
import { answeringRoot, innerRootsOf, projectFilesAt, suppressionFormats } from "../project/project-files";
import type { Project } from "./project";
import { doubtfulReportsAt } from "../project/reports";

export type Group = State | "unplaced";

export interface Caveat {
  /** "rejected": the scanner would not run. "unreadable": findings may be missing. "doubt": they may be others. */
  readonly kind: "rejected" | "unreadable" | "doubt" | "note";
  readonly message: string;
  /** The file at fault, whose diagnostics say more. */
  readonly subject?: Subject;
  /** The settings name a suppression file that does not exist. */
  readonly isMissing?: boolean;
}

export function countsOf({ listedFindings, audit }: Project): Record<Group, number> {
  const counts = { active: 0, silenced: 0, waived: 0, baselined: 0, unplaced: 0 };
  for (const reported of listedFindings) {
    counts[audit.stateOf(reported)]++;
    if (!reported.where?.file) counts.unplaced++;
  }
  return counts;
}

/** Newest first. */
export function reportsInUse({ evidence }: Project): { path: string; timestamp: number }[] {
  return [...groupBy(evidence.scans, ({ report }) => report.file.path)]
    .map(([path, scans]) => ({
      path,
      timestamp: scans.reduce((newest, { target }) => Math.max(newest, target.timestamp), -Infinity),
    }))
    .sort((a, b) => b.timestamp - a.timestamp);
}

export function caveatsOf(project: Project): Caveat[] {
  return [...caveatsOnSuppressions(project), ...caveatsOnReports(project), ...caveatsOnFiles(project)];
}

function* caveatsOnSuppressions(project: Project): Generator<Caveat> {
  const { snapshot, root, settings } = project;
  const config = readAs(snapshot, "config", childOf(root, "plumbline.json"));
  if (config && !("sound" in config && config.sound))
    yield { kind: "rejected", message: "plumbline.json has errors.", subject: config };
  for (const format of suppressionFormats) {
    const path = project.pathOf(format);
    const name = project.nameOf(path);
    const subject = readAs(snapshot, format, path);
    const isNamed = settings[format] !== undefined;
    if (subject ? subject.format === "unreadable" || subject.rejected : isNamed) {
      const message = `The scanner will reject ${name}${subject ? "" : ", because it does not exist"}.`;
      yield { kind: "rejected", message, subject, isMissing: !subject };
    }
    for (const other of isNamed ? [] : project.conventionalPaths(format))
      if (firstNameOf(snapshot, other) !== path && formatAt(snapshot, other))
        yield { kind: "note", message: `${project.nameOf(other)} is not in use, because ${name} is.` };
  }
  const { dispositions } = project;
  if (settings.dispositions !== undefined && (dispositions?.format !== "dispositions" || dispositions.rejected)) {
    const name = project.nameOf(resolveFrom(root, settings.dispositions));
    yield { kind: "rejected", message: `The scanner will reject ${name}.`, subject: dispositions };
  }
}

function* caveatsOnReports(project: Project): Generator<Caveat> {
  const { snapshot, root, settings, evidence } = project;
  const nameOf = ({ report }: Scan): string => project.nameOf(report.file.path);
  for (const path of doubtfulReportsAt(snapshot, root))
    yield { kind: "unreadable", message: `${project.nameOf(path)} cannot be read, and may be a report.` };
  const newest = evidence.rivals[0]?.[0];
  if (newest && !settings.reports) {
    const names = listOf([...new Set(evidence.rivals.flat().map(nameOf))], "and");
    const message = `${names} differ on ${quote(newest.target.skillPath)}. The newest, ${nameOf(newest)}, is shown.`;
    yield { kind: "doubt", message };
  }
  for (const { path, report } of project.reports) {
    if (!report) yield { kind: "unreadable", message: `The report ${project.nameOf(path)} is missing.` };
    else if (report.format === "unreadable" || !report.targets) {
      const message = `${project.nameOf(path)} cannot be read. Its findings are unknown.`;
      yield { kind: "unreadable", message, subject: report };
    }
  }
  for (const name of new Set(evidence.scans.filter(({ target }) => target.dropped > 0).map(nameOf))) {
    const message = `${name} was made with --baseline, --waivers or --disposition, so what it hides is unknown.`;
    yield { kind: "doubt", message };
  }
}

function* caveatsOnFiles(project: Project): Generator<Caveat> {
  const { snapshot, settings } = project;
  // An editor without trust does not run git at all, and that is no failure.
  const checkout = snapshot.git && !settings.isForeign ? checkoutAround(snapshot, project.root) : undefined;
  if (isFailure(checkout))
    yield { kind: "doubt", message: `The project's files are unknown, because ${checkout.failure}.` };
  const silence = unseenSilencingWarning(snapshot, project.root);
  if (silence) yield { kind: "note", message: silence };
  for (const root of innerRootsOf(snapshot, project.root)) {
    if (answeringRoot(snapshot, root) !== project.root) continue;
    const place = /\/(skills|plugins)$/.test(root) ? "among the skills" : "inside a skill";
    const inner = projectFilesAt(snapshot, root);
    for (const path of [childOf(root, "plumbline.json"), ...suppressionFormats.map((format) => inner.pathOf(format))])
      if (formatAt(snapshot, path))
        yield { kind: "note", message: `${project.nameOf(path)} lies ${place}, so it suppresses nothing.` };
  }
}
