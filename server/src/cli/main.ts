#!/usr/bin/env node
// The plumbline command: arguments and exit status.
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { createRequire } from "node:module";
import { isMainThread } from "node:worker_threads";
import { description, version } from "../../../package.json";
import { GitFailure } from "../host/git";
import { check, type CheckArguments } from "./check";
import { diagnosticFormats } from "./check-output";
import { explain } from "./explain";
import { finish, formatOption } from "./options";
import { runWorker } from "./parallel";
import { addGroundTruthCommands } from "./ground-truth/commands";
import { addPredicateCommands } from "./predicates/commands";
import { addScannerCommands, reportOptions, scannerOptions, withOptions } from "./skill-veil/commands";
import { CommandError, warn } from "./terminal";

if (isMainThread) void main();
else void runWorker();

async function main(): Promise<void> {
  // A reader such as "head" may leave early, which is no fault of ours.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "ERR_STREAM_DESTROYED") process.exit(2);
  });
  try {
    await program().parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError))
      warn(error instanceof CommandError || error instanceof GitFailure ? error.message : `Failed: ${String(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}

function program(): Command {
  const plumbline = new Command("plumbline")
    .description(description)
    .version(version)
    .exitOverride()
    .addHelpText(
      "after",
      "\nExit status: 0 clean; 1 an error was reported or a threshold tripped; 2 the command could not do its job.",
    );
  withOptions(plumbline.command("check"), reportOptions)
    .description("report every rule")
    .argument("[path...]", "files or folders (default: the current folder)")
    .addOption(formatOption(diagnosticFormats))
    .option("--all", "show every diagnostic in the text output, not only the most important")
    .option("--fix", "apply the fixes that cannot change what is suppressed or claimed")
    .option("--max-warnings <n>", "fail on more warnings than this", wholeNumber)
    .action((paths: string[], options: CheckArguments) => finish(check(paths, options)));
  addScannerCommands(plumbline);
  addPredicateCommands(plumbline);
  addGroundTruthCommands(plumbline);
  withOptions(plumbline.command("explain"), scannerOptions)
    .description("say what a rule reports and why")
    .argument("<code>", "a rule's code, such as short-relative-path, or the id of a rule of the scanner")
    .action((code: string, options: { scanner?: string }) => finish(explain(code, options)));
  plumbline
    .command("lsp")
    .description("run the language server, for any editor")
    .requiredOption("--stdio", "speak over standard input and output")
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    // The server is a bundle of its own, so that the other commands do not pay for loading it.
    .action(() => void createRequire(__filename)("./server.js"));
  return plumbline;
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}
