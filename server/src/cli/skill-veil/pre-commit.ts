// plumbline pre-commit: the gate on what is about to be committed, and not on what the disk has.

import { someOf } from "../../base/quote";
import { Repository } from "../../host/git";
import { openStaged } from "../../host/revision";
import { agentFilesAt, projectAround, settingsAmong, usualThreshold, type FindingSeverity } from "../../skill-veil";
import { openFolder, shown } from "../targets";
import { warn } from "../terminal";
import { findings } from "./findings";
import type { ScanOptions } from "./report-sources";

interface PreCommitArguments extends ScanOptions {
  readonly project: string;
  readonly failOn?: FindingSeverity;
}

export async function preCommit(files: readonly string[], options: PreCommitArguments): Promise<number> {
  const { snapshot, folder } = openFolder(options.project);
  // The program pre-commit names a range of commits in this way, for a push and for --from-ref.
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to } = process.env;
  const base = from && to ? Repository.around(folder).commitOf(`${from}...`, to) : "HEAD";
  const staged = await openStaged(snapshot, folder, from ? to : undefined);
  const failOn =
    options.failOn ?? (projectAround(staged.snapshot, folder).settings.failOn ? undefined : usualThreshold);
  const status = await findings(options.project, {
    ...options,
    format: "text",
    scan: true,
    base,
    alsoChanged: files,
    failOn,
    staged,
    onlyWarnsOfEdits: true,
  });
  if (status === 0) return status;
  // The usual cause of a second refusal is a fix or an entry that was not added.
  const onDisk = projectAround(snapshot, folder);
  const { files: agentFiles } = agentFilesAt(staged.snapshot, onDisk.root);
  const unstaged = [
    ...settingsAmong(onDisk, staged.unstaged),
    ...staged.unstaged.filter((path) => agentFiles.has(path)),
  ];
  if (unstaged.length > 0 && !from)
    warn(`Only what is staged counts. These have changes that are not staged: ${someOf(unstaged, shown)}.`);
  return status;
}
