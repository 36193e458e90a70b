import type { Validated } from "../../schema/validate";
import { pastLimits } from "../../syntax/source";
import { filesNamedBy } from "../config";
import { folderOf } from "../paths";
import type { Problem, Rule } from "../rule";

const top = { start: 0, end: 0 };

export const unreadableFile: Rule = {
  code: "unreadable-file",
  severity: "error",
  what: "Reports a file that cannot be read or decoded, is past a limit, or is named in plumbline.json and missing.",
  why: "A file that was not checked must not pass for a clean one.",
  example: `
--- plumbline.json
{ "reports": ["artifacts/current.json"] }
              ^^^^^^^^^^^^^^^^^^^^^^^^ unreadable-file`,
  check: {
    document: refusalOf,
    unreadable: ({ cause }) => [{ at: top, message: cause }],
    records: ({ fault }) =>
      fault && pastLimits.includes(fault.message) ? [{ at: fault, message: fault.message }] : [],
    *config(config, snapshot) {
      yield* refusalOf(config);
      if (!config.sound) return;
      for (const { path, at } of filesNamedBy(snapshot, config.settings, folderOf(config.file.path)))
        if ((snapshot.kind(path) ?? "folder") === "folder") yield { at, message: "There is no such file." };
    },
  },
};

function refusalOf({ document }: Validated): Problem[] {
  return document.refusal ? [{ at: top, message: document.refusal }] : [];
}
