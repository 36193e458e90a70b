import type { Rule } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { remembered } from "../../base/groups";
import { count, oneLine, someOf } from "../../base/quote";
import { extentOf, namesNoRule } from "../files/directives";
import { naming, rewording } from "../edits/directives";
import { directiveBehind, directivesAt, silenceIn } from "../findings/silenced";
import { findingsIn } from "../verdicts/by-file";
import { reportOn } from "./examples";

export const blanketInlineIgnore: Rule = {
  code: "blanket-inline-ignore",
  severity: "warning",
  what: "Reports text in a scanned file that silences findings without naming a rule.",
  why: "The scanner takes `ignore` after a comment opener such as `#` or `--` for a directive, even in `--ignore-scripts` or a heading. The gate does not accept what such text hides.",
  example: `
${reportOn(["./deploy/SKILL.md"], ` "suppression_summary": { "inline_suppressed": 3 },`)}
--- deploy/SKILL.md
npm ci --ignore-scripts
       ^^^^^^^^ blanket-inline-ignore`,
  check: {
    *any({ file }, snapshot) {
      const silence = silenceIn(snapshot, file.path);
      if (!silence) return;
      const byDirective = silence.isKnown ? rulesHiddenIn(snapshot, file.path) : undefined;
      for (const directive of directivesAt(snapshot, file.path).filter(namesNoRule)) {
        const hidden = [...(byDirective?.get(directive.covers === "file" ? "file" : directive.line) ?? [])];
        if (byDirective && hidden.length === 0) continue;
        const effect = byDirective
          ? `It hides ${someOf(hidden, oneLine)}.`
          : `The report counts ${count(silence.count, "finding")} silenced inline. Scan with Plumbline to see them.`;
        yield {
          at: directive.span,
          message: `The scanner reads this as "ignore ${extentOf(directive)}". ${effect}`,
          rewrites: () => [...naming(file, directive, hidden), ...rewording(file, directive)],
        };
      }
    },
  },
};

/** By the line of the directive, and all of them under "file": a directive for the whole file hides those too. */
function rulesHiddenIn(snapshot: Snapshot, path: string): Map<number | "file", Set<string>> {
  const hidden = new Map<number | "file", Set<string>>();
  for (const { reported } of findingsIn(snapshot, path))
    if (reported.silencedBy?.namesRule === false)
      for (const key of ["file", directiveBehind(snapshot, reported)?.line ?? 0] as const)
        remembered(hidden, key, () => new Set<string>()).add(reported.finding.ruleId);
  return hidden;
}
