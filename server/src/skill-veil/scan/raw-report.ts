// The report that Scan keeps. It has the scanner's format, with keys of our own added to each target.

import { remembered } from "../../base/groups";
import { isRecord, itemsOf, recordOf, valueAt } from "../../syntax/tree";
import { directivesIn, namesNoRule, silences, type Directive } from "../files/directives";
import type { RecommendedAction } from "../files/finding";
import { asciiLower } from "../files/fingerprint";
import type { ScanSetup } from "../files/report";

export interface RawFinding extends Record<string, unknown> {
  readonly rule_id: string;
  readonly match_value: string;
  readonly recommended_action: RecommendedAction;
  readonly artifact_path?: string;
  readonly line_number?: number | null;
  readonly silenced_by?: { readonly line: number | null; readonly names_rule: boolean };
}

export interface RawTarget extends Record<string, unknown> {
  readonly skill_path: string;
  readonly findings: readonly RawFinding[];
  readonly silenced_findings?: readonly RawFinding[];
  readonly silenced_unexplained?: number;
}

/** One target of the kept report. A scan holds thousands of them, and text takes less memory than objects. */
export interface ReportLine {
  readonly skillPath: string;
  readonly text: string;
}

const repeatingKeys = ["primary_findings", "supporting_findings", "verdict_report"];
const longestRepeat = 65_536;

export function isRawTarget(value: unknown): value is RawTarget {
  return isRecord(value) && typeof value.skill_path === "string" && Array.isArray(value.findings);
}

/** How many findings inline text dropped, counted before the scanner merges repeated ones. */
export function inlineCountOf(target: RawTarget): number {
  return Number(valueAt(target, ["suppression_summary", "inline_suppressed"])) || 0;
}

export function findingsOnlyIn(target: RawTarget, others: readonly RawFinding[]): RawFinding[] {
  const known = new Set(others.map(identityOf));
  return target.findings.filter((finding) => !known.has(identityOf(finding)));
}

/** What the disarmed copies of a target found and the target itself did not, each with the directive that hides it. */
export function silencedFindingsOf(
  target: RawTarget,
  withoutAny: RawTarget | undefined,
  withoutNameless: RawTarget | undefined,
  textAt: (path: string) => string,
): RawFinding[] {
  const directives = new Map<string, Directive[]>();
  const silenced: RawFinding[] = [];
  for (const [copy, namesRule] of [
    [withoutNameless, false],
    [withoutAny, true],
  ] as const)
    for (const finding of copy ? findingsOnlyIn(copy, [...target.findings, ...silenced]) : []) {
      const { artifact_path: path = "", rule_id: rule, line_number: line } = finding;
      const own = remembered(directives, path, () => directivesIn(textAt(path)));
      const by = own.find((each) => namesNoRule(each) !== namesRule && silences(each, rule, line ?? undefined));
      // What no directive accounts for does not pass as named.
      silenced.push({ ...finding, silenced_by: { line: by?.line ?? null, names_rule: namesRule && by !== undefined } });
    }
  return silenced;
}

/**
 * The scanner reads an additional file only if an entry file refers to it, so a scan makes one up: the "carrier". This
 * turns the carrier's report into a report on the file itself. Undefined if the scanner did not read the file.
 */
export function asReportOn(path: string, carrier: RawTarget): RawTarget | undefined {
  const isCarrier = (value: unknown): boolean => value === carrier.skill_path;
  const graph = recordOf(carrier.artifact_graph);
  const nodes = itemsOf(graph.nodes).filter((node) => !isCarrier(recordOf(node).path));
  if (!nodes.some((node) => recordOf(node).path === path)) return undefined;
  return {
    ...carrier,
    skill_name: path.split(/[\\/]/).at(-1),
    skill_path: path,
    findings: carrier.findings.filter(({ artifact_path: where }) => !isCarrier(where)),
    primary_findings: [],
    artifact_graph: { nodes, edges: itemsOf(graph.edges).filter((edge) => !isCarrier(recordOf(edge).from)) },
    scan_additional: true,
  };
}

/**
 * A rule can match megabytes, and the scanner repeats the match in its summaries. This cuts those copies short, so that
 * only `findings` keeps all of it.
 */
export function withShortSummaries(target: RawTarget): RawTarget {
  if (target.findings.every(({ match_value: value }) => value.length <= longestRepeat)) return target;
  const cutShort = (_: string, value: unknown): unknown =>
    typeof value === "string" && value.length > longestRepeat
      ? `${value.slice(0, 1000).replace(/\p{Cs}$/u, "")}…`
      : value;
  const summaries = Object.fromEntries(repeatingKeys.map((key) => [key, target[key]]));
  return { ...target, ...(JSON.parse(JSON.stringify(summaries, cutShort)) as object) };
}

/** The report: one target a line, in the scanner's order. Each line has its line break. */
export function reportLines(lines: readonly ReportLine[], setup: ScanSetup): string[] {
  const keyed = lines.map(({ skillPath, text }) => ({ key: skillPath.replace(/[\\/]/g, "\0"), text }));
  const texts = keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ text }) => text);
  if (texts[0] === undefined) return ["[]\n"];
  texts[0] = JSON.stringify({ ...(JSON.parse(texts[0]) as object), scan_setup: setup });
  return ["[\n", ...texts.map((text, index) => `${text}${index < texts.length - 1 ? "," : ""}\n`), "]\n"];
}

function identityOf(finding: RawFinding): string {
  return JSON.stringify([finding.rule_id, finding.artifact_path, asciiLower(finding.match_value), finding.matched_on]);
}
