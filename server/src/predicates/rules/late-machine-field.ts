import type { Rule } from "../../core/rule";
import { count } from "../../base/quote";
import { spanInFile, type Region } from "../../syntax/region";
import type { TextEdit } from "../../syntax/text";
import { nodeAt } from "../../syntax/tree";
import { listKey, machinesOf } from "../database";
import { regionOf } from "../regions";

export const lateMachineField: Rule = {
  code: "late-machine-field",
  severity: "error",
  what: "Reports a machine's `sha512` or `formalism` after its `gathered-predicates`.",
  why: "NeuroB streams the file, and throws where it has not met these two before the list. Tools that sort keys cause this.",
  example: `
--- machines.json
{ "a.mch": { "formalism": "CLASSICALB", "gathered-predicates": [],
  "sha512": "${"0".repeat(128)}" } }
  ^^^^^^^^ late-machine-field`,
  check: {
    *predicates(database) {
      const { file, machines } = database;
      if (!machines.some(({ header }) => header.lateKey)) return;
      const late = [...machinesOf(database)].filter(({ machine }) => machine.header.lateKey);
      const [first] = late;
      if (!first) return;
      const { path, lateKey = "" } = first.machine.header;
      const size = late.length;
      const title = `Move the fields before "${listKey}"${size > 1 ? ", throughout the file" : ""}`;
      const edits = (): TextEdit[] =>
        late.flatMap((placed) => moveListToEnd(regionOf(file, placed), placed.machine.header.path));
      yield {
        region: regionOf(file, first),
        at: [path, lateKey],
        part: "key",
        message: `NeuroB throws unless "${lateKey}" comes before "${listKey}".${size > 1 ? ` This file has ${count(size, "such machine")}.` : ""}`,
        count: size,
        rewrites: () => [{ title, size, edits }],
      };
    },
  },
};

/** Moves what follows the list instead of the list itself, which can be megabytes long. */
function moveListToEnd(region: Region, path: string): TextEdit[] {
  const { root, text } = region.document;
  const machine = nodeAt(root, [path]);
  const members = machine?.kind === "object" ? machine.members : [];
  const index = members.findIndex(({ name }) => name === listKey);
  const [list, next, last] = [members[index], members[index + 1], members.at(-1)];
  if (!list || !next || !last) return [];
  const moved = text.slice(next.key.start, last.value.end) + text.slice(list.value.end, next.key.start);
  return [
    { ...spanInFile(region, { start: list.key.start, end: list.key.start }), text: moved },
    { ...spanInFile(region, { start: list.value.end, end: last.value.end }), text: "" },
  ];
}
