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
  const { snapshot } = project;
  const caveats: Caveat[] = [];
  const add = (kind: Caveat["kind"], path: string, message: (name: string) => string, subject?: Subject): void =>
    void caveats.push({ kind, subject, message: message(project.nameOf(path)) });
  const configPath = childOf(project.root, "plumbline.json");
  const config = readAs(snapshot, "config", configPath);
  if (config && !("sound" in config && config.sound))
    add("rejected", configPath, (file) => `${file} has errors.`, config);
  for (const format of suppressionFormats) {
    const path = project.pathOf(format);
    const subject = readAs(snapshot, format, path);
    const named = project.settings[format] !== undefined;
    if (named && !subject) {
      const message = `The scanner will reject ${project.nameOf(path)}, because it does not exist.`;
      caveats.push({ kind: "rejected", message, isMissing: true });
    } else if (subject && (subject.format === "unreadable" || subject.rejected))
      add("rejected", path, (file) => `The scanner will reject ${file}.`, subject);
    for (const other of named ? [] : project.conventionalPaths(format))
      if (firstNameOf(snapshot, other) !== path && formatAt(snapshot, other))
        add("note", other, (file) => `${file} is not in use, because ${project.nameOf(path)} is.`);
  }
  const { dispositions, settings, evidence } = project;
  if (settings.dispositions !== undefined && (dispositions?.format !== "dispositions" || dispositions.rejected))
    add(
      "rejected",
      resolveFrom(project.root, settings.dispositions),
      (file) => `The scanner will reject ${file}.`,
      dispositions,
    );
  for (const path of doubtfulReportsAt(snapshot, project.root))
    add("unreadable", path, (file) => `${file} cannot be read, and may be a report.`);
  const [rivals] = settings.reports ? [] : evidence.rivals;
  if (rivals?.[0]) {
    const names = [...new Set(evidence.rivals.flat().map(({ report }) => project.nameOf(report.file.path)))];
    const { target, report } = rivals[0];
    add(
      "doubt",
      report.file.path,
      (file) => `${listOf(names, "and")} differ on ${quote(target.skillPath)}. The newest, ${file}, is shown.`,
    );
  }
  for (const { path, report } of project.reports) {
    if (!report) add("unreadable", path, (file) => `The report ${file} is missing.`);
    else if (report.format === "unreadable" || !report.targets) {
      const outcome =
        "lastSound" in report && report.lastSound
          ? "Its last findings are shown, and may be outdated."
          : "Its findings are unknown.";
      add("unreadable", path, (file) => `${file} cannot be read. ${outcome}`, report);
    }
  }
  for (const path of new Set(
    project.evidence.scans.filter(({ target }) => target.dropped > 0).map(({ report }) => report.file.path),
  )) {
    add(
      "doubt",
      path,
      (file) => `${file} was made with --baseline, --waivers or --disposition, so what it hides is unknown.`,
    );
  }
  // An editor without trust does not run git at all, and that is no failure.
  const checkout = snapshot.git && !settings.isForeign ? checkoutAround(snapshot, project.root) : undefined;
  if (isFailure(checkout))
    caveats.push({ kind: "doubt", message: `The project's files are unknown, because ${checkout.failure}.` });
  const silence = unseenSilencingWarning(project);
  if (silence) caveats.push({ kind: "note", message: silence });
  for (const root of innerRootsOf(snapshot, project.root)) {
    if (answeringRoot(snapshot, root) !== project.root) continue;
    const place = /\/(skills|plugins)$/.test(root) ? "among the skills" : "inside a skill";
    const inner = projectFilesAt(snapshot, root);
    for (const path of [childOf(root, "plumbline.json"), ...suppressionFormats.map((format) => inner.pathOf(format))])
      if (formatAt(snapshot, path)) add("note", path, (file) => `${file} lies ${place}, so it suppresses nothing.`);
  }
  return caveats;
}
