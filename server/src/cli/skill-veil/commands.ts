// The commands on the scanner's findings and suppressions.

import { Argument, InvalidArgumentError, Option, type Command } from "commander";
import { setFlagsFromString } from "node:v8";
import {
  expiryAfter,
  findingSeverities,
  findingStates,
  formatTimestamp,
  parseDays,
  parseTimestamp,
  profileThresholds,
  usualThreshold,
} from "../../skill-veil";
import { collect, finish, formatOption } from "../options";
import { acceptChange } from "./accept";
import { diff } from "./diff";
import { diffFormats } from "./diff-output";
import { entries } from "./entries";
import { inventoryFormats } from "./entries-output";
import { findings } from "./findings";
import { findingFormats } from "./findings-output";
import { preCommit } from "./pre-commit";
import { repairEntries } from "./repair";
import { scan } from "./scan";
import { triage } from "./triage";
import { vet } from "./vet";
import { retryingOnConflict } from "./write";

// The options that several commands take.
const folder = new Argument("[folder]", "the project").default(".");
export const scannerOptions = [
  new Option("--scanner <program>", "the scanner: a name on the PATH, or a path (default: skill-veil)"),
];
const scanOptions = [...scannerOptions, new Option("--no-cache", "scan afresh, without the results of earlier scans")];
export const reportOptions = [
  ...scanOptions,
  new Option("--scan", "scan first, and use that report alone").conflicts("report"),
  new Option("--report <file>", "use this report as it is; may be repeated").argParser(collect),
];
const filters = [
  new Option("--rule <id>", "only findings of this rule; each filter may be repeated").argParser(collect),
  new Option("--path <path>", "only findings in this file or folder").argParser(collect),
  repeatable(new Option("--severity <level>", "only findings of this severity").choices(findingSeverities)),
  repeatable(new Option("--state <state>", "only findings in this state").choices(findingStates)),
];
const evidenceOptions = [
  new Option("--evidence", "show matched text, which can be a secret (default: only on a terminal, outside CI)"),
  new Option("--no-evidence", "never show matched text"),
];
const listingOptions = [
  ...evidenceOptions,
  formatOption(findingFormats),
  new Option("--by <group>", "give totals for each group, in place of the list").choices(["rule", "skill"]),
  new Option("--all", "list every finding and all of its parts, however long that gets"),
];
const dryRun = new Option("--dry-run", "say what would change, and write nothing");

