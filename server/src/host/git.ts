// Asks git about a repository: without a shell, and without ever fetching. It blocks, because a host answers at once.

import { execFileSync } from "node:child_process";
import { oneLine, quote } from "../base/quote";
import { megabyte } from "../syntax/source";
import { localPath } from "./paths";
import { findProgram } from "./programs";

/** Its message is for the user. */
export class GitFailure extends Error {}

/** A partial clone would fetch what it lacks, and a monitor is a program that the repository names. */
const settings = ["--no-replace-objects", "--no-optional-locks", "-c", "core.fsmonitor=false"];
const offline = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" };
/** A git hook sets these for its own repository and folder. */
const unhooked = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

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

  static around(folder: string): Repository {
    const inner = Repository.at(folder);
    return new Repository(inner.program, localPath(inner.line("rev-parse", "--show-toplevel")));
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

  /** The id of the commit that is checked out. Undefined before the first. */
  head(): string | undefined {
    return this.line("rev-list", "-1", "--ignore-missing", "HEAD", "--") || undefined;
  }

  /** "A..." is the commit at which `head` branched from A, as in "git diff A...". */
  commitOf(revision: string, head = "HEAD"): string {
    const name = revision.replace(/\.\.\.(HEAD)?$/, "");
    const refusal = (advice: string): GitFailure =>
      new GitFailure(`${quote(revision)} is not a commit in this repository. ${advice}`);
    if (/^[-^]|\0/.test(name)) throw refusal("Give a branch, a tag or a commit id.");
    let commit: string | undefined;
    try {
      commit = this.line("rev-parse", "--verify", "--end-of-options", `${name}^{commit}`);
      return name === revision ? commit : this.line("merge-base", "--end-of-options", commit, head);
    } catch {
      if (commit) throw refusal("It shares no history with HEAD, or the clone is too shallow to tell.");
      throw refusal("A shallow clone may have to fetch it first.");
    }
  }

  /** Local and remote, the latest first. */
  branches(): string[] {
    const format = "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)";
    const names = this.line("for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes");
    return names.split("\n").filter(Boolean);
  }

  /** Ask for little at a time. */
  blobs(ids: readonly string[]): Buffer[] {
    if (ids.length === 0) return [];
    const output = this.run(["cat-file", "--batch"], `${ids.join("\n")}\n`);
    let end = -1;
    return ids.map((id) => {
      const start = output.indexOf("\n", end + 1) + 1;
      const size = / blob (\d+)\n$/.exec(output.toString("latin1", end + 1, start))?.[1];
      if (size === undefined) throw new GitFailure(`git lacks the object ${id}. Fetch it first.`);
      return output.subarray(start, (end = start + Number(size)));
    });
  }

  line(...args: string[]): string {
    return this.run(args).toString().replace(/\n$/, "");
  }

  /** For a command that ends each record with NUL, or with `end`. */
  records(args: readonly string[], input?: string, end = "\0"): string[] {
    return this.run(args, input).toString().split(end).slice(0, -1);
  }

  run(args: readonly string[], input = ""): Buffer {
    const env = { ...process.env, ...offline, ...unhooked, ...this.variables };
    const options = { cwd: this.top, env, input, maxBuffer: 1024 * megabyte, windowsHide: true };
    try {
      return execFileSync(this.program, [...settings, ...args], { ...options, stdio: "pipe" });
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: Buffer };
      throw new GitFailure(`git failed: ${oneLine(String(stderr ?? "").replace(/^fatal: /gm, "") || message, 500)}`);
    }
  }
}
