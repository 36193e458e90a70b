// The output formats of plumbline stats.

import { formatDuration } from "../../predicates";
import {
  answerOrder,
  changeKinds,
  changeMeanings,
  percentage,
  type SetComparison,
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
  const { machines, predicates, contradictions, distinctPredicates, files } = statistics;
  yield `${count(machines, "machine")}, ${count(predicates, "predicate")}, ${count(contradictions, "contradiction")}\n`;
  yield `${count(distinctPredicates, "distinct predicate text")}, in ${count(files, "file")}\n`;
  yield performanceTable(statistics);
  yield answersTable(statistics);
  for (const group of groups) {
    yield `\n${colors.bold(inertInLogs(group.name))}: ${count(group.predicates, "predicate")}\n`;
    yield performanceTable(group).slice(1);
  }
  if (!comparison) return;
  const { shared, backends } = comparison;
  yield `\n${number(shared)} of these predicates (${percentage(shared, predicates)}) also occur among the other set's ${number(comparison.predicates)}.\n`;
  const columns = ["compared", ...changeKinds] as const;
  yield table(
    ["Backend", ...columns.map((column) => column.replace(/^./, (first) => first.toUpperCase()))],
    backends.map((backend) => [backend.name, ...columns.map((column) => number(backend[column]))]),
  );
  if (backends.length > 0) yield `\n${columns.map((column) => `${column}: ${changeMeanings[column]}\n`).join("")}`;
}

function performanceTable({ backends, virtualBest }: Figures): string {
  if (backends.length === 0) return "";
  return table(
    ["Backend", "Attempted", "Solved", "Late", "Alone", "Fastest", "PAR-2", "Median"],
    [
      ...backends.map(({ name, attempted, solved, late, unique, fastest, par2Ns, medianNs }) => [
        name,
        ...[attempted, solved, late, unique, fastest].map(number),
        time(par2Ns),
        time(medianNs),
      ]),
      [
        "Virtual best",
        number(virtualBest.attempted),
        number(virtualBest.solved),
        "",
        "",
        "",
        time(virtualBest.par2Ns),
        "",
      ],
    ],
  );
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

function time(ns: number | null): string {
  return ns === null ? "unknown" : formatDuration(ns);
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
