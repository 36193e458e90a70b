// The commands on ground truth.

import { InvalidArgumentError, type Command } from "commander";
import { collect, finish, formatOption } from "../options";
import { score, type ScoreArguments } from "./score";
import { scoreFormats } from "./score-output";

export function addGroundTruthCommands(plumbline: Command): void {
  plumbline
    .command("score")
    .option(
      "--graphs <folder>",
      "an analyser's graphs, in folders that mirror the samples'; repeat it to compare analysers (default: each sample's own)",
      collect,
    )
    .option("--min-precision <rate>", "fail below this precision, such as 0.9", rate)
    .option("--min-recall <rate>", "fail below this recall", rate)
    .description("score call graphs against ground truth")
    .argument("[path...]", "samples or folders (default: the current folder)")
    .addOption(formatOption(scoreFormats))
    .action((paths: string[], options: ScoreArguments) => finish(score(paths, options)));
}

function rate(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text) || Number(text) > 1)
    throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.9.");
  return Number(text);
}
