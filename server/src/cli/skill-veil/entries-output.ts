// The output formats of plumbline entries.

import type { Commit } from "../../core/host";
import { effectOf, formatDate, formatTimestamp, inventorySummary, type InventoryItem } from "../../skill-veil";
import { count, oneLine } from "../../base/quote";
import { byteOrderMark, csvLine, type CsvCell } from "../csv";
import { colors, inertInLogs, jsonWithList, warn } from "../terminal";
import { basisInWords, jsonOpening, textEnding, type Basis } from "./basis";
import { fileLineOf } from "./finding-rows";
import { codeSpan, tableRow } from "./markdown";

interface Outcome {
  readonly listed: readonly InventoryItem[];
  /** The commit that added each item, where that is known. */
  readonly commits: ReadonlyMap<InventoryItem, Commit>;
  /** The days within which all that is listed expires. */
  readonly expiring: number | undefined;
  readonly bom: boolean;
  readonly basis: Basis;
}

export const inventoryFormats = { text, json, csv, markdown } satisfies Record<
  string,
  (outcome: Outcome) => Iterable<string>
>;

/** New columns go last, since a script may read them by position. */
const columns = [
  "kind",
  "file",
  "line",
  "ruleId",
  "reason",
  "expiresAt",
  "hides",
  "artifactPath",
  "context",
  "action",
  "expired",
  "covers",
  "severity",
  "addedBy",
  "addedAt",
  "addedIn",
] as const;

function* text(outcome: Outcome): Generator<string> {
  const { listed, commits, basis } = outcome;
  for (const entry of listed) {
    const { file, line } = fileLineOf(entry.location());
    const commit = commits.get(entry);
    const covers = `${inertInLogs(entry.extent)}${entry.severity ? ` (${entry.severity})` : ""}`;
    yield `${colors.bold(inertInLogs(`${file}:${line}`))}: ${entry.kind}: ${covers}: ${effectOf(entry)}\n`;
    const details = [
      entry.reason && `reason: ${oneLine(entry.reason, 400)}`,
      commit && `added: ${formatDate(commit.time)} by ${oneLine(commit.author)} (${commit.id.slice(0, 7)})`,
    ];
    for (const detail of details) if (detail) yield `${colors.dim(inertInLogs(`  ${detail}`))}\n`;
  }
  if (listed.length > 0) yield "\n";
  yield* textEnding(basis, summaryOf(outcome));
}

function json(outcome: Outcome): Iterable<string> {
  return jsonWithList(jsonOpening(outcome.basis, "entries"), rowsOf(outcome), "}");
}

function* csv(outcome: Outcome): Generator<string> {
  // CSV has no place for the lines on which reports were used, so they go to standard error.
  for (const line of basisInWords(outcome.basis, 10)) warn(line);
  yield (outcome.bom ? byteOrderMark : "") + csvLine(columns);
  for (const row of rowsOf(outcome)) yield csvLine(columns.map((column) => row[column]));
}

function* markdown(outcome: Outcome): Generator<string> {
  const { listed, commits, basis } = outcome;
  yield `### Suppressions\n\n${summaryOf(outcome)}\n`;
  const headings = ["Kind", "Covers", "Severity", "Effect", "Reason", "Added", "Where"];
  if (listed.length > 0) yield `\n${tableRow(headings)}${tableRow(headings.map(() => "---"))}`;
  for (const entry of listed) {
    const { file, line } = fileLineOf(entry.location());
    const commit = commits.get(entry);
    yield tableRow([
      entry.kind,
      codeSpan(entry.extent),
      entry.severity ?? "",
      effectOf(entry),
      entry.reason ? codeSpan(entry.reason) : "",
      commit ? `${formatDate(commit.time)} by ${codeSpan(commit.author)} in ${commit.id.slice(0, 7)}` : "",
      codeSpan(`${file}:${line}`),
    ]);
  }
  for (const line of basisInWords(basis, 10, codeSpan)) yield `\n${line}\n`;
}

function summaryOf({ listed, expiring }: Outcome): string {
  const lead = expiring === undefined ? "" : `Expired, or expiring within ${count(expiring, "day")}: `;
  return lead + inventorySummary(listed);
}

function* rowsOf({ listed, commits }: Outcome): Generator<Record<(typeof columns)[number], CsvCell>> {
  for (const entry of listed) {
    const commit = commits.get(entry);
    yield {
      kind: entry.kind,
      ...fileLineOf(entry.location()),
      ruleId: entry.ruleId ?? null,
      reason: entry.reason ?? null,
      expiresAt: entry.expiresAt ?? null,
      hides: entry.hides?.length ?? null,
      artifactPath: entry.artifactPath ?? null,
      context: entry.context ?? null,
      action: entry.action ?? null,
      expired: entry.expired,
      covers: entry.extent,
      severity: entry.severity ?? null,
      addedBy: commit?.author ?? null,
      addedAt: commit ? formatTimestamp(commit.time) : null,
      addedIn: commit?.id ?? null,
    };
  }
}
