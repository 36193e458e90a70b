// plumbline diff

import type { Command } from "commander";
import { atOnce } from "../../core/steps";
import { GitFailure, Repository } from "../../host/git";
import { nodeHost } from "../../host/node";
import { localPath } from "../../host/paths";
import { openRevision } from "../../host/revision";
import { trialScannerOf } from "../../scan-runner/trial-scan";
import { draftReviewOf, finishReview } from "../../skill-veil";
import { formatOption } from "../options";
import { basisOf } from "./basis";
import { diffFormats } from "./diff-output";
import { showsEvidence, withEvidenceOption, type EvidenceOptions } from "./evidence";
import { openFindings, withReportOptions, type ReportOptions } from "./open-findings";
import { CommandError, print } from "../terminal";

export interface DiffArguments extends ReportOptions, EvidenceOptions {
  readonly base: string;
  readonly format: keyof typeof diffFormats;
}

export function withDiffOptions(command: Command): Command {
  return withEvidenceOption(withReportOptions(command))
    .argument("[folder]", "the project", ".")
    .requiredOption("--base <ref>", 'a branch, tag or commit; "main..." is where HEAD branched from main')
    .addOption(formatOption(diffFormats));
}

export function diff(written: string, options: DiffArguments): Promise<number> {
  return compare(written, options).catch((error: unknown) => {
    throw error instanceof GitFailure ? new CommandError(error.message) : error;
  });
}

async function compare(written: string, options: DiffArguments): Promise<number> {
  // A mistyped revision should not cost a whole scan.
  if (options.scan && nodeHost.stat(localPath(written))?.kind === "folder")
    await (await Repository.around(localPath(written))).commitOf(options.base);
  // A partial scan is enough: whatever newly hides a finding is a change to some file, and such changes are found even
  // without a report.
  const inPart = options.scan ? { base: options.base } : undefined;
  const opened = await openFindings(written, { ...options, inPart }, false);
  const { snapshot, folder, projects } = opened;
  const base = await openRevision(snapshot, folder, options.base);
  const draft = atOnce(draftReviewOf(snapshot, base, folder, projects));
  const choice = { program: options.scanner ?? "skill-veil", howToName: "with --scanner" };
  const review = await finishReview(draft, trialScannerOf(snapshot, choice));
  // Formats other than text get stored or posted, so they show matched text only on request, even on a terminal.
  const evidence = options.format === "text" ? showsEvidence(options) : options.evidence === true;
  await print(diffFormats[options.format]({ ...review, base, evidence, basis: basisOf(opened) }));
  return review.loosenings.length > 0 ? 1 : 0;
}
