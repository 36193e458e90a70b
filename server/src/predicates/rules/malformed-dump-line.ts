import type { Problem, Rule } from "../../core/rule";
import { mostMarkedApart } from "../causes";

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
  check: {
    pdump: ({ malformed = [] }) =>
      [...malformed].flatMap(([message, { count, first }]): Problem | Problem[] => {
        const [one, ...others] = first.map((at) => ({ at, message }));
        if (!one) return [];
        const summary = `${message} This file has ${count.toLocaleString("en-US")} such places.`;
        return count > mostMarkedApart ? { ...one, message: summary, related: others, count } : [one, ...others];
      }),
  },
};
