// What a project's reports say: the newest findings per target, placed on local files and indexed. The class `Evidence`
// is this index. It has nothing to do with the option --evidence, which shows a finding's matched text (see
// match-links.ts).

import { cachedInSteps } from "../../core/snapshot";
import { awaited } from "../../base/steps";
import { addTo, oncePer, remembered } from "../../base/groups";
import {
  findingSeverities,
  strictness,
  type Finding,
  type FindingSeverity,
  type RecommendedAction,
} from "../files/finding";
import { asciiLower } from "../files/fingerprint";
import { namesOf, parsePath, platformOf, type Platform, type ScannerPath } from "../files/paths";
import type { ReportFile, SilencedBy } from "../files/report";
import type { LocalFiles } from "../project/local-files";
import { projectFilesAt } from "../project/project-files";
import { doubtfulReportsAt } from "../project/reports";
import { carried } from "./renamed-paths";
import { newestScans, type Scan } from "./newest-scans";
import type { Placement } from "./placement";
import { SuffixIndex } from "../files/suffix-index";
import { completeFrom } from "../files/thinning";

/** One spelling of a path in one report. */
export interface ReportedPath {
  readonly path: ScannerPath;
  readonly platform: Platform;
  /** Undefined where it is ambiguous, unmapped or gone. */
  readonly file?: string;
  readonly findings: PlacedFinding[];
}

/** A finding with its scan and its local file. Variables of this type are called `reported`. */
export interface PlacedFinding {
  /** Its place in `Evidence.findings`. */
  readonly id: number;
  readonly finding: Finding;
  readonly scan: Scan;
  /** In the target's list of findings, or of silenced ones. */
  readonly indexInScan: number;
  readonly silencedBy?: SilencedBy;
  readonly where?: ReportedPath;
}

export const evidenceAt = cachedInSteps<Evidence>(function* (snapshot, root) {
  const project = projectFilesAt(snapshot, root);
  const { local, settings } = project;
  const reports = yield* awaited(() => [
    ...project.reports.map(({ report }) =>
      report?.format === "report" ? carried(report, local, settings.pathMappings) : undefined,
    ),
    ...doubtfulReportsAt(snapshot, root).map(() => undefined),
  ]);
  const { scans, rivals } = yield* newestScans(
    reports.flatMap((report) => (report?.targets ? report : [])),
    local,
    settings.pathMappings,
  );
  const evidence = new Evidence(reports, local, scans, rivals);
  for (const scan of scans) {
    evidence.addScan(scan);
    yield 0;
  }
  return evidence;
});

export class Evidence {
  /** The lowest severity whose findings no --min-severity can have dropped. */
  readonly completeFrom: FindingSeverity;
  readonly placements: readonly Placement[];
  readonly findings: PlacedFinding[] = [];
  /** Every scanned path, with or without findings. */
  readonly paths: ReportedPath[] = [];
  readonly pathIndex = new SuffixIndex<ReportedPath>();
  readonly pathsByFile = new Map<string, ReportedPath[]>();
  /** By the rule id in lower case. */
  readonly byRule = new Map<string, PlacedFinding[]>();
  readonly byFingerprint = new Map<string, PlacedFinding[]>();
  /**
   * There is a scan, and no report is broken, filtered, or made with a preset that drops findings. Only then does a
   * missing finding mean anything.
   */
  readonly complete: boolean;
  private readonly spellings = new Map<ReportFile, Map<string, ReportedPath>>();

  constructor(
    /** A report that is missing or unreadable is undefined. */
    files: readonly (ReportFile | undefined)[],
    readonly local: LocalFiles,
    readonly scans: readonly Scan[],
    /** Scans of one target that differ, the one in use first. */
    readonly rivals: readonly (readonly Scan[])[],
  ) {
    this.placements = [...new Map(this.scans.map(({ placement }) => [placement.key, placement])).values()];
    this.complete =
      this.scans.length > 0 &&
      files.every((file) => file?.targets) &&
      this.scans.every(({ target }) => target.dropped === 0 && !target.thinned);
    const floors = files.flatMap((file) => (file?.targets ? completeFrom(file.targets) : []));
    this.completeFrom = findingSeverities.findLast((level) => floors.includes(level)) ?? "critical";
  }

  findingsIn(file: string): readonly PlacedFinding[] {
    return this.pathsByFile.get(file)?.flatMap(({ findings }) => findings) ?? [];
  }

  /** The local paths that a written one names under each report's placement, and as it is. They need not exist. */
  placesOf(written: string): string[] {
    const places = [...this.placements.map(({ place }) => place(written)), this.local.resolve(written)];
    return places.filter((path) => path !== undefined);
  }

  addScan(scan: Scan): void {
    const paths = remembered(this.spellings, scan.report, () => new Map<string, ReportedPath>());
    const pathOf = (text: string): ReportedPath =>
      remembered(paths, text, () =>
        this.addPath(text, text === scan.target.skillPath ? scan.file : scan.placement.place(text)),
      );
    [scan.target.skillPath, ...scan.target.artifacts].forEach(pathOf);
    const add = (finding: Finding & { silencedBy?: SilencedBy }, indexInScan: number): void => {
      const { artifactPath, fingerprint, ruleId, silencedBy } = finding;
      const where = artifactPath === undefined ? undefined : pathOf(artifactPath);
      const reported = { id: this.findings.length, finding, scan, indexInScan, where, silencedBy };
      const twins = this.byFingerprint.get(fingerprint);
      if (twins?.some((twin) => standsFor(twin, reported))) return;
      const milder = twins?.find((twin) => standsFor(reported, twin));
      if (milder) return void Object.assign(milder, { finding, scan, indexInScan, silencedBy });
      addTo(this.byFingerprint, fingerprint, reported);
      this.findings.push(reported);
      where?.findings.push(reported);
      addTo(this.byRule, asciiLower(ruleId), reported);
    };
    scan.target.findings.forEach(add);
    scan.target.silenced?.forEach(add);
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

/** One spelling for each file of these findings. It is remembered, because many entries can share one long list. */
export const filesOf = oncePer((findings: readonly PlacedFinding[]): readonly string[] => [
  ...new Map(findings.map(({ where }) => [where && identityOf(where), where?.path.text ?? ""])).values(),
]);

/** The action that the rule recommends, before any override, including one that the scan itself applied. */
export function ruleActionOf({ finding, scan }: PlacedFinding): RecommendedAction {
  const applied = scan.target.overridden.get(finding.fingerprint);
  return applied?.effective === finding.action ? applied.original : finding.action;
}

/**
 * Whether a finding can stand for one with its fingerprint from another scan. Several entry files can read one script,
 * and the scanner softens a finding where the entry file warns against it. The one that fails more gates is listed.
 */
function standsFor(kept: PlacedFinding, other: PlacedFinding): boolean {
  const [own, others] = [kept, other].map((reported) => [
    findingSeverities.indexOf(reported.finding.severity),
    strictness[reported.finding.action],
    strictness[ruleActionOf(reported)],
    reported.silencedBy ? Number(!reported.silencedBy.namesRule) : 2,
  ]) as [number[], number[]];
  return (
    kept.scan !== other.scan &&
    kept.where?.file === other.where?.file &&
    kept.finding.category === other.finding.category &&
    own.every((rank, index) => rank >= (others[index] as number))
  );
}
