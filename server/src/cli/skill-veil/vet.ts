// plumbline vet: judges a skill that is not the user's, from all of its files.

import { randomUUID } from "node:crypto";
import { createOneOffSnapshot } from "../../analysis";
import { settingsOf } from "../../core/config";
import { childOf, folderOf } from "../../core/paths";
import { nodeHost } from "../../host/node";
import { localPath, realPath } from "../../host/paths";
import {
  unseenSilencingWarning,
  Gate,
  isRepositoryData,
  PathSelection,
  projectAt,
  whyUnscannable,
  type FindingSeverity,
  type GateFailure,
  type Project,
} from "../../skill-veil";
import { count, someOf } from "../../base/quote";
import { shown } from "../targets";
import { CommandError, print, warn } from "../terminal";
import { listingOf, type ListingOptions } from "./findings-listing";
import { findingFormats, type FindingFormat } from "./findings-output";
import { accountWithin, type OpenFindings } from "./open-findings";
import { useNewScans } from "./report-sources";

interface VetArguments extends ListingOptions {
  readonly format: FindingFormat;
  readonly failOn: FindingSeverity;
  readonly scanner?: string;
}

const mostNamed = 5;

export async function vet(written: string, options: VetArguments): Promise<number> {
  const opened = await scanForeign(written, options);
  const { snapshot, account, all, unscanned } = opened;
  const [project] = opened.projects as [Project];
  if (account.scanned.length + unscanned.length === 0)
    throw new CommandError(`${written} has no text to scan. If it is an archive, unpack it first.`);
  const gate = new Gate([project], options);
  const failing = all.filter((each) => gate.fails(each)).length;
  const failures = [
    ...unscanned
      .slice(0, mostNamed)
      .map((path) => `${shown(path)} ${whyUnscannable(snapshot, project.root, path) ?? "could not be read"}.`),
    unscanned.length > 0 && `${count(unscanned.length, "file was", "files were")} not scanned.`,
    unseenSilencingWarning(snapshot, project.root),
    failing > 0 && `--fail-on ${options.failOn} is tripped by ${count(failing, "finding")}.`,
  ].flatMap((message): GateFailure | [] => (message ? { kind: "failed", message } : []));
  await print(findingFormats[options.format](listingOf({ opened, gate, failures }, options)));

  const { binary } = account;
  if (binary.length > 0) warn(`No rule reads binary files, so judge these yourself: ${someOf(binary, shown)}.`);
  const folders = new Set([project.root, ...account.scanned.map(folderOf)]);
  const repositories = [...folders]
    .map((each) => childOf(each, ".git"))
    .filter((each) => isRepositoryData(snapshot, each));
  if (repositories.length > 0) warn(`Git's own data was not read: ${someOf(repositories, shown)}.`);
  for (const { message } of failures) warn(message);
  return failures.length > 0 ? 1 : 0;
}

/**
 * Scans a stranger's skill in memory. Its folder is made a workspace of its own, so that no settings above it apply
 * either.
 */
async function scanForeign(written: string, options: VetArguments): Promise<OpenFindings> {
  const given = localPath(written);
  const kind = nodeHost.stat(given)?.kind;
  if (kind !== "file" && kind !== "folder") throw new CommandError(`${written} is no file or folder.`);
  // A SKILL.md stands for its folder. Where it is a link, the link is what an agent would find there.
  const asked = kind === "file" && /\/skill\.md$/i.test(given) ? realPath(folderOf(given)) : realPath(given);
  const root = nodeHost.stat(asked)?.kind === "folder" ? asked : folderOf(asked);
  const snapshot = createOneOffSnapshot(nodeHost, [root]);
  snapshot.setOverrides(root, { ...settingsOf(snapshot), isForeign: true, reports: [] });
  const selection = new PathSelection([asked]);
  // No file of the skill can have the report's name.
  const inMemory = `${randomUUID()}.json`;
  await useNewScans(snapshot, [root], options, { selection: asked === root ? undefined : selection, inMemory });
  const project = projectAt(snapshot, root);
  const isAsked = (file: string): boolean => selection.has(file);
  const scope = { lists: isAsked, counts: isAsked };
  const account = accountWithin(project.account, scope);
  const { evidence, audit } = project;
  if (project.reports.some((each) => each.report?.format !== "report" || !each.report.targets))
    throw new CommandError("The scan's report is unusable.");
  const all = evidence.findings.map((reported) => audit.on(reported));
  const { unscanned } = account;
  return {
    snapshot,
    folder: asked,
    projects: [project],
    all,
    findings: all,
    reports: [],
    unscanned,
    account,
    scope,
    caveats: [],
  };
}
