import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { CancellationTokenSource } from "vscode-languageserver";
import { claimed, id, richGraph, sampleOf } from "../../support/call-graphs";
import { Client, stopServers } from "../../support/lsp-client";
import { json } from "../../support/samples";

const [name, graph] = ["shop/ground-truth.json", "shop/richgraph-v1.json"];

describe("a sample's call graph, in the server", () => {
  afterEach(stopServers);

  it("is followed as it comes, changes, is edited and goes, whether the sample is open or closed", async () => {
    const client = await Client.start({ [name]: sampleOf([claimed("b")]) });
    client.folder.write(graph, json(richGraph("main>b")));
    await client.idle();
    await client.shows(name, /main → sym:java:b\. \(reachable-in-graph/);
    client.folder.write(graph, json(richGraph("main>a>b")));
    await client.idle();
    await client.shows(name, /sym:java:a → sym:java:b/);
    await client.open(name);
    await client.open(graph, json(richGraph("main a>b")));
    await client.shows(name);
    await client.replace(name, id("main"), id("a"));
    await client.shows(name, /display-mismatch/, /target: sym:java:a → sym:java:b/);
    await client.close(graph);
    rmSync(client.folder.path(graph));
    await client.idle();
    await client.shows(name);
  });

  it("holds nothing up while it is read, and is kept while the sample is broken", async () => {
    const large = richGraph("main>b");
    large.edges = Array(400_000).fill(large.edges[0]);
    const client = await Client.start({ [name]: sampleOf([claimed("b", { confidence: 2 })]), [graph]: json(large) });
    void client.open(name);
    const completion = client.ask("completion", name, id("b"));
    assert.match((await client.ask("hover", name, id("b"))).contents.value, /still being read/);
    const cancellation = new CancellationTokenSource();
    const start = { line: 0, character: 0 };
    const params = { textDocument: { uri: client.uri(name) }, range: { start, end: start } };
    const hints = client.connection.sendRequest("textDocument/inlayHint", params, cancellation.token);
    cancellation.cancel();
    await assert.rejects(hints, /Cancelled/);
    await client.shows(name, /confidence/, /reachable-in-graph/);
    assert.equal((await completion).items[0].label, "b()", "a symbol's completion waits for the graph");
    const early = client.received.find(({ params }) => params?.version === 1 && params.diagnostics);
    assert.equal(early.params.diagnostics.length, 1);
    await client.replace(name, '"Called by main"', '"Called by main",');
    await client.checked(name);
    assert.match((await client.ask("hover", name, id("b"))).contents.value, /is reached from/);
  });

  it("completes with the other fields, and offers to fill a target that has no diagnostic", async () => {
    const text = sampleOf([{ ...claimed("b", { latticeState: "U" }), purl: undefined }]);
    const client = await Client.start({ [name]: text, [graph]: json(richGraph("main>b")) });
    await client.open(name);
    await client.shows(name);
    const [{ edit }] = await client.ask("codeAction", name, '"U"');
    assert.equal(JSON.parse(client.edited(edit, name)).targets[0].expected.latticeState, "SR");
    const { items } = await client.ask("completion", name, text.indexOf(id("b")) + id("b").length);
    assert.match(items.find(({ label }) => label === "b()").additionalTextEdits[0].newText, /"purl": "pkg:maven/);
  });

  it("lists the bulk actions first for a selection, without rows that read alike", async () => {
    const names = Array.from({ length: 16 }, (_, index) => `f${index}`);
    const client = await Client.start({
      [name]: sampleOf(names.map((each) => claimed(`main>old>${each}`))),
      [graph]: json(
        richGraph(
          `old f0 f1 ${names
            .slice(2)
            .map((each) => `main>${each}`)
            .join(" ")}`,
        ),
      ),
    });
    await client.open(name);
    await client.idle();
    const range = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };
    const actions = await client.ask("codeAction", name, 0, { range });
    assert.deepEqual(
      actions.map(({ title, diagnostics }) => [title, diagnostics.length]),
      [
        ["Update 14 paths from the call graph, and keep every verdict", 1],
        ["Fill 16 targets from the call graph, and turn 2 verdicts", 1],
      ],
    );
  });

  it("answers completion in text that nests too deeply for the JSON service, with nothing", async () => {
    const text = `{ "schema": "ground-truth-v1", "targets": [{ "x": ${"[".repeat(50_000)}"here"`;
    const client = await Client.start({ [name]: text });
    await client.open(name);
    assert.deepEqual((await client.ask("completion", name, "here")).items, []);
  });

  it("offers the template for an empty file, which is an error only once it is closed", async () => {
    const client = await Client.start({ "go/my_tool/ground-truth.json": "" });
    const empty = "go/my_tool/ground-truth.json";
    assert.equal((await client.shows(empty, /empty-sample/))[0].severity, 1);
    await client.open(empty);
    assert.equal((await client.checked(empty))[0].severity, 3);
    const [{ edit }] = await client.ask("codeAction", empty);
    assert.equal(JSON.parse(client.edited(edit, empty)).sampleId, "sample:go:my-tool:001");
  });
});
