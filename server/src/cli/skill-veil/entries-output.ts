// The output formats of plumbline entries.

import type { Commit } from "../../core/host";
import { effectOf, formatDate, formatTimestamp, inventorySummary, type InventoryItem } from "../../skill-veil";
import { count, oneLine } from "../../base/quote";
import { byteOrderMark, csvLine, type CsvCell } from "../csv";
import { colors, inertInLogs, jsonWithList, warn } from "../terminal";
import { basisInWords, jsonOpening, textEnding, type Basis } from "./basis";
import { fileLineOf, type FileLine } from "./finding-rows";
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

type EntryRecord = FileLine & { readonly item: InventoryItem; readonly commit: Commit | undefined };

export const inventoryFormats = { text, json, csv, markdown } satisfies Record<
  string,
  (outcome: Outcome) => Iterable<string>
>;

/** New columns go last, since a script may read them by position. */
const columns: Record<string, (row: EntryRecord) => CsvCell> = {
  kind: ({ item }) => item.kind,
  file: ({ file }) => file,
  line: ({ line }) => line,
  ruleId: ({ item }) => item.ruleId,
  reason: ({ item }) => item.reason,
  expiresAt: ({ item }) => item.expiresAt,
  hides: ({ item }) => item.hides?.length,
  artifactPath: ({ item }) => item.artifactPath,
  context: ({ item }) => item.context,
  action: ({ item }) => item.action,
  expired: ({ item }) => item.expired,
  covers: ({ item }) => item.extent,
  severity: ({ item }) => item.severity,
  addedBy: ({ commit }) => commit?.author,
  addedAt: ({ commit }) => commit && formatTimestamp(commit.time),
  addedIn: ({ commit }) => commit?.id,
};

function* text(outcome: Outcome): Generator<string> {
  const { listed, basis } = outcome;
  for (const { item, file, line, commit } of rowsOf(outcome)) {
    const { kind, extent, severity, reason } = item;
    const covers = `${inertInLogs(extent)}${severity ? ` (${severity})` : ""}`;
    yield `${colors.bold(inertInLogs(`${file}:${line}`))}: ${kind}: ${covers}: ${effectOf(item)}\n`;
    const details = [
      reason && `reason: ${oneLine(reason, 400)}`,
      commit && `added: ${formatDate(commit.time)} by ${oneLine(commit.author)} (${commit.id.slice(0, 7)})`,
    ];
    for (const detail of details) if (detail) yield `${colors.dim(inertInLogs(`  ${detail}`))}\n`;
  }
  if (listed.length > 0) yield "\n";
  yield* textEnding(basis, summaryOf(outcome));
}

function json(outcome: Outcome): Iterable<string> {
  const cells = Object.entries(columns);
  return jsonWithList(jsonOpening(outcome.basis, "entries"), rowsOf(outcome), "}", (row) =>
    Object.fromEntries(cells.map(([key, cellOf]) => [key, cellOf(row) ?? null])),
  );
}

function* csv(outcome: Outcome): Generator<string> {
  // CSV has no place for the lines on which reports were used, so they go to standard error.
  for (const line of basisInWords(outcome.basis, 10)) warn(line);
  yield (outcome.bom ? byteOrderMark : "") + csvLine(Object.keys(columns));
  for (const row of rowsOf(outcome)) yield csvLine(Object.values(columns).map((cellOf) => cellOf(row)));
}

function* markdown(outcome: Outcome): Generator<string> {
  const { listed, basis } = outcome;
  yield `### Suppressions\n\n${summaryOf(outcome)}\n`;
  const headings = ["Kind", "Covers", "Severity", "Effect", "Reason", "Added", "Where"];
  if (listed.length > 0) yield `\n${tableRow(headings)}${tableRow(headings.map(() => "---"))}`;
  for (const { item: entry, file, line, commit } of rowsOf(outcome)) {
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

function* rowsOf({ listed, commits }: Outcome): Generator<EntryRecord> {
  for (const item of listed) yield { item, commit: commits.get(item), ...fileLineOf(item.location()) };
}
