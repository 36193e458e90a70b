// Checks and sums up predicate databases that are on disk.
import {
  asUnreadable,
  checkDatabase,
  relativeTo,
  StatisticsTally,
  type SourceFile,
  type Statistics,
  type Steps,
  type Subject,
} from "../analysis";
import { readAs } from "./identify";
import { failedRead } from "./read";

export function* readDatabaseAt(path: string): Steps<Subject> {
  const file = readAs(path, "predicates");
  try {
    return asUnreadable(file, "predicates") ?? (yield* checkDatabase(file));
  } catch (error) {
    return changedUnderUs(path, error);
  }
}

/** A paged file is read while it is checked, and can be replaced meanwhile. */
export function changedUnderUs(path: string, error: unknown): Subject {
  const file = failedRead(path, error);
  return { format: "unreadable", intended: "predicates", file, cause: file.failure ?? "" };
}

export function* statisticsOf(
  paths: readonly string[],
  base: string,
  buffers?: ReadonlyMap<string, SourceFile>,
): Steps<Statistics> {
  const tally = new StatisticsTally();
  for (const [index, path] of paths.entries()) {
    const name = relativeTo(base, path);
    try {
      for (const progress of tally.add(buffers?.get(path) ?? readAs(path, "predicates"), name))
        yield (index + progress) / paths.length;
    } catch (error) {
      yield* tally.add(failedRead(path, error), name);
    }
    yield (index + 1) / paths.length;
  }
  return tally.result();
}
