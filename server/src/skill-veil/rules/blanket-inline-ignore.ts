import type { Rule } from "../../core/rule";
import { count } from "../../syntax/quote";
import { blanketIgnores } from "../inline/directives";
import { silencedFiles } from "../inline/silenced";
import { reportOn } from "./examples";

export const blanketInlineIgnore: Rule = {
  code: "blanket-inline-ignore",
  severity: "warning",
  what: "Reports text in a scanned file that silences every rule in the whole file, where the report counts inline suppressions.",
  why: "The scanner takes `ignore` after a comment opener such as `#` or `--` for a directive, even in `--ignore-scripts` or a heading.",
  example: `
${reportOn(["./deploy/SKILL.md"], ` "suppression_summary": { "inline_suppressed": 3 },`)}
--- deploy/SKILL.md
npm ci --ignore-scripts
       ^^^^^^^^ blanket-inline-ignore`,
  check: {
    *any({ file }, snapshot) {
      const silenced = silencedFiles(snapshot).get(file.path) ?? 0;
      if (silenced === 0) return;
      for (const at of blanketIgnores(file.text.slice(0))) {
        yield {
          at,
          message: `The scanner reads this as "ignore every rule in this whole file". The report counts ${count(silenced, "finding")} silenced inline.`,
        };
      }
    },
  },
};
