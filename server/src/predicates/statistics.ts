// Sums up the solver results of predicate databases.

import { relativeTo } from "../core/paths";
import { interrupted, sourceOf, whyUnreadable } from "../core/read";
import type { Snapshot } from "../core/snapshot";
import { asPart, type Steps } from "../core/steps";
import { schemaAt } from "../schema/schema";
import { remembered } from "../syntax/groups";
import { count, oneLine } from "../syntax/quote";
import { unread, type SourceFile } from "../syntax/source";
import { recordOf, stringOf } from "../syntax/tree";
import { entrySchema, entrySpan, machinesOf } from "./database";
import { databaseFormat } from "./format";
import { readDatabase } from "./read";
import { contradictionIn, type EntryRecord } from "./records";
import type { BackendStatistics, Contradiction, Statistics } from "./view-data";

interface BackendTally {
  readonly answers: Map<string, number>;
  fastest: number;
  readonly times: number[];
  readonly solvedTimes: number[];
}

type Dispute = Pick<Contradiction, "predicate" | "valid" | "invalid">;

const knownAnswers = new Set(schemaAt(entrySchema, ["results", "", "answer"])?.enum);
const solving = new Set(["VALID", "INVALID", "SOLVABLE"]);
const mostListed = 500;
const mostPoints = 200;

/** Files are named from `base`. */
export function* statisticsOf(snapshot: Snapshot, paths: readonly string[], base: string): Steps<Statistics> {
  const tally = new StatisticsTally();
  for (const [index, path] of paths.entries()) {
    const file = sourceOf(snapshot, databaseFormat, path) ?? unread(path, "The file is gone.");
    const name = relativeTo(base, path);
    try {
      yield* asPart(tally.add(file, name), index, paths.length);
    } catch (error) {
      yield* tally.add(unread(path, interrupted(file, error).cause), name);
    }
  }
  return tally.result();
}

export class StatisticsTally {
  private readonly machines = new Set<string>();
  private readonly backends = new Map<string, BackendTally>();
  private readonly totals = {
    predicates: 0,
    contradictions: 0,
    listedContradictions: [] as Contradiction[],
    omissions: [] as string[],
  };

  /** A file counts whole or not at all, as for NeuroB. */
  *add(file: SourceFile, name: string): Steps<void> {
    const { totals } = this;
    const cause = whyUnreadable(file, databaseFormat);
    if (cause) return void totals.omissions.push(`${name} is left out. ${cause}`);
    const backends = new Map<string, BackendTally>();
    let faulty = 0;
    const database = yield* readDatabase(file, (record): Dispute[] => {
      if (record.violations.length > 0) faulty++;
      return record.format === "predicate-entry" ? tallyEntry(record, backends) : [];
    });
    if (database.fault) return void totals.omissions.push(`${name} is left out. ${database.fault.message}`);
    if (faulty > 0)
      totals.omissions.push(
        `${name} has ${count(faulty, "record")} against the schema. Results without a known answer and a time are left out.`,
      );

    for (const [backend, tally] of backends) merge(remembered(this.backends, backend, emptyTally), tally);
    for (const placed of machinesOf(database)) {
      const { header, entries } = placed.machine;
      this.machines.add(header.path);
      totals.predicates += entries.length;
      entries.forEach(({ remarks: [dispute] }, index) => {
        if (!dispute || ++totals.contradictions > mostListed) return;
        totals.listedContradictions.push({
          ...dispute,
          machine: oneLine(header.path),
          link: { file: file.path, ...entrySpan(placed, index) },
        });
      });
    }
  }

  result(): Statistics {
    const backends = [...this.backends]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, tally]) => summarize(name, tally));
    return { machines: this.machines.size, backends, ...this.totals };
  }
}

function emptyTally(): BackendTally {
  return { answers: new Map(), fastest: 0, times: [], solvedTimes: [] };
}

function tallyEntry({ results, value }: EntryRecord, backends: Map<string, BackendTally>): Dispute[] {
  let best = Infinity;
  let fastest: BackendTally[] = [];
  for (const { backend, answer = "", timeNs: recorded, timeoutNs } of results) {
    const timeNs = recorded ?? (recorded === null && answer === "TIMEOUT" ? timeoutNs : undefined);
    if (!knownAnswers.has(answer) || timeNs === undefined) continue;
    const tally = remembered(backends, backend, emptyTally);
    tally.answers.set(answer, (tally.answers.get(answer) ?? 0) + 1);
    tally.times.push(timeNs);
    if (solving.has(answer)) tally.solvedTimes.push(timeNs);
    if (!solving.has(answer) || timeNs > best) continue;
    if (timeNs < best) [best, fastest] = [timeNs, []];
    fastest.push(tally);
  }
  for (const tally of fastest) tally.fastest++;
  const sides = contradictionIn(results);
  return sides ? [{ ...sides, predicate: oneLine(stringOf(recordOf(value).predicate) ?? "") }] : [];
}

function merge(into: BackendTally, { answers, fastest, times, solvedTimes }: BackendTally): void {
  for (const [answer, amount] of answers) into.answers.set(answer, (into.answers.get(answer) ?? 0) + amount);
  into.fastest += fastest;
  for (const time of times) into.times.push(time);
  for (const time of solvedTimes) into.solvedTimes.push(time);
}

function summarize(name: string, { answers, fastest, times, solvedTimes }: BackendTally): BackendStatistics {
  const all = Float64Array.from(times).sort();
  const solved = Float64Array.from(solvedTimes).sort();
  const points = Math.min(solved.length, mostPoints);
  const cactus = Array.from({ length: points }, (_, index) => {
    const rank = points === 1 ? 0 : Math.round((index * (solved.length - 1)) / (points - 1));
    return { solved: rank + 1, ns: solved[rank] ?? 0 };
  });
  const medianNs = ((all[(all.length - 1) >> 1] ?? 0) + (all[all.length >> 1] ?? 0)) / 2;
  return { name, answers: Object.fromEntries(answers), fastest, medianNs, cactus };
}
