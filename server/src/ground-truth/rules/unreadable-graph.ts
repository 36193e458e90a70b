import { nameOf } from "../../core/paths";
import type { Rule } from "../../core/rule";
import { quote } from "../../base/quote";
import { comparisonWith } from "../comparison";
import { formatsRead } from "../graph/files";
import { ownGraphPath } from "../join";
import { sampleWith } from "./examples";
import { onSamples } from "./samples";

export const unreadableGraph: Rule = {
  code: "unreadable-graph",
  severity: "warning",
  what: "Reports a sample whose call graph cannot be read, as when it is empty, cut off or of another format, or when the folder has two.",
  why: "Without the graph, the rules that need it find nothing, and the sample would pass for a clean one.",
  example: `\n--- ground-truth.json\n${sampleWith(` "targets": [],`)}
              ^^^^^^^^^^^^^^^^^^^^^^ unreadable-graph
--- richgraph-v1.json
{ "schema": "richgraph-v1", "nodes": [`,
  check: onSamples(function* (sample, snapshot) {
    const path = ownGraphPath(snapshot, sample);
    if (path === undefined || sample.isBlank) return;
    const comparison = comparisonWith(snapshot, sample, path);
    if ("failure" in comparison) {
      const message = `The call graph ${quote(nameOf(path))} cannot be read: ${comparison.failure}. No target is checked against it. ${formatsRead}`;
      yield { at: ["sampleId"], message };
    }
  }),
};
