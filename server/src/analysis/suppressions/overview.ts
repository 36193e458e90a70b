// A project's findings as a whole, and what makes them less than certain.
import type { SuppressionFormat } from "../../formats/recognize";
import { namesOf } from "../../formats/skill-veil/paths";
import { groupBy } from "../../syntax/groups";
import { printable } from "../../syntax/quote";
import type { State } from "../../workspace/audit";
import type { Reported } from "../../workspace/evidence";
import { isInside, relativeTo, resolveFrom } from "../../workspace/local-paths";
import { isAbsolute } from "../../workspace/placement";
import { isReadable, suppressionFormats, type Project } from "../../workspace/project";
import type { Snapshot } from "../../workspace/snapshot";

export type Group = State | "unplaced";

export interface Caveat {
  /** "rejected": the scanner would not run. "unreadable": findings may be missing. */
  readonly kind: "rejected" | "unreadable" | "note";
  readonly message: string;
  readonly path?: string;
}

export function usesScanner(project: Project): boolean {
  return project.reportFiles.length > 0 || Boolean(project.waivers ?? project.baseline ?? project.policy);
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
export function findingsByFile({ evidence, audit, root }: Project, group: Group): Map<string, Reported[]> {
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

export function caveatsOf(project: Project, snapshot: Snapshot): Caveat[] {
  const caveats: Caveat[] = [];
  const add = (kind: Caveat["kind"], path: string, message: (name: string) => string): void =>
    void caveats.push({ kind, path, message: message(project.nameOf(path)) });
  const config = resolveFrom(project.root, "plumbline.json");
  if (snapshot.files.has(config) && !project.config?.sound) add("rejected", config, (file) => `${file} has errors.`);
  for (const format of suppressionFormats) {
    const path = project.pathOf(format);
    if (isRejected(project, format, snapshot)) add("rejected", path, (file) => `The scanner will reject ${file}.`);
    const unused =
      project.settings[format] === undefined
        ? project.conventionalPaths(format).filter((other) => other !== path && snapshot.files.has(other))
        : [];
    for (const other of unused)
      add("note", other, (file) => `${file} is not in use, because ${project.nameOf(path)} is.`);
  }
  for (const report of project.reportFiles) {
    if (!report) add("unreadable", config, (file) => `A report that ${file} names is missing.`);
    else if (!isReadable(report)) {
      const outcome = snapshot.earlierReports.has(report.file.path)
        ? "Its last findings are shown, and may be outdated."
        : "Its findings are unknown.";
      add("unreadable", report.file.path, (file) => `${file} cannot be read. ${outcome}`);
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
  return paths.every((path) => namesOf(path)[0] === top) && local.disk.kind(resolveFrom(root, top)) ? top : ".";
}

function isRejected(project: Project, format: SuppressionFormat, { files }: Snapshot): boolean {
  return project[format]?.rejected ?? (files.has(project.pathOf(format)) || project.settings[format] !== undefined);
}
