// What a project's reports say: the newest findings per target, placed on local files and indexed.

import { addTo, remembered } from "../../syntax/groups";
import type { Finding } from "../files/finding";
import { asciiLower } from "../files/fingerprint";
import { namesOf, parsePath, platformOf, type Platform, type ScannerPath } from "../files/paths";
import type { ReportFile } from "../files/report";
import type { LocalFiles } from "./local-files";
import { newestScans, type Scan } from "./newest-scans";
import type { Placement } from "./placement";
import { SuffixIndex } from "./suffix-index";

/** One spelling of a path in one report. */
export interface ReportedPath {
  readonly path: ScannerPath;
  readonly platform: Platform;
  /** Undefined where it is ambiguous, unmapped or gone. */
  readonly file?: string;
  readonly findings: PlacedFinding[];
}

export interface PlacedFinding {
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
  readonly findings: PlacedFinding[] = [];
  readonly pathless: PlacedFinding[] = [];
  /** Every scanned path, with or without findings. */
  readonly paths: ReportedPath[] = [];
  readonly pathIndex = new SuffixIndex<ReportedPath>();
  readonly pathsByFile = new Map<string, ReportedPath[]>();
  /** By the rule id in lower case. */
  readonly byRule = new Map<string, PlacedFinding[]>();
  readonly byFingerprint = new Map<string, PlacedFinding[]>();
  /** Whether the absence of a finding means anything. */
  readonly complete: boolean;
  /** Some findings come from a report that has since become unreadable. */
  readonly isOutdated: boolean;

  constructor(
    files: readonly (ReportFile | undefined)[],
    readonly local: LocalFiles,
    mappings: ReadonlyMap<string, string>,
  ) {
    const reports = files.flatMap((file) => (file?.targets ? file : (file?.lastSound ?? [])));
    const someAreBroken = files.some((file) => !file?.targets);
    this.isOutdated = files.some((file) => file?.lastSound);
    this.scans = newestScans(reports, local, mappings);
    this.placements = [...new Map(this.scans.map(({ placement }) => [placement.key, placement])).values()];
    this.complete = this.scans.length > 0 && !someAreBroken && this.scans.every(({ target }) => target.dropped === 0);

    const known = new Map<ReportFile, Map<string, ReportedPath>>();
    const lowered = new Map<string, string>();
    for (const scan of this.scans) {
      const paths = remembered(known, scan.report, () => new Map<string, ReportedPath>());
      const pathOf = (text: string): ReportedPath =>
        remembered(paths, text, () => this.addPath(text, scan.placement.place(text)));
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

  findingsIn(file: string): readonly PlacedFinding[] {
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

function sameKind({ finding }: PlacedFinding, other: Finding): boolean {
  return finding.category === other.category && finding.severity === other.severity && finding.action === other.action;
}
