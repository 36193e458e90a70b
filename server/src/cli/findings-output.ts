// The output formats of plumbline findings.

import { count, oneLine } from "../syntax/quote";
import { paint } from "./check-output";
import type { FindingRow } from "./finding-rows";
import { sarifLevels, sarifLocation, sarifLog, sarifMessage } from "./sarif";
import { colors, inertInLogs, jsonWithList } from "./terminal";

export type FindingFormat = keyof typeof findingFormats;

export const findingFormats = { text, json, sarif } satisfies Record<
  string,
  (rows: readonly FindingRow[]) => Iterable<string>
>;

const states = ["active", "waived", "baselined"];

function* text(rows: readonly FindingRow[]): Generator<string> {
  const byState = states.map((wanted) => rows.filter(({ state }) => state === wanted));
  for (const {
    file,
    artifactPath,
    line,
    state,
    level,
    ruleId,
    severity,
    action,
    message,
    suppressedBy,
    outdated,
  } of byState.flat()) {
    const place = inertInLogs(`${file ?? artifactPath ?? "(no path)"}${line === null ? "" : `:${line}`}`);
    const remark =
      file === null
        ? " [unplaced: not found on this machine]"
        : outdated
          ? " [outdated: the matched text is gone]"
          : "";
    const verdict = (state === "active" ? paint[level] : colors.dim)(state);
    yield `${colors.bold(place)}: ${verdict} ${inertInLogs(ruleId)} (${severity}, ${action})${remark}\n  ${inertInLogs(message)}\n`;
    for (const entry of suppressedBy) yield `${colors.dim(inertInLogs(`  by ${entry.file}:${entry.line}`))}\n`;
    yield "\n";
  }
  yield `${count(rows.length, "finding")}: ${states.map((state, index) => `${byState[index]?.length.toLocaleString("en-US")} ${state}`).join(", ")}.\n`;
}

function json(rows: readonly FindingRow[]): Iterable<string> {
  return jsonWithList(
    '{"findings": ',
    rows.map((row) => ({ ...row, level: undefined, range: undefined })),
    "}",
  );
}

function sarif(rows: readonly FindingRow[]): Iterable<string> {
  const rules = [...new Set(rows.map(({ ruleId }) => ruleId))].map((id) => ({ id }));
  return sarifLog(
    rules,
    rows,
    ({ ruleId, level, reason, range, artifactPath, line, fingerprint, severity, action, state, suppressedBy }) => ({
      ruleId,
      level: sarifLevels[level],
      message: sarifMessage(oneLine(reason || ruleId, 1000)),
      locations: range
        ? [sarifLocation(range)]
        : artifactPath
          ? [sarifLocation({ file: artifactPath.replaceAll("\\", "/"), line: line ?? undefined })]
          : [],
      fingerprints: { "skill-veil/v1": fingerprint },
      partialFingerprints: { "skill-veil/v1": fingerprint },
      suppressions: suppressedBy.map((entry) => ({
        kind: "external",
        status: "accepted",
        justification: entry.reason,
        location: sarifLocation(entry),
      })),
      properties: { severity, action, state, artifactPath },
    }),
  );
}
