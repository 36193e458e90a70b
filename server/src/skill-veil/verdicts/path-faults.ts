// Why a selector's path does not do what its writer expects.

import { count, quote } from "../../base/quote";
import { endsWith, namesOf, parsePath, suffixFloor, type ScannerPath } from "../files/paths";
import type { Selector } from "../files/selector-file";
import type { ReportedPath } from "../findings/evidence";
import type { Project } from "./project";

/** The path as the scanner reads it on the platform that the project's reports come from. */
export function scannerPathOf(written: string, project: Project): ScannerPath {
  return parsePath(written, project.evidence.paths[0]?.platform);
}

export function isShort(path: ScannerPath): boolean {
  return path.length < suffixFloor && !path.absolute && !/^[a-z]:[\\/]/i.test(path.text);
}

/**
 * Whether the path is a glob or a folder, neither of which the scanner expands. Real file names can have braces, so a
 * path that names an existing or reported file is neither.
 */
export function unexpandedPattern(
  { artifactPath: written }: Selector,
  project: Project,
): "glob" | "folder" | undefined {
  if (written === undefined || written === "") return undefined;
  const { local, selections } = project;
  if (selections.pathsLike(written).matching.size > 0) return undefined;
  const kind = local.snapshot.kind(local.resolve(written) ?? "");
  if (kind === "file") return undefined;
  if (/[*?]|\{[^{}/]*,[^{}/]*\}/.test(written)) return "glob";
  return kind === "folder" || (/[\\/]$/.test(written) && !/\.\w+[\\/]+$/.test(written)) ? "folder" : undefined;
}

export function whyPathMisses(written: string, { path, platform }: ReportedPath): string {
  const selector = parsePath(written, platform);
  const [ours, theirs] = [namesOf(written), namesOf(path.text)];
  const reported = `the report spells the file ${quote(path.text)}`;
  if (/[\r\n]\s*$/.test(written)) return `its path ends in a line break, which YAML adds after ">" or "|"`;
  if (written !== written.trim()) return `its path has white space around it, and ${reported}`;
  if (platform === "posix" && written.includes("\\")) return `its path has backslashes, and ${reported}`;
  const overlap = (a: string[], b: string[]): boolean => endsWith(a, b) || endsWith(b, a);
  if (!overlap(ours, theirs)) {
    return overlap(namesOf(written.normalize()), namesOf(path.text.normalize()))
      ? `its path looks the same as the report's, but has another Unicode normalisation (composed or decomposed accents)`
      : `its path differs in letter case, and ${reported}`;
  }
  if (isShort(selector))
    return `its path has ${count(selector.length, "component")}, under the three that a suffix needs, and ${reported}`;
  return reported;
}
