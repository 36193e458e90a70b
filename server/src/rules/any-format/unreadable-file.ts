import { filesNamedBy } from "../../workspace/project";
import { folderOf } from "../../workspace/local-paths";
import type { Validated } from "../../formats/schema/validate";
import type { Problem, Rule } from "../rule";
import { onWholeFiles } from "./documents";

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
    ...onWholeFiles(refusalOf),
    unreadable: ({ cause }) => [{ at: top, message: cause }],
    predicates: ({ fault }) => (fault?.pastLimit ? [{ at: fault, message: fault.message }] : []),
    *config(config, { files }) {
      yield* refusalOf(config);
      for (const { path, at } of config.sound ? filesNamedBy(config.settings, folderOf(config.file.path)) : []) {
        if (!files.has(path)) yield { at, message: "There is no such file." };
      }
    },
  },
};

function refusalOf({ document }: Validated): Problem[] {
  return document.refusal ? [{ at: top, message: document.refusal }] : [];
}
