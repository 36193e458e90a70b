// Rewrites a report's paths, in memory, after the editor has renamed scanned files. The report then says what the next
// scan will.

import { isInside, relativeTo, renamed } from "../../core/paths";
import type { Finding } from "../files/finding";
import { pathsIn, type ReportFile, type TargetReport } from "../files/report";
import type { LocalFiles } from "../project/local-files";
import { placementOf } from "./placement";
import { withPath } from "../files/former-fingerprints";

/** A path is rewritten only if its old file is gone and the new one exists. So undoing the rename also undoes this. */
export function carried(report: ReportFile, local: LocalFiles, mappings: ReadonlyMap<string, string>): ReportFile {
  const renamings = local.snapshot.renamings.filter(({ from }) => isInside(local.root, from));
  if (renamings.length === 0 || !report.targets) return report;
  const { place } = placementOf(report, local, mappings);
  const reported = new Set(report.targets.flatMap(pathsIn));
  const covered = new Set([...reported].map(place));
  const moves = new Map<string, string>();
  for (const path of reported) {
    const before = place(path);
    if (before === undefined || local.snapshot.kind(before) === "file") continue;
    const after = renamed(before, renamings);
    if (isInside(local.root, after) && local.has(after) && !covered.has(after))
      moves.set(path, respelled(path, before, after, local.root));
  }
  return moves.size > 0 ? { ...report, targets: report.targets.map((target) => carriedTarget(target, moves)) } : report;
}

/** Spells the local file `after` in the way that `written` spells `before`. */
export function respelled(written: string, before: string, after: string, root: string): string {
  const [ours, theirs] = [written.split(/[\\/]/), before.split("/")];
  while (ours.length > 0 && ours.at(-1) === theirs.at(-1) && theirs.join("/") !== root)
    [ours, theirs].forEach((names) => names.pop());
  const base = theirs.join("/");
  if (!isInside(base, after)) return `./${relativeTo(root, after)}`;
  return [...ours, ...relativeTo(base, after).split("/")].join(written.includes("\\") ? "\\" : "/");
}

function carriedTarget(target: TargetReport, moves: ReadonlyMap<string, string>): TargetReport {
  const moved = (path: string): string => moves.get(path) ?? path;
  const rekeyed = new Map<string, string>();
  const carry = <F extends Finding>(finding: F): F => {
    const after = finding.artifactPath === undefined ? finding : withPath(finding, moved(finding.artifactPath));
    rekeyed.set(finding.fingerprint, after.fingerprint);
    return after;
  };
  return {
    ...target,
    skillPath: moved(target.skillPath),
    artifacts: target.artifacts.map(moved),
    findings: target.findings.map(carry),
    silenced: target.silenced?.map(carry),
    overridden: new Map([...target.overridden].map(([key, applied]) => [rekeyed.get(key) ?? key, applied])),
  };
}
