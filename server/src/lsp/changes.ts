// Tells the client of changes only. An effect runs again whenever its sources change, though its result may not have.

import { isDeepStrictEqual } from "node:util";
import type { Rank, Scheduler } from "./scheduler";

/** Calls `act` each time that `read` gives plain data other than the last, which is `known` at first. */
export function onEachChange<T>(
  scheduler: Scheduler,
  rank: Rank,
  known: T,
  read: () => T,
  act: (value: T) => void,
): () => void {
  return scheduler.keep(rank, () => {
    const value = read();
    if (!isDeepStrictEqual(value, known)) act((known = value));
  });
}
