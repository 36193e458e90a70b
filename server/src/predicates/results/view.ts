// What the statistics view shows. Each part is kept apart, so that a choice redoes only what depends on it.

import { isDeepStrictEqual } from "node:util";
import { formatAt, foundUnder } from "../../core/identify";
import { folderOf, foldersUpTo, isInside, relativeTo, topOf } from "../../core/paths";
import { nameInWorkspace } from "../../core/projects";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import { asPart, awaited, type Steps } from "../../base/steps";
import { oneLine } from "../../base/quote";
import { labelAmong } from "../b/labels";
import { isDatabaseFormat } from "../database";
import { factsAt } from "../entries";
import {
  comparesSets,
  pageSize,
  type EntryList,
  type EntryGrouping,
  type ListedOccurrence,
  type ListedPredicate,
  type ListQuery,
  type StatisticsView,
  type ViewChoices,
} from "../view-data";
import { matchSets } from "./against";
import { cactusOf, scatterOf } from "./plots";
import { rowAt, sizeOf, type EntryRow, type ResultSet } from "./rows";
import { lazyContent, selectEntries, type ChosenEntries } from "./select";
import { groupsOf, statisticsOf } from "./statistics";
import { tableAt, type ResultTable } from "./table";

/** Files or folders. */
type Paths = readonly string[];

export interface ViewQuery extends ViewChoices {
  readonly paths: Paths;
  readonly against?: Paths;
}

type Caveats = Pick<StatisticsView, "omissions" | "notes">;

const mostGroups = 100;

/** Keeps results by their arguments, which must be JSON. Awaiting one gives steps. */
function keptBy<Key, T>(
  make: (snapshot: Snapshot, key: Key) => Steps<T>,
  same?: (a: T, b: T) => boolean,
): (snapshot: Snapshot, key: Key) => Steps<T> {
  const query = cachedInSteps(make, same);
  return (snapshot, key) => awaited(() => query(snapshot, key));
}

/** The databases at some paths, and what a reader must know of the paths that gave none. */
const databasesAt = keptBy(function* (snapshot, given: Paths) {
  const paths: string[][] = [];
  const { omissions, notes }: Caveats = { omissions: [], notes: [] };
  for (const path of given) {
    const [kind, name] = [snapshot.kind(path), nameInWorkspace(snapshot, path)];
    const { files, blindSpots } =
      kind === "folder"
        ? yield* awaited(() => foundUnder(snapshot, path))
        : { files: [{ path, format: formatAt(snapshot, path)?.name }], blindSpots: [] };
    const own = kind ? files.filter(({ format }) => isDatabaseFormat(format)).map((file) => file.path) : [];
    paths.push(own);
    for (const spot of blindSpots)
      omissions.push(`${nameInWorkspace(snapshot, spot.path)} was not looked at: ${spot.failure}.`);
    if (!kind) omissions.push(`${name} is gone.`);
    else if (kind === "folder" && !snapshot.roots.some((root) => isInside(root, path)))
      omissions.push(`${name} is not searched. Add it to the workspace, or choose its files.`);
    else if (own.length === 0) notes.push(`${name} holds no predicate database.`);
  }
  return { paths: new Set(paths.flat()), omissions, notes };
}, isDeepStrictEqual);

const setOf = keptBy(function* (snapshot, given: Paths): Steps<ResultSet> {
  const { paths } = yield* databasesAt(snapshot, given);
  const tables: ResultTable[] = [];
  for (const path of paths) {
    const reading = awaited(() => tableAt(snapshot, path));
    tables.push(yield* asPart(reading, tables.length, paths.size));
  }
  const [first = "/"] = given;
  const above = [...foldersUpTo(snapshot.kind(first) === "folder" ? first : folderOf(first), topOf(first))];
  return { tables, base: above.find((folder) => given.every((path) => isInside(folder, path))) ?? "/" };
}, isDeepStrictEqual);

const overviewOf = keptBy(function* (snapshot, paths: Paths) {
  const set = yield* setOf(snapshot, paths);
  const statistics = yield* statisticsOf(set);
  return { ...statistics, cactus: yield* cactusOf(set, statistics.backends) };
});

const scatterAt = keptBy(function* (snapshot, [paths, x, y]: [Paths, string, string]) {
  return yield* scatterOf(yield* setOf(snapshot, paths), x, y, (yield* overviewOf(snapshot, paths)).cactus);
});

const groupsAt = keptBy(function* (snapshot, [paths, by]: [Paths, EntryGrouping]) {
  const groups = yield* groupsOf(yield* setOf(snapshot, paths), by);
  return { by, total: groups.length, largest: groups.sort((a, b) => b.predicates - a.predicates).slice(0, mostGroups) };
});

