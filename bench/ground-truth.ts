// Ground truth at size: a graph of a million edges, thousands of samples, and a sample of 500 targets.
import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { claimed, richGraph, sampleOf } from "../test/support/call-graphs";
import { cli, Folder } from "../test/support/folder";
import { goSymbol } from "../test/support/go-call-graph";
import { groundTruthOf } from "./inputs";
import { median, row, runNode, timed } from "./measure";
import { positionOf, Server } from "./servers";

const name = "0/0/ground-truth.json";
const limit = (work: string, time: number) => row(work, time, 50, "ms", { within: 1 });
const nameOf = (node: number) =>
  `example.org/module${node % 97}/package${node % 1009}.(*Type${node % 13}).Method${node}`;

/** Five calls a function on average. The entry point also calls every second function. */
function writeGraph(folder: Folder, edges: number) {
  const ids = Array.from({ length: edges / 5 }, (_, node) => goSymbol(nameOf(node)));
  const file = "0/0/richgraph-v1.json";
  const list = (key: string, length: number, item: (index: number) => object) => {
    for (let start = 0; start < length; start += 10_000) {
      const items = Array.from({ length: 10_000 }, (_, index) => JSON.stringify(item(start + index)));
      appendFileSync(folder.path(file), `${start === 0 ? `,\n"${key}": [` : ","}\n${items.join(",\n")}`);
    }
    appendFileSync(folder.path(file), "]");
  };
  folder.write(file, `{ "schema": "richgraph-v1", "roots": [{ "id": "${ids[0]}" }]`);
  list("nodes", ids.length, (node) => ({ id: ids[node], symbol_id: ids[node], lang: "go", display: nameOf(node) }));
  list("edges", edges, (index) => ({
    from: ids[index % 10 === 0 ? 0 : index % ids.length],
    to: ids[index % 10 === 0 ? index / 5 : (Math.imul(index, 2654435761) >>> 0) % ids.length],
    kind: "call",
    confidence: 0.9,
  }));
  appendFileSync(folder.path(file), "}");
  return ids;
}

async function opened(folder: Folder) {
  const server = new Server();
  const uri = pathToFileURL(folder.path(name)).href;
  const text = folder.read(name);
  const at = (piece: string, shift = 0) => positionOf(text, text.indexOf(piece) + shift);
  await server.initialize(folder.root);
  await setTimeout(300);
  server.open(uri, text);
  let count = 0;
  /** Swaps the first character of a piece of the text and back, and waits for that version's diagnostics. */
  const key = (piece: string) =>
    timed(() => (server.edit(uri, at(piece), 1, count++ % 2 ? piece[0] : "x"), server.diagnostics(uri)));
  return { server, uri, at, key };
}

async function usual(work: () => Promise<number>) {
  const times = [];
  for (let round = 0; round < 10; round++, await setTimeout(50)) times.push(await work());
  return median(times);
}

async function withGraph(edges: number) {
  const folder = new Folder();
  const ids = writeGraph(folder, edges);
  const targets = Array.from({ length: 50 }, (_, index) => ({ ...claimed("x"), symbolId: ids[index + 1] }));
  const typing = { ...claimed("x", { path: [ids[0], "Method1234"] }), symbolId: "sym:go:thod123" };
  const loose = { ...claimed("x"), symbolId: "sym:go:Type8.Method12345" };
  const scattered = { ...claimed("x"), symbolId: "sym:go:modpackT8M12345" };
  const entryPoints = [{ symbolId: ids[0], phase: "main", source: "main" }];
  folder.write(name, sampleOf([...targets, typing, loose, scattered], { entryPoints }));
  const { server, uri, at, key } = await opened(folder);
  let isRead = false;
  void server.published(uri, (all) => (isRead = all.some(({ code }) => code === "reachable-in-graph")));
  const waits = [];
  for (const request = { textDocument: { uri }, position: at("generator") }; !isRead; await setTimeout(20))
    waits.push(await timed(() => server.connection.sendRequest("textDocument/hover", request)));
  const completion = (piece: string, label: string) =>
    usual(() => timed(() => server.completes(uri, at(piece, piece.length), label)));
  const times = {
    "a key": await usual(() => key("Called")),
    "a key in the entry point's id": await usual(() => key(`${ids[0]}",\n      "phase`)),
    "completing a target": await completion("sym:go:thod123", nameOf(123)),
    "completing a name without its punctuation": await completion(loose.symbolId, nameOf(12345)),
    "completing a name by its initials": await completion(scattered.symbolId, nameOf(12345)),
    "the fixes for a symbol that the graph lacks": await usual(() =>
      timed(async () => {
        const range = { start: at(loose.symbolId), end: at(loose.symbolId) };
        const params = { textDocument: { uri }, range, context: { diagnostics: [] } };
        const [first] = await server.connection.sendRequest("textDocument/codeAction", params);
        assert.equal(first.title, `Change to "${nameOf(12345)}"`);
      }),
    ),
    "completing a callee": await completion('"Method1234', nameOf(1234)),
    "the longest wait for a hover while it loads": Math.max(...waits),
  };
  server.stop();
  const { time: load, memory } = await runNode([cli, "check"], folder.root, "reachable-in-graph");
  return { times, load, memory };
}

/** The same calls as Go's `callgraph` writes them. */
function checkWithDot(edges: number) {
  const folder = new Folder({ "calls.dot": "digraph callgraph {\n" });
  const nodes = edges / 5;
  const call = (index: number) =>
    `  "${nameOf(index % nodes)}" -> "${nameOf((Math.imul(index, 2654435761) >>> 0) % nodes)}"\n`;
  for (let start = 0; start < edges; start += 10_000)
    appendFileSync(
      folder.path("calls.dot"),
      Array.from({ length: 10_000 }, (_, index) => call(start + index)).join(""),
    );
  appendFileSync(folder.path("calls.dot"), "}\n");
  const entryPoints = [{ symbolId: `sym:java:${nameOf(1)}`, phase: "main", source: "main" }];
  folder.write("ground-truth.json", sampleOf([claimed(nameOf(2654435761 % nodes))], { entryPoints }));
  return runNode([cli, "check"], folder.root, "reachable-in-graph");
}

async function withSamples(amount: number) {
  const folder = new Folder();
  const text = sampleOf([claimed("main>a", { pathLength: 9 })]);
  for (let index = 0; index < amount; index++) folder.write(`${index % 10}/${index}/ground-truth.json`, text);
  const { server, uri, key } = await opened(folder);
  await server.published(uri, (diagnostics) => diagnostics.some(({ code }) => code === "duplicate-sample-id"));
  await setTimeout(amount);
  const keys = { "a key": await usual(() => key("Called")), "a key in the id": await usual(() => key("shop:")) };
  server.stop();
  const { time } = await runNode([cli, "check", "--fix"], folder.root, "duplicate-sample-id");
  assert.match(folder.read(name), /"pathLength": 2/);
  return { keys, fix: time };
}

/** Every miss lies at the end of one chain of calls. */
async function deepMisses(depth: number) {
  const names = ["main", ...Array.from({ length: depth }, (_, index) => `f${index}`)];
  const folder = new Folder({
    "ground-truth.json": sampleOf(names.slice(-1000).map((each) => claimed(each))),
    "richgraph-v1.json": JSON.stringify(richGraph(names.join(">"))),
  });
  return (await runNode([cli, "score"], folder.root, "more steps")).time;
}

export async function groundTruth() {
  const [tenth, whole] = [await withGraph(100_000), await withGraph(1_000_000)];
  for (const [work, time] of Object.entries(whole.times)) limit(`Graph of a million edges: ${work}`, time);
  row("Graph of a million edges: `check`, against a tenth", whole.load, tenth.load, "ms", { within: 12 });
  row("Graph of a million edges: its peak memory, against a tenth", whole.memory, tenth.memory, "MB", { within: 12 });
  const dot = await checkWithDot(1_000_000);
  row("A million edges of DOT: `check`, against `richgraph-v1`", dot.time, whole.load, "ms", { within: 2 });
  row("A million edges of DOT: its peak memory, against `richgraph-v1`", dot.memory, whole.memory, "MB", { within: 2 });

  row(
    "`score` of 1,000 misses 20,000 calls deep, against 2,000",
    await deepMisses(20_000),
    await deepMisses(2000),
    "ms",
    { within: 2 },
  );

  const [few, many] = [await withSamples(500), await withSamples(5000)];
  for (const [amount, { keys }] of Object.entries({ "500": few, "5,000": many }))
    for (const [work, time] of Object.entries(keys)) limit(`${amount} samples that share an id: ${work}`, time);
  row("`check --fix` on 5,000 samples, against 500", many.fix, few.fix, "ms", { within: 12 });

  const { server, key } = await opened(new Folder({ [name]: groundTruthOf(500) }));
  limit("500-target ground truth: a key", await usual(() => key("Called")));
  limit("500-target ground truth: a key that breaks or mends the JSON", await usual(() => key('"Called')));
  server.stop();
}
