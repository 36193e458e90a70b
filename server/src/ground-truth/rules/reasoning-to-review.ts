import { setTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { oldVerdictLabel, reviewMark } from "../reasoning";
import { unknownTargetWith } from "./examples";
import { named, onSamples } from "./samples";

export const reasoningToReview: Rule = {
  code: "reasoning-to-review",
  severity: "warning",
  what: "Reports reasoning that was marked for review when its verdict turned along with others.",
  why: "It was written for the opposite verdict, and nobody has read it since.",
  example: unknownTargetWith(`
    "reasoning": "TO REVIEW. Written for SR: Called by main",
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ reasoning-to-review`),
  check: onSamples(function* (sample, snapshot) {
    for (const { at: target, symbolId, reasoning } of sample.targets) {
      if (!reasoning?.includes(reviewMark)) continue;
      const at = [...target, "reasoning"];
      yield {
        at,
        message: `The verdict on ${named(snapshot, sample, symbolId)} has turned since this was written.`,
        fixes: () => [
          setTo("Keep it as a note on the old verdict", at, reasoning.replace(reviewMark, "")),
          setTo("Keep it as the reasoning for the new verdict", at, reasoning.replace(oldVerdictLabel, "")),
        ],
      };
    }
  }),
};
