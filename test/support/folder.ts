// Real folders, and the built command.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const repository = resolve(__dirname, "../..");
export const cli = join(repository, "dist/cli.js");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "plumbline-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// The commands that a test starts inherit this, and so leave the user's own cache alone.
process.env.PLUMBLINE_CACHE_DIR = join(scratch, "cache");

export class Folder {
  readonly root: string;

  constructor(files: Record<string, string | Buffer> = {}, parent = scratch) {
    this.root = mkdtempSync(join(parent, "w"));
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  static copyOf({ root }: { root: string }) {
    const copy = new Folder();
    cpSync(root, copy.root, { recursive: true });
    return copy;
  }

  path(name: string) {
    return join(this.root, name);
  }

  write(name: string, content: string | Buffer) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  read(name: string) {
    return readFileSync(this.path(name), "utf8");
  }

  run(args: string[], options = {}) {
    return spawnSync(process.execPath, [cli, ...args], {
      cwd: this.root,
      encoding: "utf8",
      maxBuffer: 1 << 30,
      timeout: 50_000,
      ...options,
    });
  }

  json(...args: string[]) {
    const { stdout, stderr, status } = this.run([...args, "--format", "json"]);
    return { ...JSON.parse(stdout || "{}"), stderr, status };
  }

  codes(...paths: string[]): string[] {
    return this.json("check", ...paths).diagnostics.map(({ code }) => code);
  }
}

/** Wine takes many times as long over a file. */
const patience = process.platform === "win32" ? 120_000 : 20_000;

export async function eventually<T>(probe: () => T | PromiseLike<T>, milliseconds = patience): Promise<T> {
  for (const deadline = Date.now() + milliseconds; ; await new Promise((done) => setTimeout(done, 20))) {
    try {
      return await probe();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
