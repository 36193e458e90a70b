// Serves the tree of findings and the status item, and keeps the lenses current.

import { isDeepStrictEqual } from "node:util";
import { CodeLensRefreshRequest } from "vscode-languageserver";
import { nameOf } from "../../core/paths";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, mapInSteps } from "../../base/steps";
import {
  agentFilesAt,
  caveatsOf,
  countRepairable,
  countsOf,
  editorThresholdOf,
  evidenceInBrief,
  gravestAmong,
  groupSizesOf,
  isPartOfVerdict,
  keptReport,
  locate,
  messageOf,
  openLensTitles,
  projectAt,
  reportsInUse,
  scannerProjects,
  treeOf,
  whereIs,
  type Branch,
  type Project,
} from "../../skill-veil";
import { oneLine, printable } from "../../base/quote";
import { notify, onCompanionRequest } from "../companion";
import { toLocation } from "../convert";
import type { Listing, ProjectOverview, TreeAddress, TreeRow } from "../messages/findings";
import type { Session } from "../session";
import { fileUri, pathOf } from "../uris";

const mostListed = 1000;
const undecided = ["failing", "active", "silenced", "unplaced"] as const;

export function serveFindings(session: Session): void {
  const { snapshot, scheduler, connection, client } = session;

  // An effect runs whenever its sources change. The client redraws, so it hears only of results that differ.
  const onEachChange = <T>(read: () => T[], act: (value: T[]) => unknown): void => {
    let known: T[] = [];
    scheduler.keep("workspace", () => {
      const value = read();
      if (!isDeepStrictEqual(value, known)) act((known = value));
    });
  };
  const overviews = (): ProjectOverview[] => scannerProjects(snapshot).map(overviewOf);
  if (session.companion) onEachChange(overviews, (all) => notify(session, "plumbline/overview", all));
  const refreshLenses = (): unknown => connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
  if (client.workspace?.codeLens?.refreshSupport) onEachChange(() => openLensTitles(snapshot), refreshLenses);

  const levelAt = cachedInSteps<Listing<TreeRow>, TreeAddress>(function* (_, address) {
    const all = yield* awaited(() => [...(branchAt(snapshot, address)?.children.values() ?? [])]);
    const project = projectAt(snapshot, pathOf(address.root));
    const items = yield* mapInSteps(all.slice(0, mostListed), (branch) => rowOf(branch, project, session));
    return { items, total: all.length };
  });
  /** The client hears once that a level has changed, and asks again if it still shows that level. */
  const served = new Map<string, Listing<TreeRow>>();
  onCompanionRequest(session, "plumbline/treeRows", async (address) => {
    const key = JSON.stringify(address);
    const level = await session.ask(() => levelAt(snapshot, address));
    if (!served.has(key)) {
      const stop = scheduler.keep("closed", () => {
        if (isDeepStrictEqual(levelAt(snapshot, address), served.get(key))) return;
        stop();
        served.delete(key);
        notify(session, "plumbline/rowsChanged", {});
      });
    }
    served.set(key, level);
    return level;
  });
}

export function branchAt(snapshot: Snapshot, { root, group, by, keys }: TreeAddress): Branch | undefined {
  return treeOf(projectAt(snapshot, pathOf(root)), group, by).at(keys);
}

function rowOf(branch: Branch, project: Project, session: Session): TreeRow {
  const { key, kind, label, findings, skill, digest } = branch;
  const severity = gravestAmong(findings) ?? "low";
  const leavesOut = skill ? findings.filter((each) => !isPartOfVerdict(each)).length : 0;
  const verdict = skill?.verdict && { name: skill.verdict, leavesOut };
  const row = { key, kind, label: oneLine(label), count: findings.length, digest, severity, verdict };
  const [first] = findings;
  if (!first || (kind !== "finding" && kind !== "rule")) return row;
  const found = oneLine(branch.sharedReason, 400);
  if (kind === "rule") return { ...row, found };
  const { snapshot, audit } = project;
  const audited = audit.on(first);
  const file = first.where?.file === undefined ? undefined : snapshot.read(first.where.file);
  return {
    ...row,
    found,
    message: messageOf(audited),
    matched: file && oneLine(evidenceInBrief(file, first.finding, locate(file, first.finding))),
    file: file && project.nameOf(file.path),
    location: toLocation(session, whereIs(first, snapshot)),
  };
}

function overviewOf(project: Project): ProjectOverview {
  return {
    root: fileUri(project.root),
    name: printable(nameOf(project.root)),
    reports: reportsInUse(project).map(({ path, timestamp }) => ({
      name: path.endsWith(keptReport) ? "last scan" : project.nameOf(path),
      timestamp,
    })),
    counts: countsOf(project),
    listed: groupSizesOf(project),
    digests: Object.fromEntries(undecided.map((group) => [group, treeOf(project, group, "skill").digest])),
    threshold: editorThresholdOf(project),
    unscanned: {
      items: project.unscanned.slice(0, mostListed).map((path) => [project.nameOf(path), fileUri(path)]),
      total: project.unscanned.length,
    },
    repairable: countRepairable(project),
    otherFiles: agentFilesAt(project.snapshot, project.root).other.length,
    entryFiles: (["waivers", "baseline", "policy"] as const).map((format) => fileUri(project.pathOf(format))),
    reportsDiffer: project.evidence.rivals.length > 0 && !project.settings.reports,
    warnings: caveatsOf(project).map(({ message }) => message),
  };
}
