// plumbline entries

import { InvalidArgumentError, type Command } from "commander";
import { isFailure } from "../../core/host";
import { atOnce } from "../../core/steps";
import { addingCommitsFor, expiringWithin, inventoryOf, parseDays } from "../../skill-veil";
import { formatOption } from "../options";
import { CommandError, print, warn } from "../terminal";
import { basisOf } from "./basis";
import { inventoryFormats } from "./entries-output";
import { openFindings, type ReportOptions } from "./open-findings";
import { withReportOptions } from "./report-sources";

export interface EntriesArguments extends ReportOptions {
  readonly format: keyof typeof inventoryFormats;
  /** In days. */
  readonly expiring?: number;
  readonly bom?: boolean;
}

export function withEntriesOptions(command: Command): Command {
  return withReportOptions(command)
    .argument("[folder]", "the project", ".")
    .option("--expiring <days>", "only what has expired, or will within a span such as 30d; the earliest first", days)
    .addOption(formatOption(inventoryFormats))
    .option("--bom", "start CSV with a byte-order mark, which Excel needs to read UTF-8");
}

export async function entries(written: string, options: EntriesArguments): Promise<number> {
  const { format, expiring, bom = false } = options;
  if (bom && format !== "csv") throw new CommandError("--bom is for --format csv.");
  const opened = await openFindings(written, options, false);
  const { snapshot, folder, projects } = opened;
  const all = atOnce(inventoryOf(snapshot, folder, projects));
  const listed = expiring === undefined ? all : expiringWithin(all, expiring, snapshot.now);
  const added = atOnce(addingCommitsFor(snapshot, listed));
  if (isFailure(added)) warn(`Who added each entry is unknown: ${added.failure}.`);
  const commits = isFailure(added) ? new Map<never, never>() : added;
  await print(inventoryFormats[format]({ listed, commits, expiring, bom, basis: basisOf(opened) }));
  return 0;
}

function days(text: string): number {
  const span = parseDays(text);
  if (span === undefined) throw new InvalidArgumentError("Give a number of days, such as 30d.");
  return span;
}
