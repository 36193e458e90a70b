// SARIF 2.1.0.
import type { Location, Message, ReportingDescriptor, Result } from "sarif";
import { version } from "../../../package.json";
import type { Severity } from "../core/config";
import type { LineRange } from "./rows";
import { jsonWithList, toJson } from "./terminal";

export const sarifLevels: Record<Severity, Result.level> = {
  error: "error",
  warning: "warning",
  info: "note",
  hint: "note",
};

export function sarifLog<Item>(
  rules: readonly ReportingDescriptor[],
  items: Iterable<Item>,
  resultOf: (item: Item) => Result,
): Iterable<string> {
  const tool = toJson({ driver: { name: "plumbline", version, rules } });
  const schema = "https://json.schemastore.org/sarif-2.1.0.json";
  function* results(): Generator<Result> {
    for (const item of items) yield resultOf(item);
  }
  return jsonWithList(
    `{"$schema": "${schema}", "version": "2.1.0", "runs": [{"tool": ${tool}, "columnKind": "utf16CodeUnits", "results": `,
    results(),
    "}]}",
  );
}

export function sarifLocation({
  file,
  line,
  column,
  endLine,
  endColumn,
}: Pick<LineRange, "file"> & Partial<LineRange>): Location {
  const uri = file.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const region = line === undefined ? undefined : { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** Even in plain text, SARIF reads [text](target) as a link. */
export function sarifMessage(text: string): Message {
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}
