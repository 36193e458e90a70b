// What a project's reports say: the newest findings per target, placed on local files and indexed.
import type { Finding } from "../formats/skill-veil/finding";
import { asciiLower } from "../formats/skill-veil/fingerprint";
import { namesOf, parsePath, platformOf, type Platform, type ScannerPath } from "../formats/skill-veil/paths";
import type { ReportFile, TargetReport } from "../formats/skill-veil/report";
import { addTo, remembered } from "../syntax/groups";
import type { LocalFiles } from "./local-files";
import { placementOf, type Placement } from "./placement";
import { SuffixIndex } from "./suffix-index";

export interface Scan {
  readonly report: ReportFile;
  readonly target: TargetReport;
  /** The target's local file, which need not exist. */
  readonly file?: string;
}

/** One spelling of a path in one report. */
export interface ReportedPath {
  readonly path: ScannerPath;
  readonly platform: Platform;
  /** Undefined where it is ambiguous, unmapped or gone. */
  readonly file?: string;
  readonly findings: Reported[];
}

export interface Reported {
  /** Its place in `Evidence.findings`. */
  readonly id: number;
  readonly finding: Finding;
  readonly scan: Scan;
  readonly indexInScan: number;
  readonly where?: ReportedPath;
}

export class Evidence {
  readonly scans: readonly Scan[];
  readonly placements: readonly Placement[];
  readonly findings: Reported[] = [];
  readonly pathless: Reported[] = [];
  /** Every scanned path, with or without findings. */
  readonly paths: ReportedPath[] = [];
  readonly pathIndex = new SuffixIndex<ReportedPath>();
  readonly pathsByFile = new Map<string, ReportedPath[]>();
  /** By the rule id in lower case. */
  readonly byRule = new Map<string, Reported[]>();
  readonly byFingerprint = new Map<string, Reported[]>();
  /** Whether the absence of a finding means anything. */
  readonly complete: boolean;

  constructor(
    reports: readonly ReportFile[],
    someAreBroken: boolean,
    readonly local: LocalFiles,
    mappings: ReadonlyMap<string, string>,
  ) {
    const placements = new Map(reports.map((report) => [report, placementOf(report, local, mappings)]));
    this.scans = newestScans(placements);
    const inUse = new Set(this.scans.map(({ report }) => report));
    this.placements = [...placements].flatMap(([report, place]) => (inUse.has(report) ? [place] : []));
    this.complete = this.scans.length > 0 && !someAreBroken && this.scans.every(({ target }) => target.dropped === 0);

    const known = new Map<ReportFile, Map<string, ReportedPath>>();
    const lowered = new Map<string, string>();
    for (const scan of this.scans) {
      const paths = remembered(known, scan.report, () => new Map<string, ReportedPath>());
      const pathOf = (text: string): ReportedPath =>
        paths.get(text) ?? remembered(paths, text, () => this.addPath(text, placements.get(scan.report)?.(text)));
      [scan.target.skillPath, ...scan.target.artifacts].forEach(pathOf);
      scan.target.findings.forEach((finding, indexInScan) => {
        const where = finding.artifactPath === undefined ? undefined : pathOf(finding.artifactPath);
        // Two entry files in one folder both sweep its scripts.
        const twins = this.byFingerprint.get(finding.fingerprint);
        if (twins?.some((twin) => twin.scan !== scan && twin.where?.file === where?.file && sameKind(twin, finding)))
          return;
        const reported = { id: this.findings.length, finding, scan, indexInScan, where };
        this.findings.push(reported);
        (where?.findings ?? this.pathless).push(reported);
        addTo(this.byFingerprint, finding.fingerprint, reported);
        addTo(
          this.byRule,
          remembered(lowered, finding.ruleId, () => asciiLower(finding.ruleId)),
          reported,
        );
      });
    }
  }

  findingsIn(file: string): readonly Reported[] {
    return this.pathsByFile.get(file)?.flatMap(({ findings }) => findings) ?? [];
  }

  private addPath(text: string, placed: string | undefined): ReportedPath {
    const platform = platformOf(text);
    const file = this.local.has(placed) ? placed : undefined;
    const reported = { path: parsePath(text, platform), platform, file, findings: [] };
    this.paths.push(reported);
    this.pathIndex.add(text, reported);
    if (file) addTo(this.pathsByFile, file, reported);
    return reported;
  }
}

/** Equal for the spellings of one file. */
export function identityOf({ file, path }: ReportedPath): string {
  return file ?? namesOf(path.text).join("/");
}

function sameKind({ finding }: Reported, other: Finding): boolean {
  return finding.category === other.category && finding.severity === other.severity && finding.action === other.action;
}

function newestScans(placements: ReadonlyMap<ReportFile, Placement>): Scan[] {
  const newest = new Map<string, Scan[]>();
  for (const [report, place] of placements) {
    for (const target of report.targets ?? []) {
      const file = place(target.skillPath);
      const key = file ?? namesOf(target.skillPath).join("/");
      const rivals = newest.get(key);
      // One report can name a path twice, as a dataset of unpacked archives does.
      const rival = rivals?.[0];
      if (rival?.report === report && rival.target.timestamp === target.timestamp)
        rivals?.push({ report, target, file });
      else if (!rival || rival.target.timestamp < target.timestamp) newest.set(key, [{ report, target, file }]);
    }
  }
  return [...newest.values()].flat();
}
