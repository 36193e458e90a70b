// Shares many databases out among threads. Each takes the next one from a common counter.
import { once } from "node:events";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { formatOf, megabyte } from "../analysis";
import { FileStore } from "../host/store";
import { checkFile, type CheckOptions, type FileResult } from "./check-file";
import { Progress } from "./terminal";

interface Job {
  readonly roots: readonly string[];
  readonly configs: readonly string[];
  readonly paths: readonly string[];
  readonly options: CheckOptions;
  readonly counter: Int32Array;
}

/** Starting a thread costs about as much as checking this much. */
const bytesPerThread = 12 * megabyte;
const mostThreads = 8;

export async function checkDatabases(
  store: FileStore,
  paths: readonly string[],
  options: CheckOptions,
): Promise<FileResult[]> {
  const configs = [...store.files].filter(([, file]) => formatOf(file) === "config").map(([path]) => path);
  const job: Job = {
    roots: store.discovery.roots,
    configs,
    paths,
    options,
    counter: new Int32Array(new SharedArrayBuffer(4)),
  };
  const bytes = paths.reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);
  const threads = Math.min(availableParallelism(), mostThreads, paths.length, Math.floor(bytes / bytesPerThread));
  const helpers = Array.from({ length: threads - 1 }, () =>
    once(new Worker(__filename, { workerData: job }), "message"),
  );
  const progress = new Progress("Checking");
  const own = work(store, job, progress);
  const theirs = (await Promise.all(helpers)) as FileResult[][][];
  progress.clear();
  return [...own, ...theirs.flat(2)];
}

export function helpWithDatabases(): void {
  const job = workerData as Job;
  const store = new FileStore(job.roots);
  for (const path of job.configs) store.load(path);
  parentPort?.postMessage(work(store, job));
}

function work(store: FileStore, { paths, options, counter }: Job, progress?: Progress): FileResult[] {
  const results: FileResult[] = [];
  for (let index: number, path; (path = paths[(index = Atomics.add(counter, 0, 1))]) !== undefined;) {
    progress?.show(index / paths.length);
    results.push(checkFile(store, path, options, (fraction) => progress?.show((index + fraction) / paths.length)));
  }
  return results;
}