export function addScannerCommands(plumbline: Command): void {
  const add = <Target, Options>(
    name: string,
    run: (target: Target, options: Options) => Promise<number>,
    shared: readonly Option[],
  ): Command =>
    withOptions(plumbline.command(name), shared).action((target: Target, options: Options) => {
      // These commands hold every report and listing at once. V8 would let the heap grow fourfold between collections,
      // and would take a helper's later objects to be long-lived because its first ones were.
      setFlagsFromString("--heap-growing-percent=10 --no-allocation-site-pretenuring");
      return finish(retryingOnConflict(() => run(target, options)));
    });
  add("scan", scan, scanOptions)
    .description("run skill-veil offline, and keep its report where git ignores it")
    .addArgument(folder);
  add("findings", findings, [...reportOptions, ...filters, ...listingOptions])
    .description("list the scanner's findings and what suppresses each; with a threshold, this is the gate")
    .addArgument(folder)
    .option("--base <ref>", "with --scan: judge only the change since this git revision, and say what it accepts")
    .addOption(failOn("fail where the scanner would (default: failOn in plumbline.json)"))
    .addOption(
      new Option("--profile <name>", "take the threshold from this profile of the policy").choices(
        Object.keys(profileThresholds),
      ),
    );
  add("vet", vet, [...scannerOptions, ...listingOptions])
    .description("judge a skill before you install it; nothing in it can suppress a finding, and nothing is written")
    .argument("<path>", "a folder with one skill or many, its SKILL.md, or another single file")
    .addOption(failOn("the threshold").default(usualThreshold));
  add("pre-commit", preCommit, scanOptions)
    .description("the gate as a git hook, on what is staged")
    .argument("[file...]", "files to scan even if they do not differ, as pre-commit passes with --all-files")
    .option("--project <folder>", "the project", ".")
    .addOption(failOn("the threshold (default: failOn in plumbline.json, or high)"));
  add("accept", acceptChange, [...scanOptions, dryRun])
    .description("make the gate green for what you have read: repair, baseline, renew and prune")
    .addArgument(folder)
    .requiredOption("--reason <text>", "why what fails the gate is acceptable")
    .option("--base <ref>", "the git revision that the gate compares with")
    .addOption(failOn("the gate's threshold (default: failOn in plumbline.json, or else high)"));
  add("waive", triage.bind(null, "waivers"), [...filters, ...reportOptions, dryRun])
    .description("waive the active findings that pass the filters, or renew their waivers")
    .addArgument(folder)
    .option("--reason <text>", "why these findings are acceptable; a renewal needs none")
    .option(
      "--expires <when>",
      "a date such as 2030-06-30, or days such as 90d; renews waivers that end sooner (default: never)",
      expiry,
    )
    .addOption(
      new Option("--everywhere", "with --rule: one waiver without a path").conflicts(["path", "severity", "state"]),
    );
  add("baseline", triage.bind(null, "baseline"), [...filters, ...reportOptions, dryRun])
    .description("add the active findings that pass the filters to the baseline")
    .addArgument(folder)
    .requiredOption("--reason <text>", "why these findings are acceptable");
  add("repair", repairEntries, [...reportOptions, dryRun, ...evidenceOptions])
    .description("resolve merge conflicts in the entries, and re-key those whose finding has moved")
    .addArgument(folder)
    .option("--prune", "also remove the entries that are dead")
    .option("--accept <pair...>", "re-key an entry to a finding that was offered for review");
  add("entries", entries, reportOptions)
    .description("list every waiver, override, baseline entry and inline directive, with what it hides")
    .addArgument(folder)
    .option("--expiring <days>", "only what has expired, or will within a span such as 30d; the earliest first", days)
    .addOption(formatOption(inventoryFormats))
    .option("--bom", "start CSV with a byte-order mark, which Excel needs to read UTF-8");
  add("diff", diff, [...reportOptions, ...evidenceOptions])
    .description("say what the working tree hides or weakens that a git revision did not")
    .addArgument(folder)
    .requiredOption("--base <ref>", 'a branch, tag or commit; "main..." is where HEAD branched from main')
    .addOption(failOn("sum up the changes that hide nothing that would fail, and pass them"))
    .addOption(formatOption(diffFormats));
}

export function withOptions(command: Command, options: readonly Option[]): Command {
  for (const option of options) command.addOption(option);
  return command;
}

function failOn(description: string): Option {
  return new Option("--fail-on <severity>", description).choices(findingSeverities);
}

/** Commander checks the choices, and would keep only the last one. */
function repeatable(option: Option): Option {
  const check = option.parseArg?.bind(option);
  return option.argParser((value: string, earlier?: string[]) => collect(check?.(value, "") ?? value, earlier));
}

function days(text: string): number {
  const span = parseDays(text);
  if (span === undefined) throw new InvalidArgumentError("Give a number of days, such as 30d.");
  return span;
}

function expiry(text: string): string {
  const days = parseDays(text);
  const instant =
    parseTimestamp(days === undefined ? text : expiryAfter(days, Date.now())) ?? parseTimestamp(`${text}T00:00:00Z`);
  if (!instant)
    throw new InvalidArgumentError(
      "Give a date such as 2030-06-30, a time such as 2030-06-30T12:00:00Z, or days such as 90d.",
    );
  if (instant.milliseconds < Date.now())
    throw new InvalidArgumentError("That is past, so the waivers would hide nothing.");
  return formatTimestamp(instant.milliseconds);
}
