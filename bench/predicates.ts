// Statistics, lists and editor features on migrated databases of the published set's size.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cli, Folder } from "../test/support/folder";
import { databaseOf, writeCorpus } from "./inputs";
import { median, medians, row, runNode, timed } from "./measure";
import { positionOf, Server } from "./servers";

/** Outside data, which is not part of the project. Its rows are left out without it. */
const sample = join(__dirname, "../../shared/data/prob-results.tar.gz");
const readAndParse = `for (const name of fs.readdirSync(".", { recursive: true }))
  if (name.endsWith(".json")) JSON.parse(fs.readFileSync(name, "utf8"));
console.log("read");`;

/** As NeuroB's migration writes results, so that every record has something to report. */
const migrated = (text: string) =>
  text.replace(/"(IN)?VALID"/g, '"SOLVABLE"').replace(/"UNKNOWN","time-in-ns":\d+/g, '"TIMEOUT","time-in-ns":null');

export async function predicates() {
  const [whole, tenth] = [new Folder(), new Folder()];
  writeCorpus(whole, 2255, 260_000);
  writeCorpus(tenth, 225, 26_000);
  await stats("260,000 predicates in 2,255 files", whole, "260,000 predicates");
  if (existsSync(sample)) await stats("16 copies of the published sample", copiesOfSample(16), "260,512 predicates");
  for (const [command, expected] of [
    ["stats --by machine --against .", "(100%)"],
    ["predicates --contains n=0", "0 predicates"],
  ]) {
    const [large, small] = [
      await runNode([cli, ...command.split(" ")], whole.root, expected),
      await runNode([cli, ...command.split(" ")], tenth.root, expected),
    ];
    row(`\`${command}\` on them, against a tenth`, large.time, small.time, "ms", { within: 12 });
  }
  compare("The view of 260,000 predicates", await view(whole), await view(tenth));
  compare("A migrated 40 MB database", await features(40e6), await features(4e6));
}

async function stats(subject: string, { root }: Folder, expected: string) {
  const { time, floor, memory } = await medians(async () => ({
    ...(await runNode([cli, "stats"], root, expected)),
    floor: (await runNode(["-e", readAndParse], root, "read")).time,
  }));
  row(`\`stats\` on ${subject}, against reading and parsing them`, time, floor, "ms", { within: 1.5 });
  row("… peak memory, against 500 MB", memory, 500, "MB", { within: 1 });
}

function copiesOfSample(copies: number): Folder {
  const folder = new Folder();
  for (let copy = 0; copy < copies; copy++) {
    mkdirSync(folder.path(`${copy}`));
    execFileSync("tar", ["xzf", sample, "-C", folder.path(`${copy}`), "--strip-components=1", "json"]);
  }
  return folder;
}

function compare(subject: string, whole: Record<string, number>, tenth: Record<string, number>) {
  for (const work in whole) row(`${subject}: ${work}, against a tenth`, whole[work], tenth[work], "ms", { within: 12 });
}

async function view({ root }: Folder) {
  const server = new Server();
  // With the data outside the workspace's folder, no file is checked meanwhile.
  await server.initialize(join(root, "elsewhere"));
  const uris = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"))
    .map((name) => pathToFileURL(join(root, name)).href);
  const ask = (choices: object) =>
    timed(async () =>
      assert.ok((await server.connection.sendRequest("plumbline/statistics", { uris, ...choices })).scatter),
    );
  const list = { title: "", criteria: [{ kind: "solved" }] };
  const times = {
    open: await ask({}),
    "another pair of backends": await ask({ x: "Z3[TIME_OUT=2500]", y: "ProB[TIME_OUT=2500]" }),
    "a list": await ask({ list }),
    "a search": await ask({ list: { ...list, text: "n = 7" } }),
  };
  server.stop();
  return times;
}

async function features(bytes: number) {
  const [server, uri, text] = [new Server(), "file:///benchmark/file.json", migrated(databaseOf(bytes))];
  await server.initialize();
  const ask = (method: string, more: object) =>
    server.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...more });
  const often = async (work: () => Promise<unknown>) => {
    const times: number[] = [];
    while (times.length < 7) times.push(await timed(async () => assert.ok(await work())));
    return median(times);
  };
  const position = positionOf(text, text.indexOf("n = ", text.length / 2));
  const nullTime = positionOf(text, text.indexOf("null"));
  const backend = positionOf(text, text.indexOf('"ProB[', text.length * 0.25) + 1);
  const context = { diagnostics: [] };
  const times = {
    open: await timed(() => (server.open(uri, text), server.diagnostics(uri))),
    "a keystroke": await often(() => (server.edit(uri, position, 0, "x"), server.diagnostics(uri))),
    hover: await often(() => ask("hover", { position })),
    "quick fix, with the edit of every record": await often(() =>
      ask("codeAction", { range: { start: nullTime, end: nullTime }, context }),
    ),
    "completion of a backend": await often(() => ask("completion", { position: backend })),
    outline: await often(() => ask("documentSymbol", {})),
    format: await timed(() => ask("formatting", { options: { tabSize: 2, insertSpaces: true } })),
    sort: await timed(() => server.connection.sendRequest("plumbline/sort", { uri })),
  };
  server.stop();
  return times;
}
