import { setTo } from "../../core/fixes";
import type { Problem, Rule } from "../../core/rule";
import { quote } from "../../base/quote";
import type { Path } from "../../syntax/tree";
import { isSha512 } from "../records";

export const placeholderHash: Rule = {
  code: "placeholder-hash",
  severity: "warning",
  what: "Reports text in place of a SHA-512 hash.",
  why: "NeuroB writes such text when it cannot hash. Nothing then shows whether the results still belong to their source.",
  isHabit: true,
  example: `
--- machines.json
{ "a.mch": { "sha512": "no-hashing-implemented-yet", "formalism": "CLASSICALB", "gathered-predicates": [] } }
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ placeholder-hash`,
  check: {
    "predicate-machine": ({ path, sha512 }) => problemsOf([path, "sha512"], sha512, "machine"),
    "predicate-entry": ({ sha512, digest }) =>
      sha512 === digest ? [] : problemsOf(["sha512"], sha512, "predicate", digest),
  },
};

function problemsOf(at: Path, sha512: string | undefined, noun: string, digest?: string): Problem[] {
  if (sha512 === undefined || isSha512(sha512)) return [];
  return [
    {
      at,
      message: `${quote(sha512)} is not a SHA-512 hash, so a change to this ${noun} cannot be noticed.`,
      fixes: () => (digest ? [setTo("Compute the hash", at, digest)] : []),
    },
  ];
}
