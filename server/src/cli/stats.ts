// plumbline stats

import { formatDuration, statisticsOf } from "../predicates";
import { answerOrder, type Statistics } from "../predicates/view-data";
import { count } from "../syntax/quote";
import { currentFolder, filesOfFormat, openTargets, warnOfBlindSpots } from "./targets";
import { colors, inertInLogs, print, toJson, warn, withProgress } from "./terminal";

export const statisticsFormats = { text, json };

export async function stats(
  written: readonly string[],
  { format }: { format: keyof typeof statisticsFormats },
): Promise<number> {
  const targets = openTargets(written);
  const paths = filesOfFormat(targets, ["predicates"], "a predicate database");
  const statistics = await withProgress("Reading", statisticsOf(targets.snapshot, paths, currentFolder));
  await print(statisticsFormats[format](statistics));
  warnOfBlindSpots(targets);
  statistics.omissions.forEach(warn);
  if (paths.length === 0) warn("Found no predicate database.");
  return statistics.omissions.length > 0 ? 1 : 0;
}

function* text({ machines, predicates, contradictions, backends }: Statistics): Generator<string> {
  yield `${count(machines, "machine")}, ${count(predicates, "predicate")}, ${count(contradictions, "contradiction")}\n`;
  if (backends.length === 0) return;
  const given = answerOrder.filter((answer) => backends.some(({ answers }) => answers[answer]));
  const number = (amount = 0): string => amount.toLocaleString("en-US");
  const table = [
    ["Backend", ...given, "Fastest", "Median"],
    ...backends.map(({ name, answers, fastest, medianNs }) => [
      inertInLogs(name),
      ...given.map((answer) => number(answers[answer])),
      number(fastest),
      formatDuration(medianNs),
    ]),
  ];
  const widths = table.reduce(
    (widest, row) => row.map((cell, column) => Math.max(cell.length, widest[column] ?? 0)),
    [0],
  );
  const lines = table.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0)))
      .join("  "),
  );
  yield `\n${colors.bold(lines[0])}\n${lines.slice(1).join("\n")}\n`;
}

function* json({ machines, predicates, contradictions, backends, omissions }: Statistics): Generator<string> {
  const byName = Object.fromEntries(
    backends.map(({ name, answers, fastest, medianNs }) => [name, { answers, fastest, medianNs }]),
  );
  yield `${toJson({ machines, predicates, contradictions, backends: byName, omissions })}\n`;
}
