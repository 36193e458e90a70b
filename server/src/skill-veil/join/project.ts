// One project: the reports and suppression files in use, and their join. It holds nothing, and asks the snapshot.

import type { Settings } from "../../core/config";
import { firstNameOf } from "../../core/discovery";
import type { Subjects, Unreadable } from "../../core/format";
import { formatAt, foundUnder } from "../../core/identify";
import { childOf, folderOf, isInside, relativeTo, resolveFrom } from "../../core/paths";
import { boundaryOf, rootAround, rootOf, settingsAt } from "../../core/projects";
import { readAs } from "../../core/read";
import { cached, cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, mapInSteps } from "../../core/steps";
import { sameItems } from "../../syntax/groups";
import { printable } from "../../syntax/quote";
import type { Baseline } from "../files/baseline";
import type { Dispositions } from "../files/dispositions";
import type { ReportFile } from "../files/report";
import type { SelectorFile } from "../files/selector-file";
import { carried } from "../triage/carried";
import { driftOf } from "../triage/drift";
import { Audit, type AuditedFinding } from "./audit";
import { BaselineMatch } from "./baseline-match";
import { Coverage } from "./coverage";
import { Evidence } from "./evidence";
import { LocalFiles } from "./local-files";
import { outdatedAt } from "./outdated";
import { doubtfulReportsAt, reportPathsAt } from "./reports";
import { Selections } from "./selection";
import { skillAround } from "./targets";
import { unscannedAt } from "./unscanned";

const extensions = {
  waivers: ["yaml", "yml", "json"],
  baseline: ["json", "yaml", "yml"],
  policy: ["yaml", "yml", "json"],
};
export const suppressionFormats = ["waivers", "baseline", "policy"] as const;
export type SuppressionFormat = (typeof suppressionFormats)[number];

/** `report` is undefined where the settings name a file that is missing. */
export interface ReportInUse {
  readonly path: string;
  readonly report: ReportFile | Unreadable | undefined;
}

export const projectAt = cached((snapshot, root) => new Project(snapshot, root));

export function projectOf(snapshot: Snapshot, file: string): Project {
  return projectAt(snapshot, rootOf(snapshot, file));
}

/** The root of the project that answers for a folder. A skill cannot answer for itself within another project. */
export function answeringRoot(snapshot: Snapshot, folder: string): string {
  const root = rootAround(snapshot, folder);
  return skillAround(snapshot, root) ? answeringRoot(snapshot, folderOf(root)) : root;
}

export function projectBehind({ audit }: AuditedFinding): Project {
  const { snapshot, root } = audit.evidence.local;
  return projectAt(snapshot, root);
}

/** The projects in the workspace that have a report or a suppression file. */
export function scannerProjects(snapshot: Snapshot): readonly Project[] {
  return allProjects(snapshot, "");
}

export class Project {
  readonly local: LocalFiles;

  constructor(
    readonly snapshot: Snapshot,
    readonly root: string,
  ) {
    this.local = new LocalFiles(snapshot, root, boundaryOf(snapshot, root));
  }

  get settings(): Settings {
    return settingsAt(this.snapshot, this.root);
  }

  get waivers(): SelectorFile | undefined {
    return this.readable("waivers");
  }

  get baseline(): Baseline | undefined {
    return this.readable("baseline");
  }

  get policy(): SelectorFile | undefined {
    return this.readable("policy");
  }

  /** Only where plumbline.json names one, because it loosens the gate. */
  get dispositions(): Dispositions | Unreadable | undefined {
    const named = this.settings.dispositions;
    return named === undefined ? undefined : readAs(this.snapshot, "dispositions", resolveFrom(this.root, named));
  }

  /** The targets that no report covers. */
  get unscanned(): readonly string[] {
    return unscannedAt(this.snapshot, this.root);
  }

  /** Those among them that have changed since Scan read them. */
  get outdated(): readonly string[] {
    return outdatedAt(this.snapshot, this.root);
  }

  get reports(): ReportInUse[] {
    return reportPathsAt(this.snapshot, this.root).map((path) => ({
      path,
      report: readAs(this.snapshot, "report", path),
    }));
  }

  get evidence(): Evidence {
    return evidenceAt(this.snapshot, this.root);
  }

  get coverage(): Coverage {
    return coverageAt(this.snapshot, this.root);
  }

  get selections(): Selections {
    return selectionsAt(this.snapshot, this.root);
  }

