// The scanner chooses its rules by a file's extension, and takes every file for UTF-8. A file that it would misread is
// scanned as it is, so that its findings keep their fingerprints, and also in a form that shows what it is.

import { groupBy } from "../../base/groups";
import { parseValidJson } from "../../syntax/json";
import { LineIndex } from "../../syntax/lines";
import type { SourceFile } from "../../syntax/source";
import type { Lines } from "../../syntax/text";
import { nodeAt, stringOf, valueAt, valueOf, type Node } from "../../syntax/tree";
import { isScript } from "../agent-files/sweep";
import { strictness } from "../files/finding";
import { asciiLower } from "../files/fingerprint";
import { isNotebook } from "../files/paths";
import { skillVerdicts } from "../files/report";
import { inlineCountOf, type RawFinding, type RawTarget } from "./raw-report";

export interface OtherReading {
  readonly text: string;
  /** The extension under which it is scanned, if not the file's own. */
  readonly extension?: string;
  /** For each of its lines, that of the file. Absent where they are the same. */
  readonly lines?: readonly number[];
}

/** By the name of an interpreter or a language. */
const extensions = Object.entries({
  ".sh": /\b((ba|da|a|z|k|mk|c|tc|fi)?sh|shell)\b/,
  ".py": /\b(i?python|pypy|uv)[\d.]*\b/,
  ".ts": /\b(deno|bun|tsx|ts-node|typescript)\b/,
  ".js": /\b(node|nodejs|zx|javascript|js)\b/,
  ".rb": /\bruby[\d.]*\b/,
  ".pl": /\bperl[\d.]*\b/,
  ".php": /\bphp[\d.]*\b/,
  ".ps1": /\b(pwsh|powershell)\b/,
});

/** A quick look that rules out most files. Compiled Python has a detector of its own, which needs its bytes. */
export function mayHaveReadings(path: string, bytes: Buffer): boolean {
  const isEncoded = (bytes[0] ?? 0) >= 0xfe || bytes.includes(0);
  return (isEncoded || bytes.subarray(0, 5).includes("#!") || isNotebook(path)) && !/\.py[co]$/i.test(path);
}

export function readingsOf(file: SourceFile): OtherReading[] {
  const text = file.text.slice(0).replaceAll("\0", "");
  const isEncoded = file.encoding === "utf-16" || text.length < file.text.length;
  const readings: OtherReading[] = isEncoded && text !== "" ? [{ text }] : [];
  if (isNotebook(file.path)) return [...readings, ...codeOfNotebook(text)];
  if (!text.startsWith("#!") || isScript(file.path)) return readings;
  return [...readings, { text, extension: extensionFor(text.split("\n", 1).join()) ?? ".sh" }];
}

/**
 * Adds what another scan has found in a file to the report on it. A finding that both have is listed once, as the report has
 * it. It takes the reading's action where that is stricter, unless the file was judged as a target.
 */
export function withReading(report: RawTarget, found: RawTarget, lines?: readonly number[]): RawTarget {
  const { findings, silenced_findings: silenced = [] } = report;
  const isInFile = ({ artifact_path: path }: RawFinding): boolean => path === report.skill_path;
  const known = [...findings, ...silenced].filter(isInFile);
  const byValue = groupBy(known, (each) => `${each.rule_id} ${plainValueOf(each)}`);
  const byLine = groupBy(known, (each) => `${each.rule_id} ${each.line_number}`);
  const stricter = new Map<RawFinding, RawFinding>();
  const unlessKnown = (each: RawFinding): RawFinding | [] => {
    const finding = onLinesOfFile(each, lines);
    const value = plainValueOf(finding);
    // In a notebook's JSON, a match can run on past the end of the code.
    const onLine = finding.line_number ? byLine.get(`${finding.rule_id} ${finding.line_number}`) : undefined;
    const twin =
      byValue.get(`${finding.rule_id} ${value}`)?.[0] ?? onLine?.find((it) => plainValueOf(it).includes(value));
    if (!twin) return finding;
    const isStricter = strictness[finding.recommended_action] > strictness[twin.recommended_action];
    const fingerprinted = { match_value: twin.match_value, matched_on: twin.matched_on };
    if (isStricter && report.scan_additional) stricter.set(twin, { ...finding, ...fingerprinted });
    return [];
  };
  const more = found.findings.filter(isInFile).flatMap(unlessKnown);
  const moreSilenced = (found.silenced_findings ?? []).filter(isInFile).flatMap(unlessKnown);
  const merged = {
    ...report,
    findings: [...findings.map((each) => stricter.get(each) ?? each), ...more],
    silenced_findings: [...silenced, ...moreSilenced],
  };
  // The verdict and counts of an entry file's report are also about other files.
  if (found.skill_path !== report.skill_path) return merged;
  return {
    ...merged,
    verdict: skillVerdicts.findLast((verdict) => verdict === report.verdict || verdict === found.verdict),
    suppression_summary: (inlineCountOf(found) > inlineCountOf(report) ? found : report).suppression_summary,
    silenced_unexplained: Math.max(report.silenced_unexplained ?? 0, found.silenced_unexplained ?? 0),
  };
}

