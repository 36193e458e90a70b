// The figures of some entries, for each backend and for the virtual best.
// Every backend is scored on every entry that has any result, so that none gains by having skipped the hard ones.

import { byText, remembered } from "../../base/groups";
import { NumberList } from "../../base/number-list";
import { answerOrder, type BackendFigures, type Figures } from "../view-data";
import { median } from "./median";
import { isFastest, isLate, isOutvoted, isSolvedAlone, votesFor, type EntryRow } from "./rows";

/** The 2 of PAR-2: an unsolved entry scores this many times the timeout. */
const penaltyFactor = 2;

class BackendTally {
  readonly answerCounts = answerOrder.map(() => 0);
  readonly times = new NumberList();
  attempted = 0;
  solved = 0;
  outvoted = 0;
  late = 0;
  unique = 0;
  fastest = 0;
  /** NaN once an unsolved result has stated no timeout. */
  totalScore = 0;
}

const newBackendTally = (): BackendTally => new BackendTally();

export class Tally {
  private predicates = 0;
  private contradictions = 0;
  private crossChecked = 0;
  private solvedByAny = 0;
  private longestTimeout = 0;
  private readonly backends = new Map<string, BackendTally>();
  /** These two have an item for each entry with a result. Which results it lacks is known only at the end. */
  private readonly lowestScores = new NumberList();
  private readonly resultCounts = new NumberList();

  add(row: EntryRow): void {
    const { results, bestNs } = row;
    this.predicates++;
    if (results.length === 0) return;
    if (bestNs < Infinity) this.solvedByAny++;
    const valid = votesFor(row, "VALID");
    const invalid = votesFor(row, "INVALID");
    const isContradiction = valid > 0 && invalid > 0;
    if (valid + invalid > 1) this.crossChecked++;
    if (isContradiction) this.contradictions++;
    let lowestScore = Infinity;
    for (const result of results) {
      const { backend, answerIndex, solved, timeNs, timeoutNs } = result;
      const tally = this.backends.get(backend) ?? remembered(this.backends, backend, newBackendTally);
      const score = solved ? timeNs : penaltyFactor * timeoutNs;
      tally.attempted++;
      tally.totalScore += score;
      (tally.answerCounts[answerIndex] as number)++;
      if (!Number.isNaN(timeNs)) tally.times.push(timeNs);
      if (solved) tally.solved++;
      if (isContradiction && isOutvoted(row, result)) tally.outvoted++;
      if (isLate(result)) tally.late++;
      if (isFastest(row, result)) tally.fastest++;
      if (isSolvedAlone(row, result)) tally.unique++;
      if (score < lowestScore) lowestScore = score;
      if (timeoutNs > this.longestTimeout) this.longestTimeout = timeoutNs;
    }
    this.lowestScores.push(lowestScore);
    this.resultCounts.push(results.length);
  }

  figures(): Figures {
    const { predicates, contradictions, crossChecked } = this;
    const lowestScores = this.lowestScores.values;
    const resultCounts = this.resultCounts.values;
    const scored = lowestScores.length;
    // A missing result is a timeout at the longest limit, so skipping an entry never scores better than failing it.
    const allowed = this.longestTimeout || Infinity;
    const missingScore = penaltyFactor * allowed;
    const backends = [...this.backends].map(
      ([name, { answerCounts, times, totalScore, ...counts }]): BackendFigures => {
        const missing = scored - counts.attempted;
        return {
          name,
          answers: Object.fromEntries(
            answerOrder.flatMap((answer, at) => (answerCounts[at] ? [[answer, answerCounts[at]]] : [])),
          ),
          ...counts,
          notRun: predicates - counts.attempted,
          par2Ns: known((totalScore + (missing && missing * missingScore)) / scored),
          medianNs: known(median(times.values, { value: allowed, count: missing })),
        };
      },
    );
    const lowestTotal = lowestScores.reduce(
      (sum, score, index) => sum + (resultCounts[index] === backends.length ? score : Math.min(score, missingScore)),
      0,
    );
    const virtualBest = { attempted: scored, solved: this.solvedByAny, par2Ns: known(lowestTotal / scored) };
    return {
      predicates,
      contradictions,
      crossChecked,
      backends: backends.sort((a, b) => byText(a.name, b.name)),
      virtualBest,
    };
  }
}

function known(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}
