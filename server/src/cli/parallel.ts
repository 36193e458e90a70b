// Checks many files. Those that stand alone are shared out among threads, each taking the next from a common counter.

import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { createSnapshot } from "../analysis";
import { formatAt } from "../core/identify";
import type { Snapshot } from "../core/snapshot";
import { asPart, type Steps } from "../core/steps";
import { nodeHost } from "../host/node";
import { inSlices } from "../host/slices";
import { megabyte } from "../syntax/source";
import { checkFile, type CheckOptions, type FileResult } from "./check-file";
import { withProgress } from "./terminal";

interface Job {
  readonly roots: readonly string[];
  readonly paths: readonly string[];
  readonly options: CheckOptions;
  readonly counter: Int32Array;
}

/** Starting a thread costs about as much as checking this much. */
const bytesPerThread = 12 * megabyte;
const mostThreads = 8;

export async function checkFiles(
  snapshot: Snapshot,
  paths: readonly string[],
  options: CheckOptions,
): Promise<FileResult[]> {
  const jobOf = (standsAlone: boolean): Job => ({
    roots: snapshot.roots,
    paths: paths.filter((path) => (formatAt(snapshot, path)?.standsAlone ?? false) === standsAlone),
    options,
    counter: new Int32Array(new SharedArrayBuffer(4)),
  });
  const [linked, shared] = [jobOf(false), jobOf(true)];
  const bytes = shared.paths.reduce((sum, path) => sum + (nodeHost.stat(path)?.size ?? 0), 0);
  const threads = Math.min(
    availableParallelism(),
    mostThreads,
    shared.paths.length,
    Math.floor(bytes / bytesPerThread),
  );
  const helpers = Array.from({ length: threads - 1 }, () =>
    once(new Worker(__filename, { workerData: shared }), "message"),
  );
  const own = [
    await withProgress("Checking", work(snapshot, linked)),
    await withProgress("Checking", work(snapshot, shared)),
  ];
  return [own, ...((await Promise.all(helpers)) as FileResult[][][])].flat(2);
}

export async function helpToCheck(): Promise<void> {
  const job = workerData as Job;
  parentPort?.postMessage(await inSlices(work(createSnapshot(nodeHost, job.roots), job)));
}

function* work(snapshot: Snapshot, { paths, options, counter }: Job): Steps<FileResult[]> {
  const results: FileResult[] = [];
  for (let index, path; (path = paths[(index = Atomics.add(counter, 0, 1))]) !== undefined;)
    results.push(yield* asPart(checkFile(snapshot, path, options), index, paths.length));
  return results;
}
