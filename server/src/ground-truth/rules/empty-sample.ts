import schema from "../../../../schemas/ground-truth.schema.json";
import { folderOf } from "../../core/paths";
import type { Rule } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { manifestOf } from "../manifest";
import type { GroundTruth } from "../sample";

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
      yield {
        at: { start: 0, end: Math.min(1, text.length) },
        message: "This sample is empty. Start from the template.",
        severity: snapshot.buffer(path) ? "info" : undefined,
        rewrites: () => [
          { title: "Write the template", edits: [{ start: 0, end: text.length, text: templateFor(sample, snapshot) }] },
        ],
      };
    },
  },
};

/** The id is the manifest's, or else follows the folders: <language>/<name>/ground-truth.json. */
function templateFor(sample: GroundTruth, snapshot: Snapshot): string {
  const [language, name] = folderOf(sample.file.path).toLowerCase().split("/").slice(-2);
  const parts = [language?.replace(/[^a-z]/g, "") || "java", name?.replace(/[^a-z0-9]+/g, "-") || "name"];
  const body = {
    schema: schema.properties.schema.const,
    sampleId: manifestOf(snapshot, sample)?.sampleId ?? `sample:${parts.join(":")}:001`,
    generatedAt: new Date(snapshot.now).toISOString().replace(/\.\d+/, ""),
    generator: { name: "manual-annotation", version: "1.0.0" },
    targets: [],
    entryPoints: [],
  };
  return `${JSON.stringify(body, null, 2)}\n`;
}
