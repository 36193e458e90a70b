// The commands on predicate databases.

import { Option, type Command } from "commander";
import { changeKinds, groupings } from "../../predicates/view-data";
import { collect, finish, formatOption } from "../options";
import { predicates } from "./predicates";
import { entryFormats } from "./predicates-output";
import { stats } from "./stats";
import { statisticsFormats } from "./stats-output";

export function addPredicateCommands(plumbline: Command): void {
  plumbline
    .command("stats")
    .description("sum up predicate databases")
    .argument("[path...]", "files or folders (default: the current folder)")
    .addOption(formatOption(statisticsFormats))
    .addOption(new Option("--by <group>", "also give the figures of each group").choices(groupings))
    .option("--against <path>", "compare with another file or folder, by predicate text")
    .action((paths: string[], options: Parameters<typeof stats>[1]) => finish(stats(paths, options)));
  plumbline
    .command("predicates")
    .description("list the entries of predicate databases")
    .argument("[path...]", "files or folders (default: the current folder)")
    .addOption(formatOption(entryFormats))
    .option("--answer <backend=answer>", "such as Z3=TIMEOUT or ProB=solved; may be repeated", collect)
    .option("--disagree", "one backend says VALID and another INVALID")
    .option("--outvoted <backend>", "more backends gave the opposite answer")
    .option("--alone <backend>", "no other backend solved it")
    .option("--contains <text>", "in the predicate, the machine's path or the file's name")
    .option("--against <path>", "its text also occurs in this other file or folder")
    .option("--change <backend=change>", `with --against: ${changeKinds.join(", ")}`)
    .action((paths: string[], options: Parameters<typeof predicates>[1]) => finish(predicates(paths, options)));
}
