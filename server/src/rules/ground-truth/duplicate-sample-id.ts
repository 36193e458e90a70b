import { quote } from "../../syntax/quote";
import { relativeTo } from "../../workspace/local-paths";
import { sampleWith } from "../examples";
import type { Rule } from "../rule";
import { onSamples } from "./samples";

const marked = `${sampleWith(` "targets": [],`)}\n              ^^^^^^^^^^^^^^^^^^^^^^ duplicate-sample-id`;

export const duplicateSampleId: Rule = {
  code: "duplicate-sample-id",
  severity: "warning",
  what: "Reports a sample id that another sample of the project has too.",
  why: "Results are keyed by sample id, and a copied file easily keeps the old one.",
  example: `\n--- shop/ground-truth.json\n${marked}\n--- shop-copy/ground-truth.json\n${marked}`,
  check: onSamples(function* (sample, snapshot) {
    const others = snapshot.namesakesOf(sample);
    if (!others[0]) return;
    const { root } = snapshot.projectOf(sample.file.path);
    yield {
      at: ["sampleId"],
      message: `${quote(relativeTo(root, others[0].file.path))} has the same sample id.`,
      related: others.map((region) => ({ region, at: ["sampleId"], message: "The same id." })),
    };
  }),
};
