// Asks git about a repository: without a shell, and without ever fetching.

import { execFile, execFileSync } from "node:child_process";
import { promisify } from "node:util";
import { departuresIn } from "../core/departures";
import type { Domain } from "../core/domain";
import { childOf, type Renaming } from "../core/paths";
import { oneLine, quote } from "../base/quote";
import { megabyte } from "../syntax/source";
import { departuresSince } from "./history";
import { localPath } from "./paths";
import { findProgram } from "./programs";

/** Its message is for the user. */
export class GitFailure extends Error {}

/** A partial clone would fetch what it lacks, and a monitor is a program that the repository names. */
const settings = ["--no-replace-objects", "--no-optional-locks", "-c", "core.fsmonitor=false"];
const offline = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" };

const mostCandidates = 10;

export class Repository {
  private constructor(
    private readonly program: string,
    /** The top of its working tree, with links followed. */
    readonly top: string,
    private readonly variables: NodeJS.ProcessEnv = {},
  ) {}

  /** For a folder that is known to be the top of a working tree. */
  static at(top: string): Repository {
    const program = findProgram("git", top);
    if (!program) throw new GitFailure("git was not found on the PATH outside the project.");
    return new Repository(program, top);
  }

  static async around(folder: string): Promise<Repository> {
    const inner = Repository.at(folder);
    return new Repository(inner.program, localPath(await inner.line("rev-parse", "--show-toplevel")));
  }

  /** The same repository, with more environment variables and settings for git. */
  with(variables: NodeJS.ProcessEnv, config: Record<string, string>): Repository {
    const all = { ...variables };
    // The user's own settings may be in the environment too, such as safe.directory in a container.
    let count = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    for (const [key, value] of Object.entries(config)) {
      all[`GIT_CONFIG_KEY_${count}`] = key;
      all[`GIT_CONFIG_VALUE_${count++}`] = value;
    }
    return new Repository(this.program, this.top, { ...all, GIT_CONFIG_COUNT: String(count) });
  }

  /**
   * The files that have moved since a commit, whether that is committed, staged or only on disk. Paths are under `top`.
   * A file whose new place is not certain, such as one of two equal files, is listed once for each place.
   */
  renamesSince(commit: string, domains: readonly Domain[]): (Renaming & { readonly isCertain: boolean })[] {
    return [...departuresIn(departuresSince(this, commit), domains)].flatMap(([from, { to, candidates }]) =>
      (to === undefined ? candidates.slice(0, mostCandidates) : [to]).map((each) => ({
        from: childOf(this.top, from),
        to: childOf(this.top, each),
        isCertain: to !== undefined,
      })),
    );
  }

  /** "A..." is the commit at which `head` branched from A, as in "git diff A...". */
  async commitOf(revision: string, head = "HEAD"): Promise<string> {
    const name = revision.replace(/\.\.\.(HEAD)?$/, "");
    const refuse = (advice: string): never => {
      throw new GitFailure(`${quote(revision)} is not a commit in this repository. ${advice}`);
    };
    if (/^[-^]|\0/.test(name)) refuse("Give a branch, a tag or a commit id.");
    const commit = await this.line("rev-parse", "--verify", "--end-of-options", `${name}^{commit}`).catch(() =>
      refuse("A shallow clone may have to fetch it first."),
    );
    if (name === revision) return commit;
    return this.line("merge-base", "--end-of-options", commit, head).catch(() =>
      refuse("It shares no history with HEAD, or the clone is too shallow to tell."),
    );
  }

  /** Local and remote, the latest first. */
  async branches(): Promise<string[]> {
    const format = "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)";
    const names = await this.line("for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes");
    return names.split("\n").filter(Boolean);
  }

  /** For a command that ends each record with NUL. */
  async records(...args: string[]): Promise<string[]> {
    return (await this.run(args)).split("\0").slice(0, -1);
  }

  /** Blocks, because a host answers at once. Ask for little at a time. */
  blobs(ids: readonly string[]): Buffer[] {
    const output = this.bytesNow(["cat-file", "--batch"], `${ids.join("\n")}\n`);
    let end = -1;
    return ids.map((id) => {
      const start = output.indexOf("\n", end + 1) + 1;
      const size = / blob (\d+)\n$/.exec(output.toString("latin1", end + 1, start))?.[1];
      if (size === undefined) throw new GitFailure(`git lacks the object ${id}. Fetch it first.`);
      return output.subarray(start, (end = start + Number(size)));
    });
  }

  /** Blocks, as `blobs` does. */
  outputNow(args: readonly string[], input?: string): string {
    return this.bytesNow(args, input).toString();
  }

  recordsNow(args: readonly string[], input?: string): string[] {
    return this.outputNow(args, input).split("\0").slice(0, -1);
  }

  private bytesNow(args: readonly string[], input = ""): Buffer {
    try {
      return execFileSync(this.program, [...settings, ...args], { ...this.options, input, stdio: "pipe" });
    } catch (error) {
      throw failureOf(error);
    }
  }

  private async line(...args: string[]): Promise<string> {
    return (await this.run(args)).replace(/\n$/, "");
  }

  private async run(args: readonly string[]): Promise<string> {
    try {
      return (await promisify(execFile)(this.program, [...settings, ...args], this.options)).stdout;
    } catch (error) {
      throw failureOf(error);
    }
  }

  private get options(): { cwd: string; env: NodeJS.ProcessEnv; maxBuffer: number; windowsHide: boolean } {
    // A git hook sets these for its own repository and folder.
    const env = { ...process.env, ...offline, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
    return { cwd: this.top, env: { ...env, ...this.variables }, maxBuffer: 1024 * megabyte, windowsHide: true };
  }
}

function failureOf(error: unknown): GitFailure {
  const { stderr, message } = error as Error & { stderr?: string | Buffer };
  return new GitFailure(`git failed: ${oneLine(String(stderr ?? "").replace(/^fatal: /gm, "") || message, 500)}`);
}
