// plumbline pre-commit: the gate on what is about to be committed, and not on what the disk has.

import { Option, type Command } from "commander";
import { someOf } from "../../base/quote";
import { Repository } from "../../host/git";
import { openStaged } from "../../host/revision";
import {
  agentFilesAt,
  findingSeverities,
  projectAround,
  settingsAmong,
  usualThreshold,
  type FindingSeverity,
} from "../../skill-veil";
import { openTargets, shown } from "../targets";
import { CommandError, warn } from "../terminal";
import { findings } from "./findings";
import { withScanOptions, type ScanOptions } from "./report-sources";

export interface PreCommitArguments extends ScanOptions {
  readonly project: string;
  readonly failOn?: FindingSeverity;
}

export function withPreCommitOptions(command: Command): Command {
  return withScanOptions(command)
    .argument("[file...]", "files to scan even if they do not differ, as pre-commit passes with --all-files")
    .option("--project <folder>", "the project", ".")
    .addOption(
      new Option("--fail-on <severity>", "the threshold (default: failOn in plumbline.json, or high)").choices(
        findingSeverities,
      ),
    );
}

export async function preCommit(files: readonly string[], options: PreCommitArguments): Promise<number> {
  const { snapshot, folders } = openTargets([options.project]);
  const [folder] = folders;
  if (!folder) throw new CommandError(`${options.project} is a file. Give the project's folder.`);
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
