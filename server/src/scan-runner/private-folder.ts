// A folder that only the user can enter, and the programs that run in it. Neither outlives the work, however that ends:
// the folder holds copies of files that can be secret.

import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { localPath } from "../host/paths";

export interface ProgramOutcome {
  /** The exit status, or the signal that ended the program. */
  readonly status: number | string;
  readonly output: string;
  /** The end of what it wrote to standard error. */
  readonly log: string;
}

const prefix = "plumbline-scan-";
/** No work takes a day, so an older folder is one whose process was killed outright. */
const longestUseMilliseconds = 86_400_000;
const longestLog = 20_000;
/** Those that end Node, and that it can survive for long enough to clean up. A platform ignores those that it lacks. */
const endingSignals = "INT TERM HUP QUIT BREAK ABRT ALRM VTALRM USR2 XCPU IO PWR STKFLT SYS TRAP"
  .split(" ")
  .map((name) => `SIG${name}`);
/** A timer cannot wait for longer. */
const longestWait = 2 ** 31 - 1;
const removal = { recursive: true, force: true, maxRetries: 5 };
const inUse = new Set<PrivateFolder>();

export class PrivateFolder {
  readonly path = localPath(mkdtempSync(join(tmpdir(), prefix)));
  private readonly running = new Map<ChildProcess, Promise<unknown>>();
  private readonly ending = new AbortController();

  private constructor() {}

  /** Rejects as soon as `signal` aborts, once the programs have ended and the folder is gone. */
  static async during<T>(signal: AbortSignal | undefined, work: (folder: PrivateFolder) => Promise<T>): Promise<T> {
    signal?.throwIfAborted();
    // The handlers are there only meanwhile, because they keep Ctrl-C from stopping a busy process.
    if (inUse.size === 0) listen("on");
    const folder = new PrivateFolder();
    const stop = (): void => folder.stop();
    inUse.add(folder);
    signal?.addEventListener("abort", stop);
    try {
      return await work(folder);
    } finally {
      signal?.removeEventListener("abort", stop);
      stop();
      await Promise.allSettled(folder.running.values());
      await Promise.all([rm(folder.path, removal), removeAbandoned()]);
      inUse.delete(folder);
      if (inUse.size === 0) listen("off");
    }
  }

  /** Work that writes into the folder calls this before each step. */
  throwIfStopped(): void {
    this.ending.signal.throwIfAborted();
  }

  /** Undefined where the program had to be stopped after so many seconds. */
  async run(
    program: string,
    args: readonly string[],
    variables: NodeJS.ProcessEnv,
    seconds: number,
  ): Promise<ProgramOutcome | undefined> {
    this.throwIfStopped();
    const child = spawn(program, args, {
      cwd: this.path,
      env: { ...process.env, ...variables },
      stdio: ["ignore", "pipe", "pipe"],
      // In a process group of its own, a wrapper script can be ended along with what it has started.
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    let output = "";
    let log = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (log = (log + text).slice(-longestLog)));
    const timeLimit = AbortSignal.timeout(Math.min(Math.ceil(seconds * 1000), longestWait));
    const stop = (): void => kill(child);
    timeLimit.addEventListener("abort", stop);
    const closed = once(child, "close") as Promise<[number | null, string]>;
    this.running.set(child, closed);
    const [status, killedBy] = await closed.finally(() => {
      timeLimit.removeEventListener("abort", stop);
      this.running.delete(child);
    });
    this.throwIfStopped();
    return timeLimit.aborted ? undefined : { status: status ?? killedBy, output, log: stripVTControlCharacters(log) };
  }

  stop(): void {
    this.ending.abort();
    for (const child of this.running.keys()) kill(child);
  }
}

/** The temporary folder is shared, so failing to look at or remove another's entry is no fault. */
async function removeAbandoned(): Promise<void> {
  const names = await readdir(tmpdir()).catch(() => []);
  const removals = names
    .filter((name) => name.startsWith(prefix))
    .map(async (name) => {
      const path = join(tmpdir(), name);
      const { uid, mtimeMs } = await lstat(path);
      if (uid === (process.getuid?.() ?? uid) && mtimeMs < Date.now() - longestUseMilliseconds) await rm(path, removal);
    });
  await Promise.allSettled(removals);
}

function kill(child: ChildProcess): void {
  try {
    if (process.platform === "win32" || child.pid === undefined) child.kill();
    else process.kill(-child.pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
  // A program that has left the group could hold these open for ever.
  for (const stream of [child.stdout, child.stderr]) stream?.destroy();
}

function listen(how: "on" | "off"): void {
  process[how]("exit", removeAll);
  for (const signal of endingSignals) process[how](signal, endBy);
}

function removeAll(): void {
  for (const folder of inUse) {
    folder.stop();
    rmSync(folder.path, removal);
  }
}

/** Ends as the signal would have without us. */
function endBy(signal: NodeJS.Signals): void {
  removeAll();
  listen("off");
  process.kill(process.pid, signal);
}
