// plumbline diff

import { boundaryOf } from "../core/projects";
import { GitFailure } from "../host/git";
import { openRevision } from "../host/revision";
import { inSlices } from "../host/slices";
import { reviewOf } from "../skill-veil";
import { diffFormats } from "./diff-output";
import { basisOf } from "./findings-output-basis";
import { openFindings, type ReportOptions } from "./open-findings";
import { CommandError, print } from "./terminal";

export interface DiffArguments extends ReportOptions {
  readonly base: string;
  readonly format: keyof typeof diffFormats;
}

export async function diff(written: string, options: DiffArguments): Promise<number> {
  // Whatever hides a finding is a change to some file, and that is found without a report too.
  const opened = await openFindings(written, options, false);
  const { snapshot, folder, projects } = opened;
  try {
    const base = await openRevision(boundaryOf(snapshot, folder), folder, options.base);
    const loosenings = await inSlices(reviewOf(snapshot, base, folder, projects));
    await print(diffFormats[options.format]({ loosenings, commit: base.commit, basis: basisOf(opened) }));
    return loosenings.length > 0 ? 1 : 0;
  } catch (error) {
    throw error instanceof GitFailure ? new CommandError(error.message) : error;
  }
}
