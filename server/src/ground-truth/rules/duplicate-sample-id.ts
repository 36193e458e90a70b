import { relativeTo } from "../../core/paths";
import { rootOf } from "../../core/projects";
import type { Rule } from "../../core/rule";
import { quote } from "../../base/quote";
import { namesakesOf } from "../samples";
import { sampleWith } from "./examples";
import { onSamples } from "./samples";

const marked = `${sampleWith(` "targets": [],`)}\n              ^^^^^^^^^^^^^^^^^^^^^^ duplicate-sample-id`;

export const duplicateSampleId: Rule = {
  code: "duplicate-sample-id",
  severity: "warning",
  what: "Reports a sample id that another sample of the project has too.",
  why: "Results are keyed by sample id, and a copied file easily keeps the old one.",
  example: `\n--- shop/ground-truth.json\n${marked}\n--- shop-copy/ground-truth.json\n${marked}`,
  check: onSamples(function* (sample, snapshot) {
    const others = namesakesOf(snapshot, sample);
    if (!others[0]) return;
    const root = rootOf(snapshot, sample.file.path);
    yield {
      at: ["sampleId"],
      message: `${quote(relativeTo(root, others[0].file.path))} has the same sample id.`,
      related: others.map((region) => ({ region, at: ["sampleId"], message: "The same id." })),
    };
  }),
};
