// Routes each editor feature to the format that has it.
import { databaseSchema } from "../formats/predicates/database";
import { spanOf } from "../syntax/region";
import { megabyte } from "../syntax/source";
import { linesOf } from "../syntax/lines";
import type { TextEdit } from "../syntax/text";
import { parses } from "../syntax/tree";
import { folderOf } from "../workspace/local-paths";
import { filesNamedBy } from "../workspace/project";
import type { Snapshot } from "../workspace/snapshot";
import { documentExcerpt } from "./completion/excerpt";
import { completeJson, type Suggest } from "./completion/json";
import { completeYaml } from "./completion/yaml";
import { sampleOutline, symbolValues } from "./ground-truth/symbols";
import { foldedLines, formatJson } from "./json-service";
import { excerptAt } from "./predicates/cursor";
import { databaseOutline, machineLinks, recordSpans } from "./predicates/features";
import type { Completion, FileLink, OutlineItem } from "./results";
import type { Subject } from "./subject";
import { isSuppressionFile } from "./suppressions/entries";
import { entryLinks, entryOutline, entryValues } from "./suppressions/entry-features";
import { oneLine, count } from "../syntax/quote";

const largestFolded = 4 * megabyte;

export function isJson(subject: Subject): boolean {
  if (!isSuppressionFile(subject)) return subject.format !== "unreadable";
  return subject.document.syntax === "json" || /^\s*[{[]/.test(subject.document.text);
}

export async function complete(snapshot: Snapshot, subject: Subject, offset: number): Promise<Completion[]> {
  if (subject.format === "unreadable" || subject.format === "report") return [];
  if (subject.format === "predicates") {
    const excerpt = excerptAt(subject, offset);
    return excerpt ? completeJson(excerpt, offset, databaseSchema, () => []) : [];
  }
  const { document, schema } = subject;
  if (document.refusal) return [];
  const suggest: Suggest = (path, typed) => {
    if (subject.format === "ground-truth") return symbolValues(subject, path);
    return isSuppressionFile(subject) && path[0] === subject.listKey
      ? entryValues(snapshot, subject, path[2], typed)
      : [];
  };
  return isJson(subject)
    ? completeJson(documentExcerpt(document, offset), offset, schema, suggest)
    : completeYaml(document, offset, schema, suggest);
}

export function outlineOf(subject: Subject): OutlineItem[] {
  if (subject.format === "ground-truth") return sampleOutline(subject);
  if (subject.format === "predicates") return databaseOutline(subject);
  if (isSuppressionFile(subject)) return entryOutline(subject);
  if (subject.format !== "report") return [];
  return (subject.targets ?? []).slice(0, 5000).map(({ at, skillPath, findings }) => {
    const span = spanOf(subject, at);
    return {
      name: oneLine(skillPath) || "(no path)",
      detail: count(findings.length, "finding"),
      kind: "file",
      span,
      nameSpan: span,
    };
  });
}

export function linksOf(snapshot: Snapshot, subject: Subject): FileLink[] {
  if (subject.format === "predicates") return machineLinks(snapshot, subject);
  if (isSuppressionFile(subject)) return entryLinks(snapshot, subject);
  if (subject.format !== "config") return [];
  const named = filesNamedBy(subject.settings, folderOf(subject.file.path)).filter(({ path }) =>
    snapshot.files.has(path),
  );
  return named.map(({ path, at }) => ({ target: path, span: spanOf(subject, at) }));
}

export function foldsOf(subject: Subject): { startLine: number; endLine: number }[] {
  const { file } = subject;
  if (!isJson(subject)) return [];
  if (file.text.length <= largestFolded) return foldedLines(file.text.slice(0));
  const lineAt = (offset: number): number => linesOf(file).positionAt(offset).line;
  const spans = subject.format === "predicates" ? recordSpans(subject) : outlineOf(subject).map(({ span }) => span);
  return spans
    .map(({ start, end }) => ({ startLine: lineAt(start), endLine: lineAt(end) - 1 }))
    .filter(({ startLine, endLine }) => endLine > startLine);
}

/** A file that does not parse is never rewritten. */
export function formatted(subject: Subject, options: { tabSize: number; insertSpaces: boolean }): TextEdit[] {
  const isValidJson =
    subject.format === "predicates"
      ? !subject.fault
      : "document" in subject && subject.document.syntax === "json" && parses(subject.document);
  return isValidJson ? formatJson(subject.file.text.slice(0), options) : [];
}