function extensionFor(words: string): string | undefined {
  return extensions.find(([, pattern]) => pattern.test(words.toLowerCase()))?.[0];
}

/** One script for each language. A line that starts with "!" is the shell's, and "%%bash" gives it a whole cell. */
function codeOfNotebook(text: string): OtherReading[] {
  const notebook = parseValidJson(text);
  const about = (...path: string[]): string => stringOf(valueAt(notebook?.value, ["metadata", ...path])) ?? "";
  const usual = extensionFor(`${about("language_info", "name")} ${about("kernelspec", "language")}`) ?? ".py";
  const index = new LineIndex(text);
  const code = itemsIn(nodeAt(notebook?.root, ["cells"])).flatMap((cell) => {
    if (valueOf(nodeAt(cell, ["cell_type"])) !== "code") return [];
    const lines = linesOfCell(itemsIn(nodeAt(cell, ["source"])), index);
    const first = lines.find((each) => each.text.trim())?.text ?? "";
    const extension = extensionFor(/^\s*%%(?:script\s+)?(\S+)/.exec(first)?.[1] ?? "") ?? usual;
    let isContinued = false;
    return lines.map(({ text, line }) => {
      const escape = extension === ".py" ? /^\s*(\w+\s*=\s*)?(!+|%(sx|system)\s|%(?=pip|conda))/.exec(text) : null;
      const isShell = isContinued || escape !== null;
      isContinued = isShell && /\\\r?\n$/.test(text);
      return { text: text.slice(escape?.[0].length), line, extension: isShell ? ".sh" : extension };
    });
  });
  return [...groupBy(code, ({ extension }) => extension)].map(([extension, lines]) => ({
    text: lines.map((each) => each.text.replace(/\n?$/, "\n")).join(""),
    extension,
    lines: lines.map(({ line }) => line),
  }));
}

/** A cell's source is one string, or a list of strings that are joined as they are. */
function linesOfCell(pieces: readonly Node[], lines: Lines): { text: string; line: number }[] {
  const found: { text: string; line: number }[] = [];
  for (const piece of pieces)
    for (const text of stringOf(valueOf(piece))?.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const last = found.at(-1);
      if (last && !last.text.endsWith("\n")) last.text += text;
      else found.push({ text, line: lines.positionAt(piece.start).line + 1 });
    }
  return found;
}

function itemsIn(node: Node | undefined): readonly Node[] {
  return node?.kind === "array" ? node.items : node ? [node] : [];
}

function onLinesOfFile(finding: RawFinding, lines: readonly number[] | undefined): RawFinding {
  if (!lines) return finding;
  const inFile = (line?: number | null): number | null => lines[(line ?? 0) - 1] ?? null;
  const { line_number: line, silenced_by: by } = finding;
  return { ...finding, line_number: inFile(line), silenced_by: by && { ...by, line: inFile(by.line) } };
}

/** Without what only the file's own form has: NULs, and the escapes and joints of JSON strings. */
function plainValueOf({ match_value: value }: RawFinding): string {
  return asciiLower(value).replace(/\\n(",\s*")?|[\0\\\n]/g, "");
}
