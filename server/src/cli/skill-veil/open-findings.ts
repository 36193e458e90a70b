// What every command that needs findings shares: the scan, and the projects and findings that it is about.

import { diagnoseSubject } from "../../core/diagnostics";
import { isInside } from "../../core/paths";
import type { Base } from "../../core/revision";
import type { Snapshot } from "../../core/snapshot";
import { Repository } from "../../host/git";
import { localPath } from "../../host/paths";
import { openRevision, type Staged } from "../../host/revision";
import {
  caveatsOf,
  partialReport,
  passesFilter,
  projectAround,
  projectAt,
  repeatsAmong,
  reportsInUse,
  resolutionsIn,
  usesScanner,
  type Account,
  type AuditedFinding,
  type Caveat,
  type FindingFilter,
  type PlacedFinding,
  type Project,
} from "../../skill-veil";
import { rowsOf } from "../rows";
import { openFolder, shown, warnOfBlindSpots } from "../targets";
import { CommandError, warn } from "../terminal";
import { rootsFor, updateKeptReports, useNamedReports, useNewScans, type ReportSources } from "./report-sources";
import { scopeOf, type CommandScope, type ProposedChange } from "./scope";

export interface ReportOptions extends ReportSources {
  /** The git revision to compare with. */
  readonly base?: string;
  /** Files that count as changed even if they do not differ from the base, as the user wrote them. */
  readonly alsoChanged?: readonly string[];
  /** The command's scan need read only what it is about. */
  readonly inPart?: boolean;
  /** What to judge in place of the disk. */
  readonly staged?: Staged;
  /** The command makes suppression files, so one that the settings name need not exist yet. */
  readonly createsFiles?: boolean;
}

export interface OpenFindings {
  readonly snapshot: Snapshot;
  readonly folder: string;
  /** The project around the folder, and those within it. */
  readonly projects: readonly Project[];
  /** Every finding in the folder. A gate looks at these. */
  readonly all: readonly AuditedFinding[];
  /** Those that pass the filters. */
  readonly findings: readonly AuditedFinding[];
  readonly reports: readonly { readonly path: string; readonly timestamp: number }[];
  /** Agent files that no report covers, and places that could not be read. */
  readonly unscanned: readonly string[];
  /** The state of the agent files that were asked about. */
  readonly account: Account;
  readonly scope: CommandScope;
  readonly caveats: readonly Caveat[];
  readonly base?: Base;
}

/**
 * Warns of all that makes the findings less than certain. Refuses where the scanner would not run, and where there is
 * no report, unless the command can do without one.
 */
export async function openFindings(
  written: string,
  options: ReportOptions & FindingFilter,
  needsReport = true,
  targets = openFolder(written, ", and name a report with --report"),
): Promise<OpenFindings> {
  const { folder } = targets;
  const { snapshot } = options.staged ?? targets;
  const change = await changeOf(snapshot, folder, options);
  const { root } = projectAround(snapshot, folder);
  const roots = options.report ? [root] : rootsFor(projectAt(snapshot, root), folder);
  const isPartial = Boolean(options.scan && options.inPart);
  const scope = scopeOf(
    roots.map((each) => projectAt(snapshot, each)),
    folder,
    isPartial,
    change,
  );
  if (options.report) useNamedReports(snapshot, root, options.report);
  else if (!options.scan) await updateKeptReports(snapshot, roots, options);
  else
    await useNewScans(snapshot, roots, options, {
      selection: scope.partial?.selection,
      inMemory: options.staged && partialReport,
    });
  const around = projectAt(snapshot, root);
  const projects = roots.flatMap((each) => (usesScanner(snapshot, each) ? projectAt(snapshot, each) : []));
  const caveats = projects.flatMap(caveatsOf).filter(({ isMissing }) => !(isMissing && options.createsFiles));
  // A file that cannot be opened may be a report, which matters only where reports are looked for.
  if (!options.scan) warnOfBlindSpots(targets);
  for (const caveat of caveats) explain(caveat, snapshot);
  if (caveats.some(({ kind }) => kind === "rejected")) {
    const isConflict = projects.some((project) => resolutionsIn(project).length > 0);
    throw new CommandError(
      isConflict ? 'Run "plumbline repair" to keep the entries of both sides.' : "Mend that first.",
    );
  }
  // An inner project can have agent files that the outer one does not know.
  const unread = projects.flatMap(({ unscanned }) => unscanned.filter((file) => !around.coverage.covers(file)));
  const account = accountWithin(
    { ...around.account, unscanned: [...new Set([...around.unscanned, ...unread])] },
    scope,
  );
  if (needsReport && !options.scan) requireReport(projects, folder);
  const isEmpty = around.evidence.scans.length === 0 && Object.values(account).flat().length === 0;
  if (options.scan && isEmpty && !change)
    throw new CommandError(`There is no skill or other agent file in ${shown(folder)}.`);

  // Below a project's root, the findings of other folders were not asked for.
  const isAsked = (project: Project, { where }: PlacedFinding): boolean =>
    isInside(folder, project.root) || scope.lists(where?.file ?? folder);
  const repeats = repeatsAmong(projects.map(({ audit }) => audit));
  const all = projects.flatMap((project) => {
    const { evidence, audit } = project;
    return evidence.findings.flatMap((each) => (isAsked(project, each) && !repeats.has(each) ? audit.on(each) : []));
  });
  const filter = { ...options, path: options.path?.map(localPath) };
  return {
    snapshot,
    folder,
    projects,
    all,
    findings: all.filter((each) => passesFilter(each, filter)),
    // A scan that had nothing to read has a report all the same.
    reports:
      options.scan && around.evidence.scans.length === 0
        ? around.reports.map(({ path }) => ({ path, timestamp: snapshot.now }))
        : projects.flatMap(reportsInUse),
    unscanned: account.unscanned,
    account,
    scope,
    caveats,
    base: change?.base,
  };
}

async function changeOf(
  snapshot: Snapshot,
  folder: string,
  { base: revision, alsoChanged = [], staged }: ReportOptions,
): Promise<ProposedChange | undefined> {
  if (revision === undefined) return undefined;
  if (revision === "HEAD" && !Repository.around(folder).head()) return { revision, changed: [] };
  const base = await openRevision(snapshot, folder, revision, staged);
  return { revision, base, changed: [...base.changed, ...alsoChanged.map(localPath)] };
}

export function accountWithin(account: Account, scope: CommandScope): Account {
  const states = Object.entries<readonly string[]>({ ...account });
  return { ...account, ...Object.fromEntries(states.map(([state, files]) => [state, files.filter(scope.counts)])) };
}

function requireReport(projects: readonly Project[], folder: string): void {
  const without = projects.filter(({ evidence }) => evidence.scans.length === 0);
  if (without.length === projects.length)
    throw new CommandError('There is no readable report. Make one with "plumbline scan", or add --scan.');
  const reaches = ({ root, evidence }: Project): boolean =>
    isInside(folder, root) || [...evidence.pathsByFile.keys()].some((file) => isInside(folder, file));
  if (!projects.some(reaches)) throw new CommandError(`No report covers ${shown(folder)}.`);
  for (const { root } of without)
    warn(`${shown(root)} has no readable report of its own, so its suppressions were not applied.`);
}

function explain({ message, subject }: Caveat, snapshot: Snapshot): void {
  warn(message);
  if (!subject) return;
  const errors = diagnoseSubject(snapshot, subject).filter(({ severity }) => severity === "error");
  for (const { file, line, column, code, message: cause } of rowsOf(subject.file, errors.slice(0, 5), false))
    warn(`${file}:${line}:${column}: ${code}: ${cause}`);
}
