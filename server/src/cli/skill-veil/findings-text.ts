// Findings as text. A gate's output starts with what fails, and stays short enough to read in a log.

import { isFlowOfSecret, nearestSecret, type AuditedFinding } from "../../skill-veil";
import { addIfNew } from "../../base/groups";
import { count, listOf, oneLine } from "../../base/quote";
import { paint } from "../check-output";
import { colors, inertInLogs } from "../terminal";
import { basisOf, textEnding } from "./basis";
import { changeBehind, drawnComparison } from "./compared-text";
import { drawnSource } from "./evidence";
import { fileLineOf, findingRowOf, otherPartsOf, placeInWords, type FindingRow, type Part } from "./finding-rows";
import {
  bySkill,
  causesOf,
  gravestFirst,
  levelIn,
  nameOfSkill,
  outsideVerdict,
  summaryOf,
  verdictTotals,
  type FindingsListing,
  type SkillFindings,
} from "./findings-listing";
import { totalsAskedFor, totalsByRule, totalsTable } from "./findings-totals";

/** With the totals, the ending and the warnings, a gate then stays under 200 lines. */
const mostListedLines = 140;
const mostRulesTotalled = 25;
/**
 * When the list is cut, each skill gets an equal share of findings, but at least this many. So one skill cannot push
 * the others out.
 */
const mostOfOneSkill = 4;
const mostPartsDrawn = 3;

export function* findingsAsText(listing: FindingsListing): Generator<string> {
  if (!listing.by) yield* listing.gate.severity ? gateList(listing) : new Writer(listing).skills(listing.listed);
  yield* totalsIn(listing);
  yield* textEnding(basisOf(listing.opened), summaryOf(listing));
}

/** The totals that --by asks for, or else those by rule if the gate fails. Then the scanner's verdicts. */
export function* totalsIn(listing: FindingsListing): Generator<string> {
  const { by, gate, listed, all } = listing;
  const asked = totalsAskedFor(listing);
  if (by && asked) yield `${totalsTable(by, asked)}\n`;
  else if (listed.some((each) => gate.fails(each))) {
    const totals = totalsByRule(listing, listed).filter(({ fails }) => fails > 0 || all);
    const shown = all ? totals : totals.slice(0, mostRulesTotalled);
    yield totalsTable("rule", shown);
    if (shown.length < totals.length)
      yield `… and ${count(totals.length - shown.length, "more rule")}. --by rule has all.\n`;
    yield "\n";
  }
  for (const line of verdictTotals(listing)) yield `${line}\n`;
}

function* gateList(listing: FindingsListing): Generator<string> {
  const { gate, all, evidence } = listing;
  const listed = gravestFirst(listing.listed);
  const failing = listed.filter((each) => gate.fails(each));
  const passing = listed.filter((each) => !gate.fails(each));
  function* whole(writer: Writer, withPassing: boolean): Generator<string> {
    yield* writer.skills(failing, "failing");
    if (withPassing) yield* writer.skills(passing, "passing");
  }
  const notes: string[] = [];
  const complete = all ? whole(new Writer(listing), true) : ifShort(whole(new Writer(listing), true));
  const allFailing = complete ?? ifShort(whole(new Writer(listing), false));
  if (allFailing) yield* allFailing;
  else {
    const { text, listed: shown } = gravestThatFit(listing, failing);
    yield text;
    notes.push(count(failing.length - shown, "more failing finding"));
  }
  if (!complete && passing.length > 0) notes.push(count(passing.length, "finding that passes", "findings that pass"));
  const advice = [
    ...(notes.length > 0 ? [`Not listed: ${listOf(notes, "and")}. Add --all, or --by skill.`] : []),
    ...(failing.length > 0 && !evidence ? ["Add --evidence to see the matched text, which can be a secret."] : []),
  ];
  if (advice.length > 0) yield `${advice.join("\n")}\n\n`;
}

/** The pieces as a list, or undefined as soon as they exceed `mostListedLines`. */
function ifShort(pieces: Iterable<string>): string[] | undefined {
  const kept: string[] = [];
  let lines = 0;
  for (const piece of pieces) {
    if ((lines += linesIn(piece)) > mostListedLines) return undefined;
    kept.push(piece);
  }
  return kept;
}

function gravestThatFit(
  listing: FindingsListing,
  failing: readonly AuditedFinding[],
): { text: string; listed: number } {
  const writer = new Writer(listing);
  const groups = bySkill(failing);
  const share = Math.max(mostOfOneSkill, Math.floor(mostListedLines / 4 / groups.length));
  let [text, listed] = ["", 0];
  for (const group of groups) {
    for (const [index, audited] of group.findings.slice(0, share).entries()) {
      const longer = text + (index === 0 ? writer.heading(group, "failing") : "") + writer.finding(audited);
      if (linesIn(longer) > mostListedLines) return { text, listed };
      [text, listed] = [longer, listed + 1];
    }
  }
  return { text, listed };
}

