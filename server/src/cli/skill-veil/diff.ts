// plumbline diff

import { atOnce } from "../../base/steps";
import { Gate, isHarmless, reviewOf, type FindingSeverity } from "../../skill-veil";
import { CommandError, print } from "../terminal";
import { basisOf } from "./basis";
import { diffFormats } from "./diff-output";
import { showsEvidence, type EvidenceOptions } from "./evidence";
import { openFindings, type ReportOptions } from "./open-findings";

interface DiffArguments extends ReportOptions, EvidenceOptions {
  readonly base: string;
  readonly format: keyof typeof diffFormats;
  readonly failOn?: FindingSeverity;
}

export async function diff(written: string, options: DiffArguments): Promise<number> {
  // A partial scan is enough: whatever newly hides a finding is a change to some file, and such changes are found even
  // without a report.
  const opened = await openFindings(written, { ...options, inPart: true }, false);
  const { snapshot, base, folder, projects } = opened;
  if (!base) throw new CommandError("The repository has no commit yet, so there is nothing to compare with.");
  const review = atOnce(reviewOf(snapshot, base, folder, projects));
  const gate = options.failOn && new Gate(projects, options);
  const loosenings = review.loosenings.filter((each) => !gate || !isHarmless(each, gate));
  const harmless = review.loosenings.length - loosenings.length;
  // Formats other than text get stored or posted, so they show matched text only on request, even on a terminal.
  const evidence = options.format === "text" ? showsEvidence(options) : options.evidence === true;
  await print(diffFormats[options.format]({ ...review, loosenings, harmless, base, evidence, basis: basisOf(opened) }));
  return loosenings.length > 0 ? 1 : 0;
}
