// One cause gets one diagnostic a file. A program wrote these files, so its one habit shows in every record.

import { editOf } from "../core/actions";
import type { SafeFix } from "../core/results";
import type { CheckedPart, Problem, Rewrite, Rule, RuleProblem } from "../core/rule";
import { remembered } from "../base/groups";
import type { Region } from "../syntax/region";
import type { TextEdit } from "../syntax/text";

/** Two lists, because a pair for each of 200,000 problems would slow every keystroke. */
interface Cause {
  readonly problems: Problem[];
  readonly regions: Region[];
}

/** Up to this many slips of one kind are each marked where they are. */
export const mostMarkedApart = 10;

export function* byCause(parts: Iterable<CheckedPart>): Generator<CheckedPart> {
  const causes = new Map<Rule | undefined, Map<string | number | undefined, Cause>>();
  const noCauses = (): Map<string, Cause> => new Map();
  const noPlaces = (): Cause => ({ problems: [], regions: [] });
  for (const { region, problems } of parts) {
    for (const each of problems) {
      const cause = remembered(remembered(causes, each.rule, noCauses), keyOf(each), noPlaces);
      cause.problems.push(each.problem);
      cause.regions.push(region);
    }
  }
  for (const [rule, own] of causes) {
    for (const cause of own.values()) {
      // Any other problem can be a slip in one record, which should be marked there.
      const isHabit = rule?.isHabit ?? false;
      const isOne = cause.problems.length > (isHabit ? 1 : mostMarkedApart);
      for (const [index, problem] of (isOne ? [asOne(cause, isHabit)] : cause.problems).entries())
        yield { region: cause.regions[index] as Region, problems: [{ rule, problem }] };
    }
  }
}

/** Problems about the same field have one cause, whatever value each quotes. */
function keyOf({ problem: { at, part, message } }: RuleProblem): string | number | undefined {
  return "start" in at || part === "head" ? message : at.at(-1);
}

function asOne(cause: Cause, isHabit: boolean): Problem {
  const { problems, regions } = cause;
  const first = problems[0] as Problem;
  const others = problems
    .slice(1, isHabit ? 1 : mostMarkedApart + 1)
    .map(({ at, part, message }, index) => ({ at, part, message, region: regions[index + 1] }));
  const message = `${first.message} This file has ${problems.length.toLocaleString("en-US")} such places.`;
  const related = [...(first.related ?? []), ...others];
  const rewrites = (): Rewrite[] => rewritesOfAll(cause);
  return { ...first, message, related, count: problems.length, rewrites, safeFixes: () => fixesOf(cause, true) };
}

function rewritesOfAll(cause: Cause): Rewrite[] {
  const [fix] = cause.problems[0]?.fixes?.() ?? [];
  if (!fix) return [];
  const safe = fix.safety === "safe";
  const edits = (): TextEdit[] =>
    fixesOf(cause, safe).flatMap(({ region, changes }) => {
      const edit = editOf(region, changes);
      return "edits" in edit ? edit.edits : [];
    });
  const title = `${fix.title}, and likewise throughout the file`;
  return [{ title, safe, size: cause.problems.length, edits }];
}

function fixesOf({ problems, regions }: Cause, onlySafe: boolean): Extract<SafeFix, { region: Region }>[] {
  return problems.flatMap((problem, index) => {
    const fix = problem.fixes?.().find(({ safety }) => !onlySafe || safety === "safe");
    return fix ? { region: regions[index] as Region, changes: fix.changes } : [];
  });
}
