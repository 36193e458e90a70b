// The points of the cactus and scatter plots. Their number is bounded, however many entries there are.

import type { Steps } from "../../base/steps";
import { addTo, remembered } from "../../base/groups";
import { lastAtOrBefore } from "../../syntax/text";
import { duelOutcomes, type BackendFigures, type CactusLine, type DuelOutcome, type Scatter } from "../view-data";
import { eachRow, resultOf, type CountedResult, type ResultSet } from "./rows";

const mostCactusPoints = 200;
const cellsPerAxis = 72;

/** A line for each backend, in the order given, and last the virtual best. */
export function* cactusOf(set: ResultSet, figures: readonly BackendFigures[]): Steps<CactusLine[]> {
  const backends = figures.map(({ name }) => name);
  const times = new Map<string | undefined, number[]>();
  const timeouts = new Map<string | undefined, Set<number>>(backends.map((backend) => [backend, new Set()]));
  yield* eachRow(set, ({ results, bestNs }) => {
    for (const { backend, solved, timeNs, timeoutNs } of results) {
      if (solved) addTo(times, backend, timeNs);
      if (!Number.isNaN(timeoutNs)) timeouts.get(backend)?.add(timeoutNs);
    }
    if (bestNs < Infinity) addTo(times, undefined, bestNs);
  });
  const lines: CactusLine[] = [];
  for (const backend of [...backends, undefined]) {
    const stated = [...new Float64Array(timeouts.get(backend) ?? []).sort()];
    const timeoutsNs = stated.filter((_, index) => index === 0 || index === stated.length - 1);
    lines.push({ backend, points: pointsOf(new Float64Array(times.get(backend) ?? []).sort()), timeoutsNs });
    yield 1;
  }
  return lines;
}

export function* scatterOf(set: ResultSet, x: string, y: string, cactus: readonly CactusLine[]): Steps<Scatter> {
  const times = cactus
    .filter(({ backend }) => backend === x || backend === y)
    .flatMap(({ points }) => points.map(({ ns }) => Math.max(1, ns)));
  const decades =
    Math.ceil(Math.log10(Math.max(1, ...times))) - Math.floor(Math.log10(Math.min(...times, Number.MAX_VALUE)));
  const cellsPerDecade = Math.ceil(cellsPerAxis / Math.max(1, decades));
  const columns = new Map<number | null, Map<number | null, number>>();
  const outcomes = Object.fromEntries(duelOutcomes.map((outcome) => [outcome, 0])) as Record<DuelOutcome, number>;
  yield* eachRow(set, (row) => {
    const first = resultOf(row, x);
    const second = resultOf(row, y);
    outcomes[outcomeOf(first, second)]++;
    if (!first || !second) return;
    const column = remembered(columns, cellOf(first, cellsPerDecade), () => new Map());
    const cell = cellOf(second, cellsPerDecade);
    column.set(cell, (column.get(cell) ?? 0) + 1);
  });
  const points = [...columns].flatMap(([x, column]) => [...column].map(([y, count]) => ({ x, y, count })));
  return { x, y, cellsPerDecade, points, outcomes };
}

export function cellOf(result: CountedResult, cellsPerDecade: number): number | null {
  return result.solved ? Math.floor(Math.log10(Math.max(1, result.timeNs)) * cellsPerDecade) : null;
}

export function outcomeOf(x: CountedResult | undefined, y: CountedResult | undefined): DuelOutcome {
  if (!x || !y) return "not run";
  if (!x.solved || !y.solved) return x.solved ? "only x" : y.solved ? "only y" : "neither";
  return x.timeNs === y.timeNs ? "tie" : x.timeNs < y.timeNs ? "x faster" : "y faster";
}

/** Half are even in rank and half in the logarithm of time, so that neither the steep part nor the long tail is coarse. */
function pointsOf(sorted: Float64Array): CactusLine["points"] {
  if (sorted.length === 0) return [];
  const times = [...sorted];
  const [least, most] = [Math.max(1, times[0] ?? 1), Math.max(1, times.at(-1) ?? 1)];
  const steps = mostCactusPoints / 2;
  const ranks = Array.from({ length: steps }, (_, step) => step / (steps - 1))
    .flatMap((share) => [times[Math.round(share * (times.length - 1))] ?? 0, least * (most / least) ** share])
    .map((ns) => lastAtOrBefore(times, ns, (time) => time));
  return [...new Set(ranks)]
    .filter((rank) => rank >= 0)
    .sort((a, b) => a - b)
    .map((rank) => ({ solved: rank + 1, ns: times[rank] ?? 0 }));
}
