import { setTo } from "../../core/fixes";
import { sha512Of } from "../../core/read";
import type { Rule } from "../../core/rule";
import { addIfNew } from "../../base/groups";
import { quote } from "../../base/quote";
import { machinesOf, type MachineHeader } from "../database";
import { findMachineFile, lineEndsGiving } from "../machine-file";
import { isSha512 } from "../records";
import { regionOf } from "../regions";

export const machineHashMismatch: Rule = {
  code: "machine-hash-mismatch",
  severity: "warning",
  what: "Reports a machine whose file was found, beside the database or up to the project root, and has another hash.",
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
        const value = file && sha512Of(snapshot, file);
        if (!value || value === sha512.toLowerCase()) continue;
        const place = { region: regionOf(database.file, placed), at: [path, "sha512"] };
        const hashed = lineEndsGiving(snapshot, file, sha512.toLowerCase());
        if (hashed) {
          const now = hashed === "LF" ? "CRLF" : "LF";
          const cure = `Check it out with ${hashed}, as "eol=${hashed.toLowerCase()}" in .gitattributes does.`;
          yield {
            ...place,
            message: `${quote(path)} differs only in its line ends: it has ${now}, and was hashed with ${hashed}. ${cure}`,
          };
          continue;
        }
        yield {
          ...place,
          message: `${quote(path)} has changed since these predicates were gathered.`,
          fixes: () => [setTo("Recompute the hash (the results may belong to the old machine)", place.at, value)],
        };
      }
    },
  },
};