  get baselineMatch(): BaselineMatch {
    return baselineMatchAt(this.snapshot, this.root);
  }

  get audit(): Audit {
    return auditAt(this.snapshot, this.root);
  }

  /** The file in use, or where to create it. */
  pathOf(format: SuppressionFormat): string {
    const named = this.settings[format];
    if (named !== undefined) return firstNameOf(this.snapshot, resolveFrom(this.root, named));
    const paths = this.conventionalPaths(format);
    return firstNameOf(this.snapshot, paths.find((path) => formatAt(this.snapshot, path)) ?? (paths[0] as string));
  }

  conventionalPaths(format: SuppressionFormat): string[] {
    return extensions[format].map((extension) => childOf(this.root, `.skill-veil/${format}.${extension}`));
  }

  /** For messages: from the root, where it lies within. */
  nameOf(path: string): string {
    return printable(isInside(this.root, path) ? relativeTo(this.root, path) : path);
  }

  uses({ format, file }: SelectorFile | Baseline): boolean {
    return firstNameOf(this.snapshot, file.path) === this.pathOf(format);
  }

  private readable<Name extends SuppressionFormat>(name: Name): Subjects[Name] | undefined {
    const file = readAs(this.snapshot, name, this.pathOf(name));
    return file?.format === "unreadable" ? undefined : file;
  }
}

const allProjects = cached<readonly Project[]>((snapshot) => {
  const found = snapshot.roots.flatMap((folder) => foundUnder(snapshot, folder).files);
  const telling = found.filter(({ format }) => ["report", "config", ...suppressionFormats].includes(format));
  const roots = new Set([...snapshot.roots, ...telling.map(({ path }) => rootOf(snapshot, path))]);
  const usesScanner = (project: Project): boolean =>
    reportPathsAt(snapshot, project.root).length > 0 ||
    suppressionFormats.some((format) => project.settings[format] ?? formatAt(snapshot, project.pathOf(format)));
  return [...roots]
    .filter((root) => !skillAround(snapshot, root))
    .sort()
    .map((root) => projectAt(snapshot, root))
    .filter(usesScanner);
}, sameItems);

const evidenceAt = cachedInSteps<Evidence>(function* (snapshot, root) {
  const project = projectAt(snapshot, root);
  const { local, settings } = project;
  const reports = yield* awaited(() => [
    ...project.reports.map(({ report }) =>
      report?.format === "report" ? carried(report, local, settings.pathMappings) : undefined,
    ),
    ...doubtfulReportsAt(snapshot, root).map(() => undefined),
  ]);
  return yield* Evidence.gather(reports, local, settings.pathMappings);
});

const coverageAt = cached((snapshot, root) => new Coverage(evidenceAt(snapshot, root)));

const selectionsAt = cached((snapshot, root) => new Selections(evidenceAt(snapshot, root)));

const baselineMatchAt = cachedInSteps<BaselineMatch>(function* (snapshot, root) {
  const project = projectAt(snapshot, root);
  return yield* BaselineMatch.join(...(yield* awaited(() => [project.baseline, project.evidence] as const)));
});

const auditAt = cachedInSteps<Audit>(function* (snapshot, root) {
  const project = projectAt(snapshot, root);
  // The selections are kept, so the join itself is then quick.
  const [known, entries] = yield* awaited(() => [project.selections, project.waivers?.entries ?? []] as const);
  yield* mapInSteps(entries, (entry) => entry.sound && known.of(entry));
  return yield* awaited(() => auditOf(project));
});

function auditOf(project: Project): Audit {
  const { snapshot, root } = project;
  const { evidence, selections, baselineMatch, waivers, policy, dispositions } = project;
  const overlay = dispositions?.format === "dispositions" ? dispositions : undefined;
  const now = nowFor(snapshot, waivers, policy);
  return new Audit(evidence, selections, baselineMatch, waivers, policy, overlay, now, (reported) =>
    driftOf(projectAt(snapshot, root))
      .proofs.get(reported)
      ?.map(({ entry }) => entry),
  );
}

/** The time, for a result that must be redone when one of these entries expires. */
export function nowFor(snapshot: Snapshot, ...files: (SelectorFile | undefined)[]): number {
  const { now } = snapshot;
  for (const file of files)
    for (const { expiry } of file?.entries ?? [])
      if (expiry && expiry.milliseconds >= now) snapshot.expiresAt(expiry.milliseconds + 1);
  return now;
}
