// plumbline entries

import { isFailure } from "../../core/host";
import { atOnce } from "../../base/steps";
import { addingCommitsFor, expiringWithin, inventoryOf } from "../../skill-veil";
import { CommandError, print, warn } from "../terminal";
import { basisOf } from "./basis";
import { inventoryFormats } from "./entries-output";
import { openFindings, type ReportOptions } from "./open-findings";

interface EntriesArguments extends ReportOptions {
  readonly format: keyof typeof inventoryFormats;
  /** In days. */
  readonly expiring?: number;
  readonly bom?: boolean;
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
