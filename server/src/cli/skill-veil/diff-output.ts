// The output formats of plumbline diff.

import type { Location } from "../../core/results";
import type { Base } from "../../core/revision";
import {
  hidesUnknown,
  locationOf,
  movesInWords,
  patchLinesOf,
  outcomeOf,
  reachesFurther,
  reviewSummary,
  type Loosening,
  type NewlyHidden,
  type Review,
} from "../../skill-veil";
import { count, oneLine } from "../../base/quote";
import { basisInWords, githubEnding, jsonOpening, textEnding, type Basis } from "./basis";
import { changedLinesOf, drawnComparison, evidenceAdvice, drawnSource } from "./evidence";
import { fileLineOf, placeInWords, placeOfFinding, type FindingPlace } from "./finding-rows";
import { codeSpan, commentList, listItem } from "./markdown";
import { annotation, inRepository } from "../github";
import { lineRangeOf } from "../rows";
import { shown } from "../targets";
import { colors, inertInLogs, jsonWithList } from "../terminal";

interface Outcome extends Review {
  /** Whether to show text of the scanned files. */
  readonly evidence: boolean;
  /** How many further changes hide nothing that would fail. */
  readonly harmless: number;
  readonly base: Base;
  readonly basis: Basis;
}

export const diffFormats = { text, json, markdown, github } satisfies Record<
  string,
  (outcome: Outcome) => Iterable<string>
>;

const findingsInBrief = 10;

function* text(outcome: Outcome): Generator<string> {
  const { loosenings, followed, evidence } = outcome;
  for (const loosening of loosenings) {
    const { kind, reason, findings, location } = loosening;
    yield `${colors.bold(inertInLogs(placeOf(location())))}: ${colors.yellow(kind)}: ${inertInLogs(messageOf(loosening))}\n`;
    if (reason) yield `${colors.dim(inertInLogs(`  reason: ${oneLine(reason, 400)}`))}\n`;
    for (const each of findings) {
      const place = placeOfHidden(each);
      yield `  ${inertInLogs(`${placeInWords(place)}: ${findingInWords(each)}`)}\n`;
      if (evidence && each.comparison) yield drawnComparison(each.comparison, "    ");
      else if (evidence && place.parts[0]) yield drawnSource(place.parts[0]).replace(/^(?=.)/gm, "  ");
    }
    yield "\n";
  }
  if (!evidence && loosenings.some(({ findings }) => findings.some(({ comparison }) => comparison)))
    yield `${colors.dim(evidenceAdvice)}\n`;
  if (followed.length > 0) yield `${inertInLogs(movesInWords(followed, shown))}\n`;
  yield* textEnding(outcome.basis, summaryOf(outcome));
}

function* json({ loosenings, harmless, followed, base, basis, evidence }: Outcome): Generator<string> {
  const changeOf = ({ kind, location, message, reason, oldEntry }: Loosening): object => ({
    kind,
    ...fileLineOf(location()),
    message,
    reason: reason ?? null,
    entry: oldEntry && fileLineOf(oldEntry()),
  });
  function* hidden(): Generator<object> {
    for (const loosening of loosenings) {
      const by = loosening.findings.length > 0 && changeOf(loosening);
      for (const each of loosening.findings) {
        const { ruleId, severity, fingerprint, matchValue } = each.reported.finding;
        const [{ file, line, artifactPath }, { state, action }] = [placeOfHidden(each), each.verdict];
        const formerAction = each.formerAction ?? null;
        const text = evidence && { evidence: matchValue, changedLines: changedLinesOf(each.comparison) };
        yield { ruleId, file, line, artifactPath, severity, fingerprint, state, action, formerAction, by, ...text };
      }
    }
  }
  yield* jsonWithList(jsonOpening({ base: base.commit, harmless, ...basis }, "hidden"), hidden(), ",");
  yield* jsonWithList('"moved": ', followed, ",", (each) => {
    const { owner, entry, from, to } = each;
    const kind = owner.format === "baseline" ? owner.format : owner.noun;
    return { kind, ...fileLineOf(locationOf(each)), ruleId: entry.ruleId ?? null, from: shown(from), to: shown(to) };
  });
  yield* jsonWithList('"weakened": ', loosenings.filter(reachesFurther), "}", (each) => ({
    ...changeOf(each),
    hides: hidesUnknown(each) ? null : each.findings.length,
  }));
}

/** All that comes from a file stands in code spans, where no link, image, mention or markup works. */
function* markdown(outcome: Outcome): Generator<string> {
  const { loosenings, followed, base, basis, evidence } = outcome;
  yield `### Suppression changes\n\n${reviewSummary(loosenings, codeSpan(base.name), outcome.harmless)}\n\n`;
  const items = loosenings.map((each) =>
    listItem(fileLineOf(each.location()), messageOf(each, inRepository), [
      ...(each.reason ? [`Reason: ${each.reason}`] : []),
      ...inBrief(each.findings, evidence),
    ]),
  );
  yield commentList(items, "change");
  if (followed.length > 0) yield `\n${movesInWords(followed, (path) => codeSpan(inRepository(shown(path))))}\n`;
  for (const line of basisInWords(basis, 3, codeSpan)) yield `\n${line}\n`;
}

/** Each stands on the line that the pull request changed, where its reviewer looks. */
function* github(outcome: Outcome): Generator<string> {
  for (const loosening of outcome.loosenings) {
    const { kind, findings, location } = loosening;
    const message = messageOf(loosening, inRepository);
    const hidden = inBrief(findings).join("; ");
    yield annotation("error", kind, hidden ? `${message} ${hidden}` : message, lineRangeOf(location()));
  }
  if (outcome.followed.length > 0) yield `${inertInLogs(movesInWords(outcome.followed, shown))}\n`;
  yield* githubEnding(outcome.basis, summaryOf(outcome));
}

function summaryOf({ loosenings, harmless, base }: Outcome): string {
  return reviewSummary(loosenings, inertInLogs(base.name), harmless);
}

function messageOf({ message, oldEntry }: Loosening, spell?: (file: string) => string): string {
  return oldEntry ? `${message} See ${placeOf(oldEntry(), spell)}.` : message;
}

function placeOf(location: Location, spell = (file: string): string => file): string {
  const { file, line } = fileLineOf(location);
  return `${spell(file)}:${line}`;
}

/** A report gives the first line that trips a rule, and a reviewer wants the new one. */
function placeOfHidden(hidden: NewlyHidden): FindingPlace {
  const place = placeOfFinding(hidden);
  return { ...place, line: hidden.comparison?.firstAdded?.number ?? place.line };
}

function findingInWords(hidden: NewlyHidden): string {
  const { ruleId, severity } = hidden.reported.finding;
  return `${oneLine(ruleId, 100)} (${severity}) ${outcomeOf(hidden)}${hidden.comparison ? `: ${hidden.comparison.summary}` : ""}`;
}

/** The first few findings for GitHub, each with old text against new if `evidence` is asked for. */
function inBrief(findings: readonly NewlyHidden[], evidence = false): string[] {
  const lines = findings.slice(0, findingsInBrief).flatMap((each) => {
    const place = placeOfHidden(each);
    const where = placeInWords({ ...place, file: place.file && inRepository(place.file) });
    return [`${where}: ${findingInWords(each)}`, ...(evidence ? patchLinesOf(each.comparison) : [])];
  });
  const more = findings.length - findingsInBrief;
  return more > 0 ? [...lines, `and ${count(more, "more finding")}`] : lines;
}
