import type { Rule } from "../../core/rule";
import { templateFor } from "../likely-values";

export const emptySample: Rule = {
  code: "empty-sample",
  severity: "error",
  what: "Reports a ground truth file with nothing in it, and offers the template. While the file is open in an editor, this is only information.",
  why: "An empty sample tests nothing, and a harness cannot read it.",
  example: `\n--- ground-truth.json\n \n^ empty-sample`,
  check: {
    *"ground-truth"(sample, snapshot) {
      if (!sample.isBlank) return;
      const { text, path } = sample.file;
      const template = (): string => `${JSON.stringify(templateFor(sample, snapshot), null, 2)}\n`;
      yield {
        at: { start: 0, end: Math.min(1, text.length) },
        message: "This sample is empty. Start from the template.",
        severity: snapshot.buffer(path) ? "info" : undefined,
        rewrites: () => [
          { title: "Write the template", edits: () => [{ start: 0, end: text.length, text: template() }] },
        ],
      };
    },
  },
};
