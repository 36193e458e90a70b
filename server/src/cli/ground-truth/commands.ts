// The commands on ground truth.

import type { Command } from "commander";
import { finish, formatOption } from "../options";
import { score, withScoreOptions, type ScoreArguments } from "./score";
import { scoreFormats } from "./score-output";

export function addGroundTruthCommands(plumbline: Command): void {
  withScoreOptions(plumbline.command("score"))
    .description("score call graphs against ground truth")
    .argument("[path...]", "samples or folders (default: the current folder)")
    .addOption(formatOption(scoreFormats))
    .action((paths: string[], options: ScoreArguments) => finish(score(paths, options)));
}
