// Chooses the newest scan of each target among a project's reports.

import { awaited, type Steps } from "../../base/steps";
import { groupBy } from "../../base/groups";
import { namesOf } from "../files/paths";
import type { ReportFile, TargetReport } from "../files/report";
import type { LocalFiles } from "../project/local-files";
import { nowhere, placementOf, type Placement } from "./placement";

/** One target of one report. */
export interface Scan {
  readonly report: ReportFile;
  readonly target: TargetReport;
  readonly placement: Placement;
  /** The target's local file, which need not exist. */
  readonly file?: string;
}

export function* newestScans(
  reports: readonly ReportFile[],
  local: LocalFiles,
  mappings: ReadonlyMap<string, string>,
): Steps<{ scans: Scan[]; rivals: Scan[][] }> {
  const rivals: Scan[][] = [];
  const placed: Scan[] = [];
  for (const report of reports) {
    const placement = yield* awaited(() => placementOf(report, local, mappings));
    for (const target of report.targets ?? []) {
      placed.push({ report, target, placement, file: placement.place(target.skillPath) });
      yield 0;
    }
  }
  if (reports.length < 2) return { scans: placed, rivals };
  const all = withoutDisplacingGuesses(placed);
  const newest = new Set(
    [...groupBy(all, ({ file, target }) => file ?? namesOf(target.skillPath).join("/")).values()].flatMap((same) => {
      const latest = same.reduce((a, b) => (b.target.timestamp > a.target.timestamp ? b : a));
      const others = same.filter(({ report }) => report !== latest.report);
      const differing = others.filter(({ target }) => contentOf(target) !== contentOf(latest.target));
      // Among scans with the same findings, prefer our own, which also lists the silenced ones.
      const best =
        others.find((each) => each.target.silenced && !latest.target.silenced && !differing.includes(each)) ?? latest;
      if (differing.length > 0) rivals.push([best, ...differing]);
      // One report can name a path twice, as a dataset of unpacked archives does, or two copies of a file.
      return same.filter(({ report }) => report === best.report);
    }),
  );
  // Drop the scan of a deleted target if newer reports have superseded the rest of its report. They could not mention
  // the deleted file, so its old findings would stay for ever.
  const repeated = new Set(all.filter((scan) => !newest.has(scan)).map(({ report }) => report));
  const latest = new Set([...newest].filter(({ file }) => local.has(file)).map(({ report }) => report));
  const scans = [...newest].filter(
    ({ report, file }) => !file || local.has(file) || !repeated.has(report) || latest.has(report),
  );
  return { scans, rivals };
}

function contentOf({ findings, inlineSuppressed, dropped }: TargetReport): string {
  const each = findings.map(({ fingerprint, severity, action }) => `${fingerprint} ${severity} ${action}`);
  return [inlineSuppressed, dropped, ...each.sort()].join();
}

/**
 * Leaves a report unplaced if its placement is only a guess and it would supersede a scan whose placement is certain.
 * It may be of another copy of the files, and must not hide this copy's findings.
 */
function withoutDisplacingGuesses(scans: readonly Scan[]): readonly Scan[] {
  const certain = groupBy(
    scans.filter(({ placement, file }) => file && !placement.guessed),
    ({ file }) => file,
  );
  const displaces = ({ placement, file, target }: Scan): boolean =>
    placement.guessed && (certain.get(file)?.every((rival) => rival.target.timestamp <= target.timestamp) ?? false);
  const doubted = new Set(scans.filter(displaces).map(({ report }) => report));
  return scans.map((scan) => (doubted.has(scan.report) ? { ...scan, placement: nowhere, file: undefined } : scan));
}
