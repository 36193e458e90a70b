// Works on many files. Those that stand alone are shared out among threads, each taking the next from a common counter.

import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { createSnapshot } from "../analysis";
import { formatAt } from "../core/identify";
import type { Snapshot } from "../core/snapshot";
import { asPart, type Steps } from "../core/steps";
import { nodeHost } from "../host/node";
import { inSlices } from "../host/slices";
import { readTable, type ResultTable } from "../predicates";
import { megabyte } from "../syntax/source";
import { checkFile, type CheckOptions, type FileResult } from "./check-file";
import { withProgress } from "./terminal";

const tasks = { check: checkFile, tabulate: readTable };

interface Job {
  readonly task: keyof typeof tasks;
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
  const those = (standAlone: boolean): string[] =>
    paths.filter((path) => (formatAt(snapshot, path)?.standsAlone ?? false) === standAlone);
  const shared = jobOf(snapshot, "check", those(true), options);
  const helped = helpersFor<FileResult>(shared);
  const linked = await withProgress(
    "Checking",
    work<FileResult>(snapshot, jobOf(snapshot, "check", those(false), options)),
  );
  return [linked, await withProgress("Checking", work<FileResult>(snapshot, shared)), await helped].flat();
}

/** In the order of their paths. */
export async function readTables(snapshot: Snapshot, paths: readonly string[]): Promise<ResultTable[]> {
  const job = jobOf(snapshot, "tabulate", paths, { fix: false, excerpts: false });
  const helped = helpersFor<ResultTable>(job);
  const own = await withProgress("Reading", work<ResultTable>(snapshot, job));
  return [...own, ...(await helped)].sort((a, b) => (a.path < b.path ? -1 : 1));
}

export async function helpToCheck(): Promise<void> {
  const job = workerData as Job;
  parentPort?.postMessage(await inSlices(work(createSnapshot(nodeHost, job.roots), job)));
}

function jobOf({ roots }: Snapshot, task: Job["task"], paths: readonly string[], options: CheckOptions): Job {
  return { task, roots, paths, options, counter: new Int32Array(new SharedArrayBuffer(4)) };
}

async function helpersFor<Result>(job: Job): Promise<Result[]> {
  const most = Math.min(availableParallelism(), mostThreads, job.paths.length);
  let bytes = 0;
  for (const path of job.paths) if (bytes < most * bytesPerThread) bytes += nodeHost.stat(path)?.size ?? 0;
  const threads = Math.min(most, Math.floor(bytes / bytesPerThread));
  const helpers = Array.from({ length: threads - 1 }, () =>
    once(new Worker(__filename, { workerData: job }), "message"),
  );
  return (await Promise.all(helpers)).flat(2) as Result[];
}

function* work<Result>(snapshot: Snapshot, { task, paths, options, counter }: Job): Steps<Result[]> {
  const results: Result[] = [];
  for (let index, path; (path = paths[(index = Atomics.add(counter, 0, 1))]) !== undefined;)
    results.push(yield* asPart(tasks[task](snapshot, path, options) as Steps<Result>, index, paths.length));
  return results;
}
