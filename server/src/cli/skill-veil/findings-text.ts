// Findings as text. A gate's output starts with what fails, and stays short enough to read in a log.

import { isFlowOfSecret, nearestSecret, type AuditedFinding } from "../../skill-veil";
import { addIfNew } from "../../base/groups";
import { count, listOf, oneLine } from "../../base/quote";
import { paint } from "../check-output";
import { colors, inertInLogs } from "../terminal";
import { basisOf, textEnding } from "./basis";
import { changeNotesOf, failingRulesOf, type NoteSection } from "./change-notes";
import { changeBehind, drawnComparison, drawnSource } from "./evidence";
import {
  fileLineOf,
  findingRowOf,
  otherPartsOf,
  placeInWords,
  placeOfFinding,
  type FindingRow,
  type Part,
} from "./finding-rows";
import {
  bySkill,
  causesOf,
  equalsOf,
  remarksOn,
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
/** When the list is cut, each skill gets an equal share of rows, but at least this many. So none pushes the others out. */
const mostOfOneSkill = 4;
const mostPartsDrawn = 3;
const mostNamesInALine = 30;
const nouns = {
  listed: ["finding", "findings"],
  failing: ["finding fails the gate", "findings fail the gate"],
  passing: ["finding passes the gate", "findings pass the gate"],
} as const;

/** Equal findings, of which the first is shown. */
type Row = readonly AuditedFinding[];

export function* findingsAsText(listing: FindingsListing): Generator<string> {
  const { above, below } = changeNotesOf(listing);
  const [opening = "", closing = ""] = [[...above, ...failingRulesOf(listing)], below].map((some) =>
    some.map((each) => sectionIn(listing, each)).join(""),
  );
  yield opening;
  const room = Math.max(mostListedLines / 2, mostListedLines - linesIn(opening + closing));
  if (!listing.by && listing.gate.severity) yield* gateList(listing, room);
  else if (!listing.by)
    yield new Writer(listing).skills(
      listing.listed.map((each) => [each]),
      "listed",
    ).text;
  yield closing;
  yield* totalsIn(listing);
  yield* textEnding(basisOf(listing.opened), summaryOf(listing));
}

function sectionIn({ all, evidence }: FindingsListing, { heading, level, notes, room }: NoteSection): string {
  const shown = all ? notes : notes.slice(0, room);
  const lines = shown.map(({ place, text, comparison }) => {
    const drawn = evidence ? drawnComparison(comparison, "  ") : "";
    return `${colors.bold(inertInLogs(`${place.file}:${place.line ?? 1}`))}: ${inertInLogs(text)}\n${drawn}`;
  });
  const rest = notes.slice(shown.length).map(({ name }) => name);
  const names = [...rest.slice(0, mostNamesInALine), ...(rest.length > mostNamesInALine ? ["…"] : [])];
  if (rest.length > 0) lines.push(aside(`and ${count(rest.length, "more", "more")}: ${names.join(", ")}`));
  return `${colors.bold(paint[level](`== ${heading}`))}\n${lines.join("")}\n`;
}

/** The totals that --by asks for, or else those by rule if a gate without a base fails. Then the scanner's verdicts. */
export function* totalsIn(listing: FindingsListing): Generator<string> {
  const { by, gate, listed, all } = listing;
  const asked = totalsAskedFor(listing);
  if (by && asked) yield `${totalsTable(by, asked)}\n`;
  else if (!listing.change && listed.some((each) => gate.fails(each))) {
    const totals = totalsByRule(listing, listed).filter(({ fails }) => fails > 0 || all);
    const shown = all ? totals : totals.slice(0, mostRulesTotalled);
    yield totalsTable("rule", shown);
    if (shown.length < totals.length)
      yield `… and ${count(totals.length - shown.length, "more rule")}. --by rule has all.\n`;
    yield "\n";
  }
  for (const line of verdictTotals(listing)) yield `${line}\n`;
}

function* gateList(listing: FindingsListing, room: number): Generator<string> {
  const { gate, all, evidence, change, fails, opened } = listing;
  const failing = listing.listed.filter((each) => gate.fails(each));
  const passing = listing.listed.filter((each) => !gate.fails(each));
  const rows = equalsOf(listing, failing);
  let writer = new Writer(listing);
  let list = writer.skills(rows, "failing", all ? Infinity : room);
  if (list.left > 0) {
    const share = Math.max(mostOfOneSkill, Math.floor(room / 4 / bySkill(failing).length));
    writer = new Writer(listing);
    list = writer.skills(rows, "failing", room, share);
  }
  // Of a change, only what fails is worth a reviewer's time.
  const roomLeft = all ? Infinity : change || list.left > 0 ? 0 : room - linesIn(list.text);
  const others = writer.skills(equalsOf(listing, passing), "passing", roomLeft);
  yield others.left > 0 ? list.text : list.text + others.text;
  const notes = [
    ...(list.left > 0 ? [count(list.left, "more failing finding")] : []),
    ...(others.left > 0 ? [count(passing.length, "finding that passes", "findings that pass")] : []),
  ];
  const hasText = !evidence && opened.findings.some(fails);
  const advice = [
    ...(notes.length > 0 ? [`Not listed: ${listOf(notes, "and")}. Add --all, or --by skill.`] : []),
    ...(hasText ? ["Add --evidence to see the matched text, which can be a secret."] : []),
  ];
  if (advice.length > 0) yield `${advice.join("\n")}\n\n`;
}

function linesIn(text: string): number {
  return text.split("\n").length - 1;
}

/** Writes one list of findings. It shows each rule's remediation only once. */
class Writer {
  private readonly remedied = new Set<string>();

  constructor(private readonly listing: FindingsListing) {}

  /** Writes up to `share` rows of each skill in `room` lines, and counts the findings that are left. */
  skills(
    rows: readonly Row[],
    outcome: keyof typeof nouns,
    room = Infinity,
    share = Infinity,
  ): { text: string; left: number } {
    const findings = rows.flat();
    // A row stands with the skill of its first finding.
    const byFirst = new Map(rows.map((row) => [row[0], row]));
    const list = { text: "", left: findings.length };
    for (const group of room > 0 ? bySkill(findings) : []) {
      const own = group.findings.map((each) => byFirst.get(each)).filter((row) => row !== undefined);
      for (const [index, row] of own.slice(0, share).entries()) {
        const text = (index === 0 ? this.heading(group, outcome) : "") + this.row(row);
        if ((room -= linesIn(text)) < 0) return list;
        list.text += text;
        list.left -= row.length;
      }
    }
    return list;
  }

  private heading({ skill, findings }: SkillFindings, outcome: keyof typeof nouns): string {
    const total = count(findings.length, nouns[outcome][0], nouns[outcome][1]);
    const unseen = outsideVerdict(findings);
    const caveat = unseen && `, without ${unseen}`;
    const verdict = skill.verdict ? ` The scanner's verdict is ${skill.verdict}${caveat}.` : "";
    const color = outcome === "failing" ? colors.red : colors.cyan;
    return `${colors.bold(color(inertInLogs(`== ${nameOfSkill(skill)}: ${total}.${verdict}`)))}\n`;
  }

  private row(equal: Row): string {
    const [audited] = equal as [AuditedFinding];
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
      ...remarksOn(this.listing, equal).map(aside),
      ...(this.listing.evidence ? equal.slice(1, 1 + mostPartsDrawn).map((each) => this.ownLine(each, color)) : []),
      ...(remedy ? [aside(`Remediation: ${oneLine(remediation, 1000)}`)] : []),
      "\n",
    ].join("");
  }

  /** Equal text can stand in lines that do very different things. */
  private ownLine(audited: AuditedFinding, color: (text: string) => string): string {
    const [part] = placeOfFinding(audited, this.listing.isAdded).parts;
    return part ? drawnSource(part, color) : "";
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
    for (const part of drawn) yield aside(`with ${placesInWords([part])}`) + drawnSource(part, color);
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

/** "a.md:3 (new), 8, 12": a file is named once for each run of its lines. */
export function placesInWords(parts: readonly Part[]): string {
  const places = parts.map((part, index) => {
    const { file, line } = fileLineOf(part);
    return `${parts[index - 1]?.file === part.file ? "" : `${file}:`}${line}${part.isNew ? " (new)" : ""}`;
  });
  return [...new Set(places)].join(", ");
}
