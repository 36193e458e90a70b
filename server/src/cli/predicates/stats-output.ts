// The output formats of plumbline stats.

import { formatDuration } from "../../predicates";
import {
  answerOrder,
  changeColumns,
  changeKinds,
  figureColumns,
  figureKindsOf,
  isKnown,
  noCrossCheck,
  percentage,
  type SetComparison,
  type FigureKind,
  type Figures,
  type GroupFigures,
  type Statistics,
} from "../../predicates/view-data";
import { count } from "../../base/quote";
import { colors, inertInLogs, tableOf, toJson } from "../terminal";

interface StatsReport {
  readonly statistics: Statistics;
  readonly groups?: readonly GroupFigures[];
  readonly comparison?: SetComparison;
}

export const statisticsFormats = { text, json };

function* text({ statistics, groups = [], comparison }: StatsReport): Generator<string> {
  const { machines, predicates, contradictions, crossChecked, distinctPredicates, files, backends } = statistics;
  const found = crossChecked > 0 ? `, ${count(contradictions, "contradiction")}` : "";
  yield `${count(machines, "machine")}, ${count(predicates, "predicate")}${found}\n`;
  yield `${count(distinctPredicates, "distinct predicate text")}, in ${count(files, "file")}\n`;
  if (crossChecked === 0 && predicates > 0) yield `${noCrossCheck}\n`;
  const kinds = figureKindsOf(backends);
  if (backends.length > 0)
    yield performanceTable(statistics, kinds) + meanings(kinds.map((kind) => figureColumns[kind]));
  yield answersTable(statistics);
  for (const group of groups) {
    yield `\n${colors.bold(inertInLogs(group.name))}: ${count(group.predicates, "predicate")}\n`;
    if (group.backends.length > 0) yield performanceTable(group, kinds).slice(1);
  }
  if (comparison) yield* comparisonText(comparison, predicates);
}

function* comparisonText({ shared, onlyThere, predicates, backends }: SetComparison, own: number): Generator<string> {
  yield `\n${number(shared)} of these predicates (${percentage(shared, own)}) also occur among the other set's ${number(predicates)}.`;
  yield onlyThere > 0 ? ` This set lacks ${number(onlyThere)} of those.\n` : "\n";
  yield table(
    ["Backend", ...changeKinds.map((kind) => changeColumns[kind][0])],
    backends.map((each) => [
      each.name,
      ...changeKinds.map((kind) => (isKnown(each, kind) ? number(each[kind]) : "unknown")),
    ]),
  );
  if (backends.length > 0) yield meanings(Object.values(changeColumns));
}

function performanceTable({ backends, virtualBest }: Figures, kinds: readonly FigureKind[]): string {
  const cells = (figures: Partial<Record<FigureKind, number | null>>): string[] =>
    kinds.map((kind) => {
      const value = figures[kind];
      if (value === undefined) return "";
      return value === null ? "unknown" : kind.endsWith("Ns") ? formatDuration(value) : number(value);
    });
  return table(
    ["Backend", ...kinds.map((kind) => figureColumns[kind][0])],
    [...backends.map((backend) => [backend.name, ...cells(backend)]), ["Virtual best", ...cells(virtualBest)]],
  );
}

function meanings(columns: readonly (readonly [title: string, meaning: string])[]): string {
  return `\n${columns.map(([title, meaning]) => `${title}: ${meaning}\n`).join("")}`;
}

function answersTable({ backends }: Figures): string {
  const given = answerOrder.filter((answer) => backends.some(({ answers }) => answers[answer]));
  return table(
    ["Backend", ...given],
    backends.map(({ name, answers }) => [name, ...given.map((answer) => number(answers[answer] ?? 0))]),
  );
}

/** After an empty line. */
function table(heading: readonly string[], body: readonly (readonly string[])[]): string {
  return body.length === 0
    ? ""
    : `\n${tableOf([heading, ...body].map((row) => row.map(inertInLogs)))}`.replace(/ +\n/g, "\n");
}

function number(amount: number): string {
  return amount.toLocaleString("en-US");
}

function* json({ statistics, groups, comparison }: StatsReport): Generator<string> {
  const keyed = <Named extends { name: string }>(items: readonly Named[]): object =>
    Object.fromEntries(items.map(({ name, ...rest }) => [name, rest]));
  const withKeyedBackends = <T extends { backends: readonly { name: string }[] }>(figures: T): Omit<T, "backends"> => ({
    ...figures,
    backends: keyed(figures.backends),
  });
  const report = {
    ...withKeyedBackends(statistics),
    groups: groups && keyed(groups.map(withKeyedBackends)),
    against: comparison && withKeyedBackends(comparison),
  };
  yield `${toJson(report)}\n`;
}