function linesIn(text: string): number {
  return text.split("\n").length - 1;
}

/** Writes one list of findings. It shows each rule's remediation only once. */
class Writer {
  private readonly remedied = new Set<string>();

  constructor(private readonly listing: FindingsListing) {}

  *skills(findings: readonly AuditedFinding[], outcome?: "failing" | "passing"): Generator<string> {
    for (const group of bySkill(findings)) {
      yield this.heading(group, outcome);
      for (const audited of group.findings) yield this.finding(audited);
    }
  }

  heading({ skill, findings }: SkillFindings, outcome?: "failing" | "passing"): string {
    const { length } = findings;
    const total = !outcome
      ? count(length, "finding")
      : outcome === "failing"
        ? count(length, "finding fails the gate", "findings fail the gate")
        : count(length, "finding passes the gate", "findings pass the gate");
    const unseen = outsideVerdict(findings);
    const caveat = unseen && `, without ${unseen}`;
    const verdict = skill.verdict ? ` The scanner's verdict is ${skill.verdict}${caveat}.` : "";
    const color = outcome === "failing" ? colors.red : colors.cyan;
    return `${colors.bold(color(inertInLogs(`== ${nameOfSkill(skill)}: ${total}.${verdict}`)))}\n`;
  }

  finding(audited: AuditedFinding): string {
    const row = findingRowOf(audited, this.listing.isAdded);
    const color = row.exposed ? paint[levelIn(this.listing, audited)] : colors.dim;
    const { remediation } = audited.reported.finding;
    const remedy = row.exposed && remediation && addIfNew(this.remedied, row.ruleId);
    const change = changeBehind(audited);
    return [
      `${colors.bold(inertInLogs(placeInWords(row)))}: ${color(row.state)} ${inertInLogs(row.ruleId)} (${row.severity}, ${row.action})${remarkOn(row)}\n`,
      `  ${inertInLogs(row.message)}\n`,
      ...causesOf(row).map(aside),
      ...this.evidence(audited, row, color),
      ...(change ? [`  ${inertInLogs(change.summary)}\n`] : []),
      ...(this.listing.evidence ? [drawnComparison(change?.comparison, "  ")] : []),
      ...(remedy ? [aside(`Remediation: ${oneLine(remediation, 1000)}`)] : []),
      "\n",
    ].join("");
  }

  private *evidence(
    { audit, reported }: AuditedFinding,
    row: FindingRow,
    color: (text: string) => string,
  ): Generator<string> {
    const { evidence, all } = this.listing;
    const others = otherPartsOf(row);
    const own = row.parts.find((part) => !others.includes(part));
    const { matchValue } = reported.finding;
    if (evidence && own) yield drawnSource(own, color);
    else if (evidence && matchValue) yield `  matched: ${color(inertInLogs(oneLine(matchValue, 300)))}\n`;
    const drawn = evidence ? others.slice(0, all ? Infinity : mostPartsDrawn) : [];
    for (const part of drawn) yield aside(`with ${partInWords(part)}`) + drawnSource(part, color);
    const named = others.slice(drawn.length);
    if (named.length > 0) yield aside(`with ${placesInWords(named)}`);
    const file =
      reported.where?.file === undefined ? undefined : audit.evidence.local.snapshot.read(reported.where.file);
    const span = file && isFlowOfSecret(reported.finding) && nearestSecret(file, own?.span ?? { start: 0, end: 0 });
    if (!span) return;
    const mention = { file, span };
    yield aside(`The nearest mention of a secret is on line ${fileLineOf(mention).line}.`);
    if (evidence) yield drawnSource(mention, color);
  }
}

function aside(text: string): string {
  return `${colors.dim(inertInLogs(`  ${text}`))}\n`;
}

function remarkOn({ file, outdated, parts }: FindingRow): string {
  if (file === null) return " [unplaced: not found on this machine]";
  if (outdated) return " [outdated: the matched text is gone]";
  const [first] = parts;
  return first?.isNew && fileLineOf(first).file === file ? " [this part is new]" : "";
}

function partInWords(part: Part): string {
  return `${placesInWords([part])}${part.message?.startsWith("The claim") ? ", the claim that it contradicts" : ""}`;
}

/** "a.md:3 (new), 8, 12": a file is named once for each run of its lines. */
export function placesInWords(parts: readonly Part[]): string {
  const places = parts.map((part, index) => {
    const { file, line } = fileLineOf(part);
    return `${parts[index - 1]?.file === part.file ? "" : `${file}:`}${line}${part.isNew ? " (new)" : ""}`;
  });
  return [...new Set(places)].join(", ");
}
