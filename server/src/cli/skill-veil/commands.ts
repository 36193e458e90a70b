// The commands on the scanner's findings and suppressions.

import type { Command } from "commander";
import { setFlagsFromString } from "node:v8";
import { finish } from "../options";
import { acceptChange, withAcceptOptions, type AcceptArguments } from "./accept";
import { diff, withDiffOptions, type DiffArguments } from "./diff";
import { entries, withEntriesOptions, type EntriesArguments } from "./entries";
import { findings, withFindingsOptions, type FindingsArguments } from "./findings";
import type { ReportOptions } from "./open-findings";
import { preCommit, withPreCommitOptions, type PreCommitArguments } from "./pre-commit";
import { repairEntries, withRepairOptions, type RepairArguments } from "./repair";
import { withScanOptions } from "./report-sources";
import { scan } from "./scan";
import { triage, withTriageOptions, type TriageArguments } from "./triage";
import { vet, withVetOptions, type VetArguments } from "./vet";

export function addScannerCommands(plumbline: Command): void {
  const earlier = plumbline.commands.length;
  withScanOptions(plumbline.command("scan"))
    .description("run skill-veil offline, and keep its report where git ignores it")
    .argument("[folder]", "the project", ".")
    .action((folder: string, options: ReportOptions) => finish(scan(folder, options)));
  withFindingsOptions(plumbline.command("findings"))
    .description("list the scanner's findings and what suppresses each; with a threshold, this is the gate")
    .argument("[folder]", "the project", ".")
    .action((folder: string, options: FindingsArguments) => finish(findings(folder, options)));
  withVetOptions(plumbline.command("vet"))
    .description("judge a skill before you install it; nothing in it can suppress a finding, and nothing is written")
    .action((path: string, options: VetArguments) => finish(vet(path, options)));
  withPreCommitOptions(plumbline.command("pre-commit"))
    .description("the gate as a git hook, on what is staged")
    .action((files: string[], options: PreCommitArguments) => finish(preCommit(files, options)));
  withAcceptOptions(plumbline.command("accept"))
    .description("make the gate green for what you have read: repair, baseline, renew and prune")
    .action((folder: string, options: AcceptArguments) => finish(acceptChange(folder, options)));
  withTriageOptions(plumbline.command("waive"), "waivers")
    .description("waive the active findings that pass the filters, or renew their waivers")
    .action((folder: string, options: TriageArguments) => finish(triage("waivers", folder, options)));
  withTriageOptions(plumbline.command("baseline"), "baseline")
    .description("add the active findings that pass the filters to the baseline")
    .action((folder: string, options: TriageArguments) => finish(triage("baseline", folder, options)));
  withRepairOptions(plumbline.command("repair"))
    .description("resolve merge conflicts in the entries, and re-key those whose finding has moved")
    .action((folder: string, options: RepairArguments) => finish(repairEntries(folder, options)));
  withEntriesOptions(plumbline.command("entries"))
    .description("list every waiver, override, baseline entry and inline directive, with what it hides")
    .action((folder: string, options: EntriesArguments) => finish(entries(folder, options)));
  withDiffOptions(plumbline.command("diff"))
    .description("say what the working tree hides or weakens that a git revision did not")
    .action((folder: string, options: DiffArguments) => finish(diff(folder, options)));
  // V8 would let the heap grow fourfold between collections, and these commands hold every report and listing at once.
  for (const command of plumbline.commands.slice(earlier))
    command.hook("preAction", () => setFlagsFromString("--heap-growing-percent=10"));
}
