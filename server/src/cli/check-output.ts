// The output formats of plumbline check.

import { rules } from "../analysis";
import { severities, type Severity } from "../core/config";
import { totalsOf } from "../core/diagnostics";
import { groupBy } from "../base/groups";
import { count } from "../base/quote";
import { basisInWords, jsonOpening, type Basis } from "./skill-veil/basis";
import { annotation } from "./github";
import { excerptLines } from "./excerpt";
import type { Row } from "./rows";
import { sarifLevels, sarifLocation, sarifLog, sarifMessage } from "./sarif";
import { colors, inertInLogs, jsonWithList } from "./terminal";

export type DiagnosticFormat = keyof typeof diagnosticFormats;

export interface CheckRun {
  readonly files: number;
  /** Those that the verdicts on entries rest on. */
  readonly reports: Basis["reports"];
  readonly all?: boolean;
}

export const diagnosticFormats = { text, json, sarif, github } satisfies Record<
  string,
  (rows: readonly Row[], run: CheckRun) => Iterable<string>
>;

export const paint: Record<Severity, (text: string) => string> = {
  error: colors.red,
  warning: colors.yellow,
  info: colors.blue,
  hint: colors.dim,
};

const mostShown = 20;
const mostRelated = 3;

function* text(rows: readonly Row[], run: CheckRun): Generator<string> {
  const { all } = run;
  const byRule = [...groupBy(rows, ({ severity, code }) => `${severities.indexOf(severity)} ${code}`)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => own);
  const shown = all ? rows : mostTelling(rows, byRule);
  for (const { file, line, column, severity, code, message, excerpt, related = [] } of shown) {
    yield `${colors.bold(inertInLogs(`${file}:${line}:${column}`))}: ${paint[severity](severity)} ${code}: ${inertInLogs(message)}\n`;
    if (excerpt) yield excerptLines(excerpt, line, paint[severity]);
    for (const other of all ? related : related.slice(0, mostRelated))
      yield `${colors.dim(inertInLogs(`  see ${other.file}:${other.line}:${other.column}: ${other.message}`))}\n`;
    yield "\n";
  }
  if (shown.length < rows.length)
    yield `${count(rows.length - shown.length, "more diagnostic is", "more diagnostics are")} not shown. Add --all to see every one.\n\n`;
  yield* summaryByRule(byRule);
  yield closingLines(rows, run);
}

/** The first of each rule, so that none drowns the others, and then the most severe. They keep their order. */
function mostTelling(rows: readonly Row[], byRule: readonly (readonly Row[])[]): Row[] {
  const chosen = new Set(byRule.map((own) => own[0]));
  for (const row of byRule.flat()) if (chosen.size < mostShown) chosen.add(row);
  return rows.filter((row) => chosen.has(row));
}

function* summaryByRule(byRule: readonly (readonly Row[])[]): Generator<string> {
  const width = Math.max(...byRule.map(([first]) => first?.code.length ?? 0));
  for (const own of byRule) {
    const { severity, code } = own[0] as Row;
    const places = own.reduce((sum, row) => sum + (row.count ?? 1), 0);
    const files = new Set(own.map(({ file }) => file)).size;
    yield `${paint[severity](severity.padEnd(7))}  ${code.padEnd(width)}  ${count(places, "place")} in ${count(files, "file")}\n`;
  }
}

function json(rows: readonly Row[], { reports }: CheckRun): Iterable<string> {
  return jsonWithList(jsonOpening({ reports }, "diagnostics"), rows, "}");
}

function sarif(rows: readonly Row[], { reports }: CheckRun): Iterable<string> {
  const described = rules.map(({ code, what, why, severity }) => ({
    id: code,
    shortDescription: { text: what },
    help: { text: why },
    defaultConfiguration: { level: sarifLevels[severity] },
  }));
  return sarifLog(
    described,
    rows,
    (row) => ({
      ruleId: row.code,
      level: sarifLevels[row.severity],
      message: sarifMessage(row.message),
      locations: [sarifLocation(row)],
      relatedLocations: row.related?.map((other, id) => ({
        id,
        ...sarifLocation(other),
        message: sarifMessage(other.message),
      })),
    }),
    { properties: { reports } },
  );
}

function* github(rows: readonly Row[], run: CheckRun): Generator<string> {
  for (const row of rows) yield annotation(row.severity, row.code, row.message, row);
  yield closingLines(rows, run);
}

function closingLines(rows: readonly Row[], { files, reports }: CheckRun): string {
  if (files === 0) return "Found no ground truth, predicate database or skill-veil file, so nothing was checked.\n";
  const used = reports.length > 0 ? `${colors.dim(basisInWords({ reports, unscanned: [] }, 10).join())}\n` : "";
  return `${used}Checked ${count(files, "file")}: ${totalsOf(rows, (level, total) => paint[level](total))}.\n`;
}
