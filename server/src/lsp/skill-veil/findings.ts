// Serves the tree of findings and the status item, and keeps the lenses current.

import { isDeepStrictEqual } from "node:util";
import { CodeLensRefreshRequest } from "vscode-languageserver";
import { nameOf } from "../../core/paths";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import { atOnce, awaited, type Steps } from "../../core/steps";
import {
  addedParts,
  agentFilesAt,
  caveatsOf,
  countRepairable,
  countsOf,
  editorThresholdOf,
  evidenceInBrief,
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
import { linesOf } from "../../syntax/lines";
import { onEachChange } from "../changes";
import { notify, onCompanionRequest } from "../companion";
import { toLocation } from "../convert";
import {
  undecidedGroups,
  type Listing,
  type ProjectOverview,
  type TreeAddress,
  type TreeRow,
} from "../messages/findings";
import type { Session } from "../session";
import { fileUri, pathOf } from "../uris";

const mostListed = 1000;

export function serveFindings(session: Session): void {
  const { snapshot, scheduler, connection, client } = session;

  const overviews = (): ProjectOverview[] => scannerProjects(snapshot).map(overviewOf);
  // This can wait for git's history, so it is no part of the overview.
  const repairable = (): Record<string, number> =>
    Object.fromEntries(scannerProjects(snapshot).map((each) => [fileUri(each.root), countRepairable(each)]));
  if (session.companion) {
    onEachChange(scheduler, "workspace", [], overviews, (all) => notify(session, "plumbline/overview", all));
    onEachChange(scheduler, "closed", {}, repairable, (counts) => notify(session, "plumbline/repairable", counts));
  }
  const refreshLenses = (): unknown => connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
  if (client.workspace?.codeLens?.refreshSupport)
    onEachChange(scheduler, "workspace", [], () => openLensTitles(snapshot), refreshLenses);

  const rowsAt = cachedInSteps(function* (_, key) {
    const address = JSON.parse(key) as TreeAddress;
    const children = yield* awaited(() => [...(branchAt(snapshot, address)?.children.values() ?? [])]);
    return yield* listing(children, (branch) => rowOf(branch, projectAt(snapshot, pathOf(address.root))));
  });
  /** The client hears once that a level has changed, and asks again if it still shows that level. */
  const served = new Map<string, unknown>();
  const serve = async <T>(key: string, read: () => T): Promise<T> => {
    const answer = await session.ask(read);
    if (!served.has(key)) {
      const stop = scheduler.keep("closed", () => {
        if (isDeepStrictEqual(read(), served.get(key))) return;
        stop();
        served.delete(key);
        notify(session, "plumbline/rowsChanged", {});
      });
    }
    served.set(key, answer);
    return answer;
  };

  onCompanionRequest(session, "plumbline/treeRows", ({ root, group, by, keys }) => {
    const key = JSON.stringify({ root, group, by, keys });
    return serve(key, () => rowsAt(snapshot, key));
  });

  onCompanionRequest(session, "plumbline/treeLocation", (address) =>
    session.ask(() => {
      const reported = branchAt(snapshot, address)?.findings[0];
      if (!reported) return null;
      const added = addedParts(projectAt(snapshot, pathOf(address.root)).audit.on(reported));
      return toLocation(session, whereIs(reported, snapshot, added));
    }),
  );

  onCompanionRequest(session, "plumbline/unscanned", ({ root }) =>
    serve(root, () => {
      const project = projectAt(snapshot, pathOf(root));
      return atOnce(listing(project.unscanned, (path) => ({ label: project.nameOf(path), uri: session.uriOf(path) })));
    }),
  );
}

export function branchAt(snapshot: Snapshot, { root, group, by, keys }: TreeAddress): Branch | undefined {
  return treeOf(projectAt(snapshot, pathOf(root)), group, by).at(keys);
}

function* listing<T, Item>(all: readonly T[], itemOf: (each: T) => Item): Steps<Listing<Item>> {
  const items: Item[] = [];
  for (const each of all.slice(0, mostListed)) {
    items.push(yield* awaited(() => itemOf(each)));
    yield items.length / all.length;
  }
  return { items, more: all.length - items.length };
}

function rowOf(branch: Branch, project: Project): TreeRow {
  const { key, kind, label, findings, worstSeverity: severity, skill, digest } = branch;
  const leavesOut = skill ? findings.filter((each) => !isPartOfVerdict(each)).length : 0;
  const verdict = skill?.verdict && { name: skill.verdict, leavesOut };
  const row = { key, kind, label: oneLine(label), count: findings.length, digest, severity, verdict };
  const [first] = findings;
  if (!first || (kind !== "finding" && kind !== "rule")) return row;
  const found = oneLine(branch.sharedReason, 400);
  if (kind === "rule") return { ...row, found };
  const audited = project.audit.on(first);
  const message = messageOf(audited);
  const file = first.where?.file === undefined ? undefined : project.snapshot.read(first.where.file);
  if (!file) return { ...row, found, message };
  const located = locate(file, first.finding, addedParts(audited));
  const matched = oneLine(evidenceInBrief(file, first.finding, located));
  const { line } = linesOf(file).positionAt(located.span.start);
  return { ...row, found, message, matched, file: project.nameOf(file.path), line };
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
    digests: Object.fromEntries(undecidedGroups.map((group) => [group, treeOf(project, group, "skill").digest])),
    threshold: editorThresholdOf(project),
    unscanned: project.unscanned.length,
    otherFiles: agentFilesAt(project.snapshot, project.root).other.length,
    entryFiles: (["waivers", "baseline", "policy"] as const).map((format) => fileUri(project.pathOf(format))),
    reportsDiffer: project.evidence.rivals.length > 0 && !project.settings.reports,
    warnings: caveatsOf(project).map(({ message }) => message),
  };
}
