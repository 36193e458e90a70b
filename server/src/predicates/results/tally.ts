// The figures of some entries, for each backend and for the virtual best.

import { remembered } from "../../syntax/groups";
import { contradictionIn } from "../records";
import type { BackendFigures, Figures, Performance } from "../view-data";
import { median } from "./median";
import { isFastest, isSolvedAlone, type EntryRow } from "./rows";

class PerformanceTally {
  solved = 0;
  private results = 0;
  private penalizedNs = 0;

  /** An unsolved result counts twice its timeout. */
  add(solved: boolean, timeNs: number, timeoutNs: number): void {
    this.results++;
    if (solved) this.solved++;
    this.penalizedNs += solved ? timeNs : 2 * timeoutNs;
  }

  performance(): Performance {
    return { solved: this.solved, par2Ns: known(this.penalizedNs / this.results) };
  }
}

class BackendTally extends PerformanceTally {
  readonly answers: Record<string, number> = {};
  readonly times: number[] = [];
  unique = 0;
  fastest = 0;
}

const newBackendTally = (): BackendTally => new BackendTally();

export class Tally {
  private predicates = 0;
  private contradictions = 0;
  private readonly best = new PerformanceTally();
  private readonly backends = new Map<string, BackendTally>();

  add(row: EntryRow): void {
    const { results, bestNs } = row;
    this.predicates++;
    if (contradictionIn(results)) this.contradictions++;
    // With the least timeout, the virtual best is never worse than a backend.
    let leastTimeout = Infinity;
    for (const result of results) {
      const { backend, answer, solved, timeNs, timeoutNs } = result;
      const tally = remembered(this.backends, backend, newBackendTally);
      tally.add(solved, timeNs, timeoutNs);
      tally.answers[answer] = (tally.answers[answer] ?? 0) + 1;
      if (!Number.isNaN(timeNs)) tally.times.push(timeNs);
      if (isFastest(row, result)) tally.fastest++;
      if (isSolvedAlone(row, result)) tally.unique++;
      if (timeoutNs < leastTimeout) leastTimeout = timeoutNs;
    }
    if (results.length > 0) this.best.add(bestNs < Infinity, bestNs, leastTimeout);
  }

  figures(): Figures {
    const backends = [...this.backends].map(([name, tally]): BackendFigures => {
      const { answers, unique, fastest, times } = tally;
      return { name, answers, ...tally.performance(), unique, fastest, medianNs: known(median(times)) };
    });
    const { predicates, contradictions } = this;
    return { predicates, contradictions, backends: backends.sort(byName), virtualBest: this.best.performance() };
  }
}

export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : 1;
}

function known(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}
