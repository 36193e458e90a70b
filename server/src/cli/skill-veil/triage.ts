// plumbline waive, and plumbline baseline

import { writeEdits } from "../../host/write";
import {
  extentOf,
  gravityOf,
  projectBehind,
  remarksOn,
  suppress,
  type Addition,
  type AuditedFinding,
  type Destination,
  type FindingFilter,
  type PlacedFinding,
} from "../../skill-veil";
import { groupBy } from "../../base/groups";
import { count, listOf } from "../../base/quote";
import { openFindings, type ReportOptions } from "./open-findings";
import { shown } from "../targets";
import { CommandError, inertInLogs, print } from "../terminal";

interface TriageArguments extends ReportOptions, FindingFilter {
  readonly reason?: string;
  readonly expires?: string;
  readonly everywhere?: boolean;
  readonly dryRun?: boolean;
}

const mostLines = 20;

export async function triage(into: Destination, folder: string, options: TriageArguments): Promise<number> {
  const { rule, path, severity, state, reason, expires, everywhere, dryRun } = options;
  if (everywhere && !rule) throw new CommandError("Say which rule to waive everywhere, with --rule.");
  if (into === "waivers" && !(rule ?? path ?? severity ?? state))
    throw new CommandError("Say what to waive, with --rule, --path, --severity or --state.");
  if (reason === undefined && !expires) throw new CommandError("Say why, with --reason.");
  const { findings, snapshot } = await openFindings(folder, { ...options, createsFiles: true });
  const chosen = findings.filter(
    ({ audit, reported, verdict }) =>
      (state ?? everywhere) || audit.isExposed(reported) || (expires && verdict.state === "waived"),
  );
  const additions = [...groupBy(chosen, projectBehind)].map(([project, own]) => {
    const addition = suppress(
      project,
      own.map(({ reported }) => reported),
      { into, reason, expiresAt: expires, everywhere },
    );
    if (!("refusal" in addition)) return addition;
    const advice = reason === undefined ? " Give --reason for new waivers, or --state waived to renew only." : "";
    throw new CommandError(addition.refusal + advice);
  });
  const edits = additions.flatMap(({ edit }) => edit ?? []);
  if (!dryRun) writeEdits(snapshot, edits);

  const hidden = additions.flatMap((each) => [...each.hidden, ...each.alsoHidden]);
  const lines = [...hiddenLines(hidden, chosen), ...renewedLines(additions)];
  const shownLines =
    dryRun || lines.length <= mostLines
      ? lines
      : [...lines.slice(0, mostLines), `… and ${lines.length - mostLines} more`];
  const summary =
    edits.length > 0
      ? summaryOf(into, additions, options)
      : [`Nothing to do: ${whyNothing(chosen, state === undefined && !everywhere)}.`];
  await print([...shownLines, ...summary, ...remarksOn(additions)].map((line) => `${inertInLogs(line)}\n`));
  return additions.some(({ left }) => left.length > 0) ? 1 : 0;
}

/** One for each file and rule, the gravest first, since the list may be cut. */
export function hiddenLines(hidden: readonly PlacedFinding[], chosen: readonly AuditedFinding[]): string[] {
  const gravities = new Map(chosen.map((each) => [each.reported, gravityOf(each)]));
  const nameOf = ({ where, finding }: PlacedFinding): string =>
    `${where?.file ? shown(where.file) : (finding.artifactPath ?? "(no path)")}: ${finding.severity} ${finding.ruleId}`;
  // Findings that are hidden only as a side effect come first of all, because the user does not expect them.
  const rankOf = ([first]: readonly PlacedFinding[]): number =>
    (first && gravities.get(first)) ?? Number.MAX_SAFE_INTEGER;
  return [...groupBy(hidden, nameOf)]
    .sort(([a, own], [b, others]) => rankOf(others) - rankOf(own) || (a < b ? -1 : 1))
    .map(([name, { length }]) => (length > 1 ? `${name} (${length})` : name));
}

function renewedLines(additions: readonly Addition[]): string[] {
  return additions
    .flatMap(({ renewal }) => renewal?.entries ?? [])
    .map(
      ({ artifactPath = "everywhere", ruleId = "every rule", expiresAt }) =>
        `${artifactPath}: ${ruleId}, which was to expire at ${expiresAt}`,
    );
}

function summaryOf(into: Destination, additions: readonly Addition[], { dryRun, expires }: TriageArguments): string[] {
  const filesOf = (some: readonly Addition[]): string =>
    listOf(
      some.flatMap(({ edit }) => (edit ? shown(edit.file.path) : [])),
      "and",
    );
  const adding = additions.filter(({ entries }) => entries > 0);
  const renewing = additions.filter(({ renewal }) => renewal?.entries.length);
  const renewed = count(renewing.flatMap(({ renewal }) => renewal?.entries ?? []).length, "waiver");
  const verb = into === "waivers" ? (dryRun ? "Would waive" : "Waived") : dryRun ? "Would baseline" : "Baselined";
  return [
    ...(adding.length > 0 ? [`${verb} ${extentOf(into, adding)} in ${filesOf(adding)}.`] : []),
    ...(renewing.length > 0
      ? [
          `${dryRun ? "Would renew" : "Renewed"} ${renewed} in ${filesOf(renewing)} until ${expires}. A renewal keeps the old reason.`,
        ]
      : []),
  ];
}

function whyNothing(chosen: readonly AuditedFinding[], isOfActive: boolean): string {
  if (chosen.length === 0) return `no ${isOfActive ? "active " : ""}finding passes the filters`;
  return chosen.every(({ verdict }) => verdict.state === "waived")
    ? "every finding that passes the filters is waived already"
    : "no entry was needed or possible";
}
