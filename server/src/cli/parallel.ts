// Checks or tabulates many files. Files of a format that needs no other file (`standsAlone`) are shared among threads.
// Each thread takes the next index from a shared counter.

import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { createOneOffSnapshot } from "../analysis";
import { formatAt } from "../core/identify";
import type { Snapshot } from "../core/snapshot";
import { asPart, type Steps } from "../base/steps";
import { nodeHost } from "../host/node";
import { inSlices } from "../host/slices";
import { megabyte } from "../syntax/source";
import { checkFile, type CheckOptions, type FileResult } from "./check-file";
import { tabulateFile, type Tabulated } from "./predicates/tabulate-file";
import { withProgress } from "./terminal";

const tasks = { check: checkFile, tabulate: tabulateFile };

interface Job {
  readonly task: keyof typeof tasks;
  readonly roots: readonly string[];
  readonly paths: readonly string[];
  readonly options: CheckOptions;
  readonly counter: Int32Array;
}

/** Starting a thread costs about as much as checking this much. */
const bytesPerThread = 12 * megabyte;
const mostThreads = Math.min(availableParallelism(), 8);

export async function checkFiles(
  snapshot: Snapshot,
  paths: readonly string[],
  options: CheckOptions,
): Promise<FileResult[]> {
  const those = (standAlone: boolean): string[] =>
    paths.filter((path) => (formatAt(snapshot, path)?.standsAlone ?? false) === standAlone);
  const shared = jobOf(snapshot, "check", those(true), options);
  const fromWorkers = startWorkers<FileResult>(shared);
  const linked = await withProgress(
    "Checking",
    work<FileResult>(snapshot, jobOf(snapshot, "check", those(false), options)),
  );
  return [linked, await withProgress("Checking", work<FileResult>(snapshot, shared)), await fromWorkers].flat();
}

/** Gives a result for each path, in no order. */
export async function tabulateFiles(snapshot: Snapshot, paths: readonly string[]): Promise<Tabulated[]> {
  const job = jobOf(snapshot, "tabulate", paths, { fix: false, excerpts: false });
  const fromWorkers = startWorkers<Tabulated>(job);
  return [...(await withProgress("Reading", work<Tabulated>(snapshot, job))), ...(await fromWorkers)];
}

export async function runWorker(): Promise<void> {
  const job = workerData as Job;
  const results = await inSlices(work<Partial<Tabulated>>(createOneOffSnapshot(nodeHost, job.roots), job));
  // Tables are handed over, not copied.
  const buffers = results.flatMap(({ table }) => (table ? [table.entries.buffer, table.results.buffer] : []));
  parentPort?.postMessage(results, [...new Set(buffers)] as ArrayBuffer[]);
}

function jobOf({ roots }: Snapshot, task: Job["task"], paths: readonly string[], options: CheckOptions): Job {
  return { task, roots, paths, options, counter: new Int32Array(new SharedArrayBuffer(4)) };
}

/** Starts as many threads beside this one as the size of the files is worth. */
async function startWorkers<Result>(job: Job): Promise<Result[]> {
  const answers: Promise<unknown[]>[] = [];
  const mostWorkers = Math.min(mostThreads, job.paths.length) - 1;
  let bytes = 0;
  for (const path of job.paths) {
    if (answers.length >= mostWorkers) break;
    bytes += nodeHost.stat(path)?.size ?? 0;
    while (answers.length < Math.min(mostWorkers, Math.floor(bytes / bytesPerThread) - 1))
      answers.push(once(new Worker(__filename, { workerData: job, execArgv: [] }), "message"));
  }
  return (await Promise.all(answers)).flat(2) as Result[];
}

function* work<Result>(snapshot: Snapshot, { task, paths, options, counter }: Job): Steps<Result[]> {
  const results: Result[] = [];
  for (let index, path; (path = paths[(index = Atomics.add(counter, 0, 1))]) !== undefined;)
    results.push(yield* asPart(tasks[task](snapshot, path, options) as Steps<Result>, index, paths.length));
  return results;
}
