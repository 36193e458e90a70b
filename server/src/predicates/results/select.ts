// Finds the entries behind a figure. The view and the command both list what this gives.

import { relativeTo } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import { asPart, atOnce, type Steps } from "../../base/steps";
import { factsAt, type Content } from "../entries";
import { missingAnswer, type Criterion } from "../view-data";
import type { MatchedSets } from "./against";
import { FirstSeen } from "../first-seen";
import { cellOf, outcomeOf } from "./plots";
import {
  eachRow,
  grouperOf,
  isFastest,
  isLate,
  isOutvoted,
  isSolvedAlone,
  recordCount,
  resultOf,
  votesFor,
  type CountedResult,
  type EntryRow,
  type ResultSet,
} from "./rows";
import { contentOf, type ResultTable } from "./table";

/** Some entries of one file, by their index. */
export interface ChosenEntries {
  readonly table: ResultTable;
  readonly indexes: readonly number[];
}

type RowTest = (row: EntryRow) => boolean;

/** Only a search for text reads the files again. */
export function* selectEntries(
  snapshot: Snapshot,
  set: ResultSet,
  { criteria, text = "" }: { criteria: readonly Criterion[]; text?: string },
  matched?: MatchedSets,
): Steps<ChosenEntries[]> {
  const tests = criteria.map((criterion) => testOf(criterion, set, matched));
  const wanted = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  const chosen: ChosenEntries[] = [];
  for (const [position, table] of set.tables.entries()) {
    const indexes: number[] = [];
    const content = lazyContent(snapshot, table);
    const isInName = wanted.test(relativeTo(set.base, table.path));
    const hasText: RowTest = (row) =>
      isInName || wanted.test(row.machine) || wanted.test(factsAt(content(), row).predicate ?? "");
    const rows = eachRow({ tables: [table] }, (row) => {
      if (tests.every((test) => test(row)) && hasText(row)) indexes.push(row.index);
    });
    yield* asPart(rows, position, set.tables.length);
    if (indexes.length > 0) chosen.push({ table, indexes });
  }
  return chosen;
}

/** Reads a table's file when one of its entries is first wanted. */
export function lazyContent(snapshot: Snapshot, { path }: ResultTable): () => Content {
  let content: Content | undefined;
  return () => (content ??= atOnce(contentOf(snapshot, path)));
}

function testOf(criterion: Criterion, set: ResultSet, matched: MatchedSets | undefined): RowTest {
  switch (criterion.kind) {
    case "answer":
      return (row) => criterion.answers.includes(resultOf(row, criterion.backend)?.answer ?? missingAnswer);
    case "solved": {
      const { backend, withinNs = Number.MAX_VALUE } = criterion;
      if (backend === undefined) return ({ bestNs }) => bestNs <= withinNs;
      return ofResult(backend, (_, { solved, timeNs }) => solved && timeNs <= withinNs);
    }
    case "unsolved":
      return ({ results, bestNs }) => results.length > 0 && bestNs === Infinity;
    case "notRun":
      return ({ results }) => results.length === 0;
    case "outvoted":
      return ofResult(criterion.backend, isOutvoted);
    case "unique":
      return ofResult(criterion.backend, isSolvedAlone);
    case "fastest":
      return ofResult(criterion.backend, isFastest);
    case "late":
      return ofResult(criterion.backend, (_, result) => isLate(result));
    case "contradiction":
      return (row) => votesFor(row, "VALID") > 0 && votesFor(row, "INVALID") > 0;
    case "distinct": {
      const texts = new FirstSeen(recordCount(set));
      return ({ textKey }) => texts.note(textKey) === undefined;
    }
    case "group": {
      const groupOf = grouperOf(set, criterion.by);
      return (row) => groupOf(row) === criterion.name;
    }
    case "duel":
      return (row) => outcomeOf(resultOf(row, criterion.x), resultOf(row, criterion.y)) === criterion.outcome;
    case "cell":
      return ofResult(criterion.backend, (_, result) => cellOf(result, criterion.cellsPerDecade) === criterion.cell);
    case "shared":
      return ({ textKey }) => matched?.isShared(textKey) ?? false;
    case "change":
      return (row) => matched?.standsFor(row, criterion.backend, criterion.change) ?? false;
  }
}

function ofResult(backend: string, test: (row: EntryRow, result: CountedResult) => boolean): RowTest {
  return (row) => {
    const result = resultOf(row, backend);
    return result !== undefined && test(row, result);
  };
}
