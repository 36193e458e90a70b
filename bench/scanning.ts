// Our scan beside the scanner's own. It needs skill-veil and git on the PATH. SKILLS names a folder of real skills to
// use in place of the generated ones. That folder is copied, and never written to.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { appendFileSync, cpSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { keptReport } from "../server/src/skill-veil";
import { runScanner } from "../test/skill-veil/scanner/run-scanner";
import { git, risky, skillOf } from "../test/skill-veil/scanner/scanned-projects";
import { cli, Folder, repository } from "../test/support/folder";
import { baselineFile } from "../test/support/samples";
import { times } from "./inputs";
import { medians, row, runNode, timed } from "./measure";
import { Server } from "./servers";

/** Most real pages have a dash or an arrow, and one character outside ASCII slows the scanner several times over. */
const prose = (lines: number, index: number) =>
  times(
    lines,
    (line) => `${line}. Read the settings of the project, and write down what the step before has changed.\n`,
  ).join("") + (index % 5 < 3 ? "Then stop — that is all.\n" : "");

function generatedSkills(amount: number): Folder {
  const folder = new Folder();
  const [skill, script] = ["SKILL.md", "scripts/release.sh"].map((name) =>
    readFileSync(join(repository, "examples/skills/deploy", name), "utf8"),
  );
  const helper = times(
    150,
    (line) => `def step_${line}(items):\n    return [item * ${line} for item in items if item]\n\n`,
  );
  for (let index = 0; index < amount; index++) {
    folder.write(`skills/s${index}/SKILL.md`, `${skill}\n${prose(120, index)}`);
    folder.write(`skills/s${index}/scripts/release.sh`, script);
    if (index % 4 === 0) folder.write(`skills/s${index}/scripts/helper.py`, helper.join(""));
    for (const page of index % 2 ? ["a"] : ["a", "b"])
      folder.write(`skills/s${index}/references/${page}.md`, prose(80, index));
  }
  return folder;
}

/** Links keep their spelling. Otherwise they would lead back into the original, and so would a write. */
function copyInto(path: string, original: string): void {
  const filter = (each: string) => !/[\\/]\.(git|skill-veil)$/.test(each);
  cpSync(original, path, { recursive: true, verbatimSymlinks: true, filter });
}

function skills(): Folder {
  if (!process.env.SKILLS) return generatedSkills(400);
  const folder = new Folder();
  copyInto(folder.root, process.env.SKILLS);
  return folder;
}

function commit(folder: Folder): void {
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "Skills"],
  ])
    git(folder, ...args);
}

const plumbline = (folder: Folder, ...args: string[]) => runNode([cli, ...args], folder.root, "Agent files: ");
const scannerAlone = (folder: Folder, path = ".") =>
  timed(() =>
    assert.equal(runScanner(folder, "scan", path, "-f", "json", "-o", new Folder().path("r.json")).status, 0),
  );

