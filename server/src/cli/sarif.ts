// SARIF 2.1.0, with all that GitHub code scanning requires of it.
import type { Location, ReportingDescriptor, Result, Run } from "sarif";
import { version } from "../../../package.json";
import type { Severity } from "../core/config";
import { count } from "../base/quote";
import { inRepository, type PlaceInFile } from "./github";
import { jsonWithList, toJson, warn } from "./terminal";

export const sarifLevels: Record<Severity, Result.level> = {
  error: "error",
  warning: "warning",
  info: "note",
  hint: "note",
};

const mostResultsOnGitHub = 25_000;

export function sarifLog<Item>(
  rules: readonly ReportingDescriptor[],
  items: readonly Item[],
  resultOf: (item: Item) => Result,
  more: Pick<Run, "invocations" | "properties"> = {},
): Iterable<string> {
  if (items.length > mostResultsOnGitHub)
    warn(`GitHub code scanning refuses a log of more than ${count(mostResultsOnGitHub, "result")}.`);
  const described = rules.map((rule) => ({ fullDescription: rule.shortDescription, ...rule }));
  const driver = { name: "plumbline", version, rules: described };
  const run = toJson({ tool: { driver }, columnKind: "utf16CodeUnits", ...more }).slice(0, -1);
  const schema = "https://json.schemastore.org/sarif-2.1.0.json";
  const opening = `{"$schema": "${schema}", "version": "2.1.0", "runs": [${run}, "results": `;
  return jsonWithList(opening, items, "}]}", resultOf);
}

/** GitHub follows an alert from one commit to the next only if it has a line. */
export function sarifLocation({ file, line = 1, column, endLine, endColumn }: PlaceInFile): Location {
  const uri = inRepository(file).toWellFormed().split("/").map(encodeURIComponent).join("/");
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** Even in plain text, SARIF reads [text](target) as a link. */
export function sarifMessage(text: string): { text: string } {
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}
