import { setTo } from "../../core/fixes";
import { sha512Of } from "../../core/read";
import type { Fix, Problem, Rule } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { addIfNew } from "../../base/groups";
import { quote } from "../../base/quote";
import { machinesOf, type MachineHeader } from "../database";
import { findMachineFile, lineEndsGiving } from "../machine-file";
import { isSha512 } from "../records";
import { regionOf } from "../regions";

export const machineHashMismatch: Rule = {
  code: "machine-hash-mismatch",
  severity: "warning",
  what: "Reports a machine whose file was found, beside the database or up to the project root, and has another hash or cannot be read.",
  why: "The predicates were gathered from an earlier version of the machine. Where only its line ends differ, the message says so.",
  example: `
--- a.mch
MACHINE a END
--- machines.json
{ "a.mch": { "sha512": "${"0".repeat(128)}",
                       ${"^".repeat(130)} machine-hash-mismatch
  "formalism": "CLASSICALB", "gathered-predicates": [] } }`,
  check: {
    *predicates(database, snapshot) {
      const seen = new Set<MachineHeader>();
      const audits = new Set<string>();
      for (const placed of machinesOf(database)) {
        const { header } = placed.machine;
        if (!addIfNew(seen, header)) continue;
        const { path, sha512 = "" } = header;
        // A shuffled file repeats each machine, and one change is one mistake.
        if (!isSha512(sha512) || !addIfNew(audits, sha512 + path)) continue;
        const file = findMachineFile(snapshot, database.file.path, path);
        if (!file || sha512Of(snapshot, file) === sha512.toLowerCase()) continue;
        yield { ...mismatchOf(snapshot, path, file, sha512.toLowerCase()), region: regionOf(database.file, placed) };
      }
    },
  },
};

function mismatchOf(snapshot: Snapshot, machine: string, file: string, stated: string): Problem {
  const [at, name, actual] = [[machine, "sha512"], quote(machine), sha512Of(snapshot, file)];
  if (typeof actual !== "string") return { at, message: `The hash of ${name} is not checked: ${actual.failure}.` };
  const hashed = lineEndsGiving(snapshot, file, stated);
  const fixes = (): Fix[] => [setTo("Recompute the hash (the results may belong to the old machine)", at, actual)];
  if (!hashed) return { at, message: `${name} has changed since these predicates were gathered.`, fixes };
  const cause = `it has ${hashed === "LF" ? "CRLF" : "LF"}, and was hashed with ${hashed}`;
  const cure = `Check it out with ${hashed}, as "eol=${hashed.toLowerCase()}" in .gitattributes does.`;
  return { at, message: `${name} differs only in its line ends: ${cause}. ${cure}` };
}
