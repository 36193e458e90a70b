import fc from "fast-check";
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { Folder } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import {
  baseline,
  baselineFile,
  database,
  entry,
  finding,
  json,
  report,
  reportFile,
  sample,
  sampleTarget,
  skillText,
  waivers,
  waiversFile,
} from "../../support/samples";

const [inA, inB] = ["a", "b"].map((name) => finding(`./skills/${name}/SKILL.md`));
const samples = [
  json(sample()),
  json(sample({ sampleId: "sample:java:other:1", targets: [sampleTarget("lookup", { pathLength: 7 })] })),
  '{ "name": 1 }',
];
const reports = [report([inA]), report([inA, inB]), report([finding("/ci/a/SKILL.md"), finding("/ci/b/SKILL.md")])];
const waiverFiles = [
  waivers(),
  waivers({ artifact_path: "skills/a/SKILL.md" }),
  waivers({ rule_id: "GONE" }, { artifact_path: "b/SKILL.md" }),
];
const versions = {
  "skills/a/SKILL.md": [skillText, `\n\n${skillText}`, "harmless\n\n\n"],
  "skills/b/SKILL.md": [skillText, "harmless\n\n\n"],
  [reportFile]: reports,
  [waiversFile]: waiverFiles,
  [baselineFile]: [baseline(inB), baseline(finding("skills/a/SKILL.md"), inB)],
  "security.yaml": waiverFiles,
  "plumbline.json": [
    json({ exclude: ["one/"] }),
    json({ waivers: "security.yaml" }),
    json({ rules: { "unused-entry": "error" } }),
    json({ exclde: [] }),
  ],
  ".gitignore": ["two/", "*.mch\nx.json"],
  "one/x.json": samples,
  "two/x.json": samples,
  "two/plumbline.json": ["{}", json({ rules: { "path-length-mismatch": "off" } })],
  "one/db.json": [database(entry("x")), database(entry("x"), entry("x"))],
  "one/m.mch": ["MACHINE m END", "changed"],
};
const names = Object.keys(versions);
const moves = [
  ["skills/a", "skills/b"],
  ["skills", "moved"],
  ["one", "two"],
  ["one/x.json", "two/x.json"],
  ["artifacts", "one/artifacts"],
  [".skill-veil", "away"],
];
const step = fc.tuple(
  fc.constantFrom("write", "write", "edit", "edit", "save", "close", "delete", "rename"),
  fc.nat(),
  fc.nat(),
);

describe("the live server", () => {
  afterEach(stopServers);

  const burst = fc.array(step, { minLength: 2, maxLength: 7 });
  const histories = fc.sample(fc.tuple(burst, burst, burst), {
    seed: Number(process.env.SEED ?? 11),
    numRuns: Number(process.env.RUNS ?? 12),
  });
  const codesByHistory: string[][] = [];

  // Each history starts seven programs, so each has a test, and a timeout, of its own.
  histories.forEach((bursts, index) =>
    it(`equals a fresh check after edits, saves, creations, deletions and renames (history ${index + 1})`, async () => {
      const onDisk = names.filter((name) => !/plumbline|gitignore/.test(name)).map((name) => [name, versions[name][0]]);
      const client = await Client.start(Object.fromEntries(onDisk));
      const open = new Set<string>();
      const codes = [];
      for (const steps of bursts) {
        for (const each of steps) await act(client, open, ...each);
        const expected = freshCheck(client, open);
        codes.push(...expected.map((line) => line.split(" ")[2]));
        await client.idle();
        assert.deepEqual(published(client, open, expected), expected);
      }
      codesByHistory.push(codes);
    }),
  );

  it("meets many kinds of diagnostic in those histories", function () {
    if (codesByHistory.length < histories.length) this.skip();
    const seen = new Set(codesByHistory.flat());
    assert.ok(seen.size >= 8, [...seen].join());
  });
});

async function act(client: Client, open: Set<string>, kind: string, which: number, version: number) {
  const { folder } = client;
  const name = names[which % names.length];
  const text = versions[name][version % versions[name].length];
  const exists = (each) => existsSync(folder.path(each));
  const closeUnder = async (...tops) => {
    for (const each of open)
      if (tops.some((top) => `${each}/`.startsWith(`${top}/`)) && open.delete(each)) await client.close(each);
  };
  // These two are read from the disk alone, as git and NeuroB read them.
  if (kind === "edit" && exists(name) && !/gitignore|mch/.test(name)) {
    if (!open.has(name)) await client.open(name);
    open.add(name);
    await client.splice(name, 0, client.text(name).length, text);
  } else if (kind === "write" || kind === "edit" || (kind === "save" && open.has(name))) {
    folder.write(name, kind === "save" ? client.text(name) : text);
  } else if (kind === "close") await closeUnder(name);
  else if (kind === "delete") {
    const gone = version % 3 === 0 && name.includes("/") ? dirname(name) : name;
    await closeUnder(gone);
    rmSync(folder.path(gone), { recursive: true, force: true });
  } else if (kind === "rename") {
    const [from, to] = moves[which % moves.length].toSorted((a) => (exists(a) ? -1 : 1));
    if (!exists(from)) return;
    await closeUnder(from, to);
    rmSync(folder.path(to), { recursive: true, force: true });
    mkdirSync(dirname(folder.path(to)), { recursive: true });
    if (process.platform !== "win32") return renameSync(folder.path(from), folder.path(to));
    // Wine goes on reporting changes in a renamed folder under its old name.
    cpSync(folder.path(from), folder.path(to), { recursive: true });
    rmSync(folder.path(from), { recursive: true });
  }
}

/** What the command says of a copy in which every open document is saved. */
function freshCheck(client: Client, open: Set<string>): string[] {
  const copy = Folder.copyOf(client.folder);
  for (const name of open) copy.write(name, client.text(name));
  const rules = copy
    .json("check")
    .diagnostics.map(({ file, line, code, message }) => `${file} ${line} ${code} ${message}`);
  const { findings } = copy.json("findings");
  const active = findings
    ?.filter(({ state, file }) => state === "active" && file)
    .map(({ file, line, ruleId }) => `${file} ${line} ${ruleId}`);
  return [...rules, ...(active ?? ["the command lists no findings"])].sort();
}

function published(client: Client, open: Set<string>, expected: string[]): string[] {
  const withFindings = !expected.includes("the command lists no findings");
  const isIgnored = (name) =>
    existsSync(client.folder.path(".gitignore")) &&
    open.has(name) &&
    !expected.some((line) => line.startsWith(name)) &&
    /^two\/|x\.json/.test(name);
  const lines = [...client.published].flatMap(([uri, { diagnostics }]) => {
    const name = uri.slice(client.uri("").length + 1);
    // An open document is checked even where git ignores it.
    if (isIgnored(name)) return [];
    return diagnostics.flatMap(({ source, code, message, range }) => {
      const place = `${name} ${range.start.line + 1} ${code}`;
      if (source === "plumbline") return `${place} ${message}`;
      return withFindings && !/^(Waived|Baselined)/.test(message as string) ? place : [];
    });
  });
  return [...lines, ...(withFindings ? [] : ["the command lists no findings"])].sort();
}
