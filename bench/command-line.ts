// The command on many databases, and on one huge one.
import { join } from "node:path";
import { cli, Folder } from "../test/support/folder";
import { writeCorpus, writeShuffled } from "./inputs";
import { medians, row, runNode } from "./measure";

export async function corpus() {
  const measure = (files: number, predicates: number) => {
    const folder = new Folder();
    writeCorpus(folder, files, predicates);
    return medians(async () => ({
      ours: (await runNode([cli, "check"], folder.root, `${files.toLocaleString("en-US")} files: no problems`)).time,
      floor: (await runNode([join(__dirname, "floor.mjs"), "predicates"], folder.root, `${predicates} predicates`))
        .time,
    }));
  };
  const [whole, tenth] = [await measure(2300, 320_000), await measure(230, 32_000)];
  row("`check` on 320,000 predicates in 2,300 files, against the floor", whole.ours, whole.floor, "ms", { within: 2 });
  row("… against a tenth", whole.ours, tenth.ours, "ms", { within: 12 });
}

export async function shuffled() {
  const folder = new Folder();
  const sizes = {
    "whole.json": writeShuffled(folder, "whole.json", 400e6),
    "tenth.json": writeShuffled(folder, "tenth.json", 40e6),
  };
  for (const command of ["check", "stats"]) {
    const measure = (name: string) =>
      medians(() =>
        runNode(
          [cli, command, name],
          folder.root,
          command === "check" ? "no problems" : `${sizes[name].toLocaleString("en-US")} predicates`,
        ),
      );
    const [whole, tenth] = [await measure("whole.json"), await measure("tenth.json")];
    row(`\`${command}\` on a 400 MB shuffled database: peak memory, against 1 GB`, whole.memory, 1000, "MB", {
      within: 1,
    });
    row("… time, against a tenth", whole.time, tenth.time, "ms", { within: 12 });
  }
}
