import type { Rule } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { count, listOf, oneLine } from "../../syntax/quote";
import { extentOf, namesNoRule, type Directive } from "../inline/directives";
import { naming, rewording } from "../inline/mending";
import { directiveBehind, directivesAt, silenceIn } from "../inline/silenced";
import { findingsIn } from "../join/by-file";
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
      for (const directive of directivesAt(snapshot, file.path).filter(namesNoRule)) {
        const hidden = silence.isKnown ? rulesHiddenBy(snapshot, file.path, directive) : undefined;
        if (hidden?.length === 0) continue;
        const effect = hidden
          ? `It hides ${listOf(
              hidden.map((rule) => oneLine(rule)),
              "and",
            )}.`
          : `The report counts ${count(silence.count, "finding")} silenced inline. Scan with Plumbline to see them.`;
        yield {
          at: directive.span,
          message: `The scanner reads this as "ignore ${extentOf(directive)}". ${effect}`,
          rewrites: () => [...naming(file, directive, hidden ?? []), ...rewording(file, directive)],
        };
      }
    },
  },
};

/** Each one that covers the whole file hides them all, or would once the others are mended. */
function rulesHiddenBy(snapshot: Snapshot, path: string, directive: Directive): string[] {
  const silenced = findingsIn(snapshot, path).filter(({ verdict }) => verdict.silencedBy?.namesRule === false);
  const own = silenced.filter(
    ({ reported }) => directive.covers === "file" || directiveBehind(snapshot, reported)?.line === directive.line,
  );
  return [...new Set(own.map(({ reported }) => reported.finding.ruleId))];
}
