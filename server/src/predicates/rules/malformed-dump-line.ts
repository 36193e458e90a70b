import type { Rule } from "../../core/rule";

export const malformedDumpLine: Rule = {
  code: "malformed-dump-line",
  severity: "error",
  what: "Reports a line of a `.pdump` file that is neither a comment nor four times, a colon and a predicate.",
  why: "NeuroB cannot read the line, and the statistics leave it out.",
  example: `
--- results.pdump
#source:a.mch
4.0E8,-1.0,slow,2.5E7:x > 0
           ^^^^ malformed-dump-line`,
  check: { "malformed-line": ({ start, end, message }) => [{ at: { start, end }, message }] },
};
