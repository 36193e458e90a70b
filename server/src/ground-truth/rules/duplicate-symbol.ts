import { removalOf } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
import type { Target } from "../sample";
import { sampleWith } from "./examples";
import { named, onSamples } from "./samples";

const rest = `"reasoning": "Not analysed", "expected": { "latticeState": "U", "bucket": "unknown", "reachable": false, "confidence": 0.2 }`;

export const duplicateSymbol: Rule = {
  code: "duplicate-symbol",
  severity: "error",
  what: "Reports a target that is declared twice.",
  why: "A symbol has one verdict. With two, a test depends on which one it reads.",
  example: `\n--- ground-truth.json\n${sampleWith(`
  "targets": [
    { "symbolId": "sym:java:lookup", ${rest} },
    { "symbolId": "sym:java:lookup", ${rest} }
                  ^^^^^^^^^^^^^^^^^ duplicate-symbol
  ],`)}`,
  check: onSamples(function* (sample, snapshot) {
    for (const [id, declarations] of sample.targetsById) {
      const [first, ...repeats] = declarations as [Target, ...Target[]];
      for (const repeat of repeats) {
        yield {
          at: [...repeat.at, "symbolId"],
          message: `The target ${named(snapshot, sample, id)} is declared twice.`,
          related: [{ at: [...first.at, "symbolId"], message: "Its first declaration." }],
          fixes: () => [
            merger("Remove this declaration", repeat, first),
            merger("Remove the first declaration", first, repeat),
          ],
        };
      }
    }
  }),
};

/** The reasoning of the one that goes is added to that of the one that stays. */
function merger(title: string, { at, state, reasoning = "" }: Target, kept: Target): Fix {
  const removal = removalOf(title, "targets", [{ index: Number(at[1]) }]);
  if ((kept.reasoning ?? "").includes(reasoning)) return removal;
  const value = `${kept.reasoning ?? ""} ${state === kept.state ? "" : `Written for ${state}: `}${reasoning}`.trim();
  const addition = { kind: "set", path: [...kept.at, "reasoning"], value } as const;
  return { ...removal, title: `${title}, and keep its reasoning`, changes: [...removal.changes, addition] };
}
