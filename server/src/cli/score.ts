// plumbline score

import { scoreOf } from "../ground-truth";
import { scoreColumns, type Score, type ScoredTarget } from "../ground-truth/view-data";
import { localPath } from "../host/paths";
import { groupBy } from "../syntax/groups";
import { count, listOf } from "../syntax/quote";
import { currentFolder, filesOfFormat, openTargets, shown, warnOfBlindSpots } from "./targets";
import { colors, CommandError, inertInLogs, print, tableOf, toJson, warn, withProgress } from "./terminal";

export const scoreFormats = { text, json };

export interface ScoreArguments {
  readonly format: keyof typeof scoreFormats;
  readonly graphs?: string;
}

export async function score(written: readonly string[], { format, graphs }: ScoreArguments): Promise<number> {
  const targets = openTargets(written);
  const folder = graphs === undefined ? undefined : localPath(graphs);
  if (folder !== undefined && targets.snapshot.kind(folder) !== "folder")
    throw new CommandError(`${shown(folder)} is not a folder.`);
  const paths = filesOfFormat(targets, ["ground-truth"], "ground truth");
  const result = await withProgress("Scoring", scoreOf(targets.snapshot, paths, currentFolder, folder));
  await print(scoreFormats[format](result));
  const isBlind = warnOfBlindSpots(targets);
  result.omissions.forEach(warn);
  if (paths.length === 0) warn("Found no ground truth.");
  else if (result.graphs === 0 && result.omissions.length === 0)
    warn(`Found no call graph ${folder ? `for these samples in ${shown(folder)}` : "beside these samples"}.`);
  return isBlind || result.omissions.length > 0 ? 1 : 0;
}

function* text({ samples, graphs, total, languages, misses, unknowns, states, buckets }: Score): Generator<string> {
  for (const { file, line, column, kind, name, state, path } of misses) {
    const isPositive = kind === "falsePositive";
    const label = colors.red(isPositive ? "false positive" : "false negative");
    const said = `${name} is ${state}, but the graph ${isPositive ? "reaches" : "does not reach"} it`;
    yield `${inertInLogs(`${file}:${line}:${column}`)}: ${label}: ${inertInLogs(said)}\n`;
    for (const [index, { name, lacks }] of path.entries())
      yield `  ${index === 0 ? " " : "→"} ${inertInLogs(name)}${lacks ? colors.yellow(`  (the graph lacks this ${lacks})`) : ""}\n`;
    yield "\n";
  }
  yield `${count(samples, "sample")}, ${graphs.toLocaleString("en-US")} with a graph. Positive means reachable.\n`;
  if (samples === 0) return;
  const rows = languages.length > 1 ? [...languages, { ...total, name: "all" }] : languages;
  yield `\n${tableOf([
    ["Language", ...scoreColumns.map(({ short }) => short)],
    ...rows.map((row) => [row.name, ...scoreColumns.map((column) => column.of(row))]),
  ])}\n`;
  for (const [reason, { length }] of groupBy(unknowns, (unknown) => unknown.reason))
    yield `${count(length, "target is", "targets are")} unknown: ${reason}.\n`;
  for (const [noun, all] of Object.entries({ state: states, bucket: buckets })) {
    const never = all.filter(({ targets }) => targets === 0).map(({ name }) => name);
    if (never.length > 0) yield `No target has the ${noun} ${listOf(never)}.\n`;
  }
}

function* json({
  samples,
  graphs,
  total,
  languages,
  misses,
  unknowns,
  states,
  buckets,
  omissions,
}: Score): Generator<string> {
  const totals = (all: Score["states"]): object => Object.fromEntries(all.map(({ name, targets }) => [name, targets]));
  const withoutLink = (target: ScoredTarget): object => ({ ...target, link: undefined });
  yield `${toJson({
    ...total,
    samples,
    graphs,
    languages: Object.fromEntries(languages.map(({ name, ...rated }) => [name, rated])),
    misses: misses.map(withoutLink),
    unknowns: unknowns.map(withoutLink),
    states: totals(states),
    buckets: totals(buckets),
    omissions,
  })}\n`;
}
