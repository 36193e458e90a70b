import type { Rule } from "../../core/rule";
import { count } from "../../base/quote";
import { reportOn } from "./examples";

export const reportFiltered: Rule = {
  code: "report-filtered",
  severity: "warning",
  what: "Reports a report that was made with --baseline, --waivers or --disposition.",
  why: "The scanner drops suppressed findings from such a report, so they cannot be shown, no entry can be called unused, and the gate cannot be decided.",
  example: `
${reportOn(["./deploy/SKILL.md"], `\n   "suppression_summary": { "waiver_suppressed": 2 },\n   ^^^^^^^^^^^^^^^^^^^^^ report-filtered`)}`,
  check: {
    *report({ targets = [] }) {
      const first = targets.find(({ dropped }) => dropped > 0);
      if (!first) return;
      const total = targets.reduce((sum, { dropped }) => sum + dropped, 0);
      yield {
        at: [...first.at, "suppression_summary"],
        part: "key",
        message: `This report lacks ${count(total, "suppressed finding")}. Scan without --baseline and --waivers to see what each entry hides.`,
      };
    },
  },
};
