import { setTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { quote } from "../../syntax/quote";
import { machinesOf, type MachineHeader } from "../database";
import { findMachineFile, hashOfFile } from "../machine-file";
import { isSha512 } from "../records";
import { headerRegion } from "../regions";

export const machineHashMismatch: Rule = {
  code: "machine-hash-mismatch",
  severity: "warning",
  what: "Reports a machine whose file was found, beside the database or up to the project root, and has another hash.",
  why: "The predicates were gathered from an earlier version of the machine.",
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
        if (seen.has(header)) continue;
        seen.add(header);
        const { path, sha512 = "" } = header;
        // A shuffled file repeats each machine, and one change is one mistake.
        if (!isSha512(sha512) || audits.size === audits.add(sha512 + path).size) continue;
        const file = findMachineFile(snapshot, database.file.path, path);
        const value = file && hashOfFile(snapshot, file);
        if (!value || value === sha512.toLowerCase()) continue;
        yield {
          region: headerRegion(database.file, placed),
          at: [path, "sha512"],
          message: `${quote(path)} has changed since these predicates were gathered.`,
          fixes: () => [
            setTo("Recompute the hash (the results may belong to the old machine)", [path, "sha512"], value),
          ],
        };
      }
    },
  },
};