export async function scanning() {
  const whole = skills();
  commit(whole);
  await plumbline(whole, "scan");
  const targets = JSON.parse(whole.read(keptReport));
  const additional: string[] = targets.flatMap((target) => (target.scan_additional ? target.skill_path : []));
  const bare = new Folder();
  copyInto(bare.root, whole.root);
  for (const name of additional) rmSync(bare.path(name), { force: true });
  const sizeOf = (name: string) => statSync(whole.path(name)).size;
  const entryFiles: string[] = targets
    .map((target) => target.skill_path.slice("./".length))
    .filter((name) => name.endsWith("/SKILL.md"))
    .sort((a, b) => sizeOf(a) - sizeOf(b));
  const changed = entryFiles[entryFiles.length >> 1];

  const gate = async (folder: Folder, ...args: string[]) =>
    (await plumbline(folder, "findings", ...args, "--scan", "--fail-on", "high")).time;
  /** Each edit gives a text that the cache has not seen. */
  const edit = () => appendFileSync(whole.path(changed), "\nOne more line.\n");
  const time = await medians(async () => {
    const scanner = await scannerAlone(bare);
    const same = await withEmptyCache(() => gate(bare));
    const all = await withEmptyCache(() => gate(whole));
    await gate(whole);
    const again = await gate(whole);
    const clone = new Folder();
    git(clone, "clone", "-q", whole.root, ".");
    const cloned = await gate(clone);
    edit();
    const edited = await gate(whole);
    edit();
    const base = await gate(whole, "--base", "HEAD");
    edit();
    const folder = await gate(whole, dirname(changed));
    commit(whole);
    clone.write("added/SKILL.md", `${skillOf(randomUUID())}${risky}`);
    clone.run(["accept", "--base", "HEAD", "--reason", "Read"]);
    assert.match(clone.read(baselineFile), /added.SKILL.md/);
    const entry = await gate(clone, "--base", "HEAD");
    const entryAfresh = await withEmptyCache(() => gate(clone, "--base", "HEAD"));
    return { scanner, same, all, again, cloned, edited, base, folder, entry, entryAfresh };
  });
  const against = (work: string, ours: number, faster: number) =>
    row(work, ours / 1000, time.scanner / 1000, "s", { faster });
  against(
    `The first gate on ${entryFiles.length} skills, with only the files that the scanner reads, against the scanner`,
    time.same,
    1.6,
  );
  against(`… with ${additional.length} more files, against the scanner without them`, time.all, 1);
  against("The whole gate again", time.again, 20);
  against("… after one edit", time.edited, 12);
  against("… in a fresh clone, with the cache restored", time.cloned, 12);
  against("The gate on one changed skill, through `--base`", time.base, 15);
  against("… on one new skill with a new entry, after `accept`", time.entry, 20);
  against("… the same with an empty cache", time.entryAfresh, 15);
  against("… on one changed skill, as a folder", time.folder, 15);
  await saving(whole, changed, time.all);
}

async function withEmptyCache<T>(work: () => Promise<T>): Promise<T> {
  const usual = process.env.PLUMBLINE_CACHE_DIR;
  process.env.PLUMBLINE_CACHE_DIR = new Folder().root;
  return work().finally(() => (process.env.PLUMBLINE_CACHE_DIR = usual));
}

async function saving(folder: Folder, saved: string, wholeScan: number) {
  const server = new Server();
  await server.initialize(folder.root, { rescans: true });
  const [uri, text] = [pathToFileURL(folder.path(saved)).href, folder.read(saved)];
  await server.connection.sendRequest("plumbline/catchUp", { uri: pathToFileURL(folder.root).href });
  await server.connection.sendRequest("plumbline/whenIdle", {});
  let round = 0;
  const { save, alone } = await medians(async () => {
    const line = text.split("\n").length + ++round;
    const isShown = (all) => all.some(({ code, range }) => /CURL_BASH/.test(code) && range.start.line === line - 1);
    const shown = server.published(uri, isShown);
    folder.write(saved, text + "\n".repeat(round) + risky);
    // The last round's finding follows its text at once, so only the end of the scan shows that this one is new.
    const save = await timed(() => Promise.all([shown, server.connection.sendRequest("plumbline/whenIdle", {})]));
    return { save, alone: await scannerAlone(folder, `./${saved}`) };
  });
  server.stop();
  row("A save of that skill in the editor, against a whole scan", save, wholeScan, "ms", { faster: 20 });
  row("… against the scanner alone on that skill", save, alone, "ms", { within: 1.25 });
}

/** The skills ten times over. The scanner reads each text once, so this takes little longer than one scan. */
export async function manySkills() {
  const one = skills();
  const many = new Folder();
  for (let copy = 0; copy < 10; copy++) copyInto(many.path(`c${copy}`), one.root);
  commit(many);
  const peakOf = async (...args: string[]) => {
    const { memory } = await plumbline(many, ...args);
    row(`Peak memory of \`${args[0]}\` on ten times those skills`, memory, 500, "MB", { within: 1 });
  };
  await withEmptyCache(async () => {
    await peakOf("scan");
    many.run(["baseline", "--reason", "Adopted"], { timeout: 600_000 });
    await peakOf("findings");
    await peakOf("diff", "--base", "HEAD");
  });
}
