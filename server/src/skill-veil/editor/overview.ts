// A project's findings as a whole, and what makes them less than certain.

import type { Subject } from "../../core/format";
import { formatAt } from "../../core/identify";
import { childOf, isInside, relativeTo, resolveFrom } from "../../core/paths";
import { readAs } from "../../core/read";
import { groupBy } from "../../syntax/groups";
import { printable } from "../../syntax/quote";
import { namesOf } from "../files/paths";
import type { State } from "../join/audit";
import type { PlacedFinding } from "../join/evidence";
import { isAbsolute } from "../join/placement";
import { suppressionFormats, type Project } from "../join/project";

export type Group = State | "unplaced";

export interface Caveat {
  /** "rejected": the scanner would not run. "unreadable": findings may be missing. */
  readonly kind: "rejected" | "unreadable" | "note";
  readonly message: string;
  /** The file at fault, whose diagnostics say more. */
  readonly subject?: Subject;
}

export function countsOf({ evidence, audit }: Project): Record<Group, number> {
  const counts = { active: 0, waived: 0, baselined: 0, unplaced: 0 };
  for (const reported of evidence.findings) {
    counts[audit.stateOf(reported)]++;
    if (!reported.where?.file) counts.unplaced++;
  }
  return counts;
}

/** By path from the project root, or by the report's spelling for unplaced findings. */
export function findingsByFile({ evidence, audit, root }: Project, group: Group): Map<string, PlacedFinding[]> {
  const members = evidence.findings.filter(
    (reported) => (reported.where?.file ? audit.stateOf(reported) : "unplaced") === group,
  );
  const groups = groupBy(members, ({ where }) => where?.file ?? where?.path.text ?? "(no path)");
  return new Map(
    [...groups].map(([path, findings]) => [printable(group === "unplaced" ? path : relativeTo(root, path)), findings]),
  );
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
    if (subject ? subject.format === "unreadable" || subject.rejected : named)
      add("rejected", path, (file) => `The scanner will reject ${file}.`, subject);
    for (const other of named ? [] : project.conventionalPaths(format))
      if (other !== path && formatAt(snapshot, other))
        add("note", other, (file) => `${file} is not in use, because ${project.nameOf(path)} is.`);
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
    add("note", path, (file) => `${file} was made with --baseline or --waivers, so it lacks the suppressed findings.`);
  }
  return caveats;
}

/** The scan argument under which the baseline's fingerprints hold. */
export function scanArgumentOf({ settings, baseline, root, coverage, local }: Project): string {
  if (settings.scanPath !== undefined) return settings.scanPath;
  const paths = baseline?.entries.flatMap(({ artifactPath }) => artifactPath ?? []) ?? [];
  const [first] = paths;
  if (first === undefined || /^\.[\\/]/.test(first)) return ".";
  if (isAbsolute(first)) return isInside(root, resolveFrom(root, first)) ? root : ".";
  if (first.startsWith(".."))
    return coverage.onlyFileMeantBy(first) && local.resolve(first.split(/[\\/]/, 2).join("/")) === root
      ? first.split(/[\\/]/, 2).join("/")
      : ".";
  // Without a leading dot, the argument was a folder's name, or the one file.
  const [top = "."] = namesOf(first);
  return paths.every((path) => namesOf(path)[0] === top) && local.snapshot.kind(resolveFrom(root, top)) ? top : ".";
}