const matchAt = keptBy(function* (snapshot, [paths, against]: [Paths, Paths]) {
  return yield* matchSets(yield* setOf(snapshot, paths), yield* setOf(snapshot, against));
});

const selectionAt = keptBy(function* (
  snapshot,
  { paths, against, ...query }: Pick<ViewQuery, "paths" | "against"> & Pick<ListQuery, "criteria" | "text">,
) {
  const matched = against && (yield* matchAt(snapshot, [paths, against]));
  return yield* selectEntries(snapshot, yield* setOf(snapshot, paths), query, matched);
});

export const statisticsViewOf = cachedInSteps(function* (snapshot, query: ViewQuery): Steps<StatisticsView> {
  const { paths, against, by = "formalism", x, y, list } = query;
  const overview = yield* overviewOf(snapshot, paths);
  // Unless the user has chosen, the two strongest backends meet.
  const ranked = overview.backends.toSorted((a, b) => b.solved - a.solved).map(({ name }) => name);
  const first = x !== undefined && ranked.includes(x) ? x : ranked[0];
  const second = y !== undefined && ranked.includes(y) ? y : ranked.find((name) => name !== first);
  const chosen = list && (yield* selectionAt(snapshot, { paths, against, criteria: list.criteria, text: list.text }));
  const [set, other] = [yield* setOf(snapshot, paths), against && (yield* setOf(snapshot, against))];
  const matched = against && (yield* matchAt(snapshot, [paths, against]));
  const counterpartOf = (row: EntryRow): ListedOccurrence | undefined => {
    const found = list?.criteria.some(comparesSets) && matched?.counterpartOf(row, list.criteria);
    return found && other ? occurrenceOf(other, found, (backend) => matched?.ownNameOf(backend) ?? backend) : undefined;
  };
  const broken = [...set.tables, ...(other?.tables ?? [])].filter(
    ({ path, failure }) => failure && snapshot.buffer(path),
  );
  return {
    ...(yield* covering(snapshot, paths, overview)),
    scatter:
      first === undefined || second === undefined ? undefined : yield* scatterAt(snapshot, [paths, first, second]),
    groups: yield* groupsAt(snapshot, [paths, by]),
    against: matched && (yield* covering(snapshot, against, matched.comparison)),
    list: list && chosen && pageOf(snapshot, set, chosen, list, counterpartOf),
    brokenWhileOpen: broken.map(({ path }) => nameInWorkspace(snapshot, path)),
  };
}, isDeepStrictEqual);

function* covering<T extends Caveats>(snapshot: Snapshot, paths: Paths, figures: T): Steps<T & { covers: string[] }> {
  const { omissions, notes } = yield* databasesAt(snapshot, paths);
  return {
    ...figures,
    covers: paths.map((path) => nameInWorkspace(snapshot, path)),
    omissions: [...omissions, ...figures.omissions],
    notes: [...notes, ...figures.notes],
  };
}

function pageOf(
  snapshot: Snapshot,
  set: ResultSet,
  chosen: readonly ChosenEntries[],
  query: ListQuery,
  counterpartOf: (row: EntryRow) => ListedOccurrence | undefined,
): EntryList {
  const total = chosen.reduce((sum, { indexes }) => sum + indexes.length, 0);
  const page = Math.max(0, Math.min(query.page ?? 0, Math.ceil(total / pageSize) - 1));
  const entries: ListedPredicate[] = [];
  let toSkip = page * pageSize;
  for (const { table, indexes } of chosen) {
    const content = lazyContent(snapshot, table);
    const textAt = (index: number): string | undefined =>
      index >= 0 && index < sizeOf(table) ? factsAt(content(), rowAt(table, index)).predicate : undefined;
    const shown = indexes.slice(toSkip, toSkip + pageSize - entries.length);
    for (const [position, index] of shown.entries()) {
      const row = rowAt(table, index);
      entries.push({
        ...occurrenceOf(set, row),
        label: labelAmong(textAt, index, shown.slice(Math.max(0, position - 1), position + 2)),
        other: counterpartOf(row),
      });
    }
    toSkip = Math.max(0, toSkip - indexes.length);
  }
  return { query, total, page, entries };
}

function occurrenceOf(
  { base }: ResultSet,
  row: EntryRow,
  rename: (backend: string) => string = String,
): ListedOccurrence {
  const { table, index, textKey, machine, results } = row;
  return {
    key: { file: table.path, textKey, index },
    file: relativeTo(base, table.path),
    machine: oneLine(machine),
    results: results.map(({ backend, answer, timeNs, hasOwnTime }) => ({
      backend: rename(backend),
      answer,
      timeNs: hasOwnTime ? timeNs : null,
    })),
  };
}
