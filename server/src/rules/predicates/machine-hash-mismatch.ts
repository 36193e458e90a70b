import { machinesOf, type Shell } from "../../formats/predicates/database";
import { isSha512 } from "../../formats/predicates/records";
import { shellRegion } from "../../formats/predicates/regions";
import { quote } from "../../syntax/quote";
import { findMachineFile } from "../../workspace/machine-file";
import { setTo } from "../fixes";
import type { Rule } from "../rule";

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
      const seen = new Set<Shell>();
      const judged = new Set<string>();
      for (const placed of machinesOf(database)) {
        const { shell } = placed.machine;
        if (seen.has(shell)) continue;
        seen.add(shell);
        const { path, sha512 = "" } = shell;
        // A shuffled file repeats each machine, and one change is one mistake.
        if (!isSha512(sha512) || judged.size === judged.add(sha512 + path).size) continue;
        const file = findMachineFile(snapshot, database.file.path, path);
        const value = file && snapshot.disk.sha512(file);
        if (!value || value === sha512.toLowerCase()) continue;
        yield {
          region: shellRegion(database.file, placed),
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
