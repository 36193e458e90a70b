// Prints one score, or several side by side.

import { differencesBetween } from "../../ground-truth";
import { scoreColumns, type Rated, type Score, type ScoredTarget, type ScoreMiss } from "../../ground-truth/view-data";
import { groupBy } from "../../base/groups";
import { count, listOf } from "../../base/quote";
import { colors, inertInLogs, tableOf, toJson } from "../terminal";

export const scoreFormats = {
  text,
  json: (score: Score): string[] => [`${toJson(asJson(score))}\n`],
};

export const comparisonFormats = {
  text: comparisonText,
  json: (scores: readonly Score[]): string[] => [
    `${toJson({
      analysers: scores.map((score) => ({ folder: score.graphsFolder, ...asJson(score) })),
      differences: differencesBetween(scores).map(withoutLink),
    })}\n`,
  ],
};

function* text({ samples, graphs, total, languages, misses, unknowns, states, buckets }: Score): Generator<string> {
  for (const miss of misses) yield* missText(miss);
  for (const [reason, targets] of groupBy(unknowns, (unknown) => unknown.reason)) {
    yield `${count(targets.length, "target is", "targets are")} unknown: ${reason}.\n`;
    for (const target of targets) yield `  ${placeOf(target)}: ${inertInLogs(target.name)}\n`;
    yield "\n";
  }
  yield `${count(samples, "sample")}, ${graphs.toLocaleString("en-US")} with a graph. Positive means reachable.\n`;
  if (samples === 0) return;
  yield `\n${ratesTable("Language", languages.length > 1 ? [...languages, { ...total, name: "all" }] : languages)}\n`;
  for (const [noun, all] of Object.entries({ state: states, bucket: buckets })) {
    const never = all.filter(({ targets }) => targets === 0).map(({ name }) => name);
    if (never.length > 0) yield `No target has the ${noun} ${listOf(never)}.\n`;
  }
}

function* missText(miss: ScoreMiss): Generator<string> {
  const { kind, name, state, reason, path } = miss;
  const fault = reason ?? `the graph ${kind === "falsePositive" ? "reaches" : "does not reach"} it`;
  const said = `${name} is ${state}, but ${fault}`;
  yield `${placeOf(miss)}: ${colors.red(inWords(kind))}: ${inertInLogs(said)}\n`;
  for (const [index, { name, lacks, skipped }] of path.entries()) {
    if (skipped) yield `  → (${count(skipped, "more step")})\n`;
    yield `  ${index === 0 ? " " : "→"} ${inertInLogs(name)}${lacks ? colors.yellow(`  (the graph lacks this ${lacks})`) : ""}\n`;
  }
  yield "\n";
}

function* comparisonText(scores: readonly Score[]): Generator<string> {
  const names = scores.map(({ graphsFolder = "" }) => inertInLogs(graphsFolder));
  const differences = differencesBetween(scores);
  for (const difference of differences) {
    const { name, state, outcomes } = difference;
    yield `${placeOf(difference)}: ${inertInLogs(name)} is ${state}\n`;
    for (const [index, outcome] of outcomes.entries())
      yield `  ${names[index]}: ${outcome.startsWith("false") ? colors.red(inWords(outcome)) : inWords(outcome)}\n`;
    yield "\n";
  }
  const samples = count(scores[0]?.samples ?? 0, "sample");
  yield `${samples}. The analysers differ on ${count(differences.length, "target")}. Positive means reachable.\n\n`;
  yield ratesTable(
    "Graphs",
    scores.map(({ total }, index) => ({ ...total, name: names[index] ?? "" })),
  );
}

function ratesTable(heading: string, rows: readonly (Rated & { name: string })[]): string {
  return tableOf([
    [heading, ...scoreColumns.map(({ short }) => short)],
    ...rows.map((row) => [row.name, ...scoreColumns.map((column) => column.of(row))]),
  ]);
}

function placeOf({ file, line, column }: ScoredTarget): string {
  return inertInLogs(`${file}:${line}:${column}`);
}

/** "falsePositive" as "false positive". */
function inWords(outcome: string): string {
  return outcome.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`);
}

function asJson({ total, languages, misses, unknowns, states, buckets, ...rest }: Score): object {
  const totals = (all: Score["states"]): object => Object.fromEntries(all.map(({ name, targets }) => [name, targets]));
  return {
    ...total,
    ...rest,
    graphsFolder: undefined,
    languages: Object.fromEntries(languages.map(({ name, ...rated }) => [name, rated])),
    misses: misses.map(withoutLink),
    unknowns: unknowns.map(withoutLink),
    states: totals(states),
    buckets: totals(buckets),
  };
}

function withoutLink(target: ScoredTarget): object {
  return { ...target, link: undefined };
}
