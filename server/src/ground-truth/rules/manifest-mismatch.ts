import { changeTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { quote } from "../../base/quote";
import { isSampleId } from "../likely-values";
import { manifestOf, unmetPromise } from "../manifest";
import { sampleWith } from "./examples";
import { onSamples } from "./samples";

export const manifestMismatch: Rule = {
  code: "manifest-mismatch",
  severity: "warning",
  what: "Reports a `manifest.json` beside the sample with another `sampleId`, or with a `category` that no target bears out.",
  why: "A harness pairs the two files by id, and picks samples by category.",
  example: `\n--- ground-truth.json\n${sampleWith(` "targets": [],`)}
              ^^^^^^^^^^^^^^^^^^^^^^ manifest-mismatch
--- manifest.json
{ "sampleId": "sample:java:shop:002" }`,
  check: onSamples(function* (sample, snapshot) {
    const manifest = manifestOf(snapshot, sample.file.path);
    if (!manifest) return;
    const at = ["sampleId"];
    const { sampleId, category } = manifest;
    if (sampleId !== undefined && sample.sampleId !== undefined && sampleId !== sample.sampleId) {
      yield {
        at,
        message: `The manifest beside this sample has the id ${quote(sampleId)}.`,
        related: [{ region: manifest, at, message: "The manifest's id." }],
        fixes: () => (isSampleId(sampleId) ? [changeTo(at, sampleId)] : []),
      };
    }
    const unmet = unmetPromise(sample, manifest);
    if (unmet) {
      yield {
        at,
        message: `The manifest's category is "${category}", but no target is ${unmet}.`,
        related: [{ region: manifest, at: ["category"], message: "The manifest's category." }],
      };
    }
  }),
};
