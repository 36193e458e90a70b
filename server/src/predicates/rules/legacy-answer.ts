import type { Problem, Rule } from "../../core/rule";
import { remembered } from "../../base/groups";
import { entryWith } from "./examples";

export const legacyAnswer: Rule = {
  code: "legacy-answer",
  severity: "info",
  what: "Reports the answer SOLVABLE.",
  why: "It stands for VALID or INVALID without saying which, so it can hide a contradiction.",
  isHabit: true,
  example: entryWith(`
    "results": { "ProB": { "answer": "SOLVABLE", "time-in-ns": 900 } }
                                     ^^^^^^^^^^ legacy-answer`),
  check: {
    "predicate-entry": ({ results }) =>
      results.filter(({ answer }) => answer === "SOLVABLE").map(({ backend }) => problemOf(backend)),
  },
};

/** A migrated file has this problem in each of a million entries, so each backend's is made once. */
const problems = new Map<string, Problem>();
const mostKept = 100;

function problemOf(backend: string): Problem {
  if (problems.size > mostKept) problems.clear();
  return remembered(problems, backend, () => ({
    at: ["results", backend, "answer"],
    message: "SOLVABLE is a legacy answer: VALID or INVALID, without saying which.",
  }));
}
