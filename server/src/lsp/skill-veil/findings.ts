// Serves the tree of findings and the status item, and keeps the lenses current.

import { CodeLensRefreshRequest } from "vscode-languageserver";
import { nameOf } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import {
  addedParts,
  caveatsOf,
  countsOf,
  editorThresholdOf,
  evidenceInBrief,
  groupSizesOf,
  isPartOfVerdict,
  keptReport,
  locate,
  messageOf,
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

export function serveFindings(session: Session): void {
  const { snapshot, scheduler, connection, client } = session;

  scheduler.keep("workspace", () => {
    notify(session, "plumbline/overview", scannerProjects(snapshot).map(overviewOf));
    if (client.workspace?.codeLens?.refreshSupport)
      connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
  });

  onCompanionRequest(session, "plumbline/treeRows", (address) =>
    session.ask(() => {
      const children = [...(branchAt(snapshot, address)?.children.values() ?? [])];
      return listing(children, (branch) => rowOf(branch, projectAt(snapshot, pathOf(address.root)), session));
    }),
  );

  onCompanionRequest(session, "plumbline/treeLocation", (address) =>
    session.ask(() => {
      const reported = branchAt(snapshot, address)?.findings[0];
      if (!reported) return null;
      const added = addedParts(projectAt(snapshot, pathOf(address.root)).audit.on(reported));
      return toLocation(session, whereIs(reported, snapshot, added));
    }),
  );

  onCompanionRequest(session, "plumbline/unscanned", ({ root }) =>
    session.ask(() => {
      const project = projectAt(snapshot, pathOf(root));
      return listing(project.unscanned, (path) => ({ label: project.nameOf(path), uri: session.uriOf(path) }));
    }),
  );
}

export function branchAt(snapshot: Snapshot, { root, group, by, keys }: TreeAddress): Branch | undefined {
  return treeOf(projectAt(snapshot, pathOf(root)), group, by).at(keys);
}

function listing<T, Item>(all: readonly T[], itemOf: (each: T) => Item): Listing<Item> {
  return { items: all.slice(0, mostListed).map(itemOf), more: Math.max(0, all.length - mostListed) };
}

function rowOf(branch: Branch, project: Project, session: Session): TreeRow {
  const { key, kind, label, findings, worstSeverity, skill } = branch;
  const leavesOut = skill ? findings.filter((each) => !isPartOfVerdict(each)).length : 0;
  const verdict = skill?.verdict && { name: skill.verdict, leavesOut };
  const row = { key, kind, label: oneLine(label), count: findings.length, severity: worstSeverity, verdict };
  const [first] = findings;
  if (!first || (kind !== "finding" && kind !== "rule")) return row;
  const found = oneLine(first.finding.reason, 400);
  if (kind === "rule") return { ...row, found };
  const { snapshot, audit } = project;
  const audited = audit.on(first);
  const added = addedParts(audited);
  const file = first.where?.file === undefined ? undefined : snapshot.read(first.where.file);
  return {
    ...row,
    found,
    message: messageOf(audited),
    matched: file && oneLine(evidenceInBrief(file, first.finding, locate(file, first.finding, added))),
    file: file && project.nameOf(file.path),
    location: toLocation(session, whereIs(first, snapshot, added)),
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
    threshold: editorThresholdOf(project),
    unscanned: project.unscanned.length,
    reportsDiffer: project.evidence.rivals.length > 0 && !project.settings.reports,
    warnings: caveatsOf(project).map(({ message }) => message),
  };
}
