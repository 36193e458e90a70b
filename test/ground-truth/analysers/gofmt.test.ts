import assert from "node:assert/strict";
import { sampleOf } from "../../support/call-graphs";
import { Folder } from "../../support/folder";
import { asRichGraph, goCalls, goSymbol, type Call } from "../../support/go-call-graph";
import { Client, stopServers } from "../../support/lsp-client";
import { needs } from "../../support/needs";
import { json } from "../../support/samples";

describe("the call graphs of gofmt", () => {
  afterEach(stopServers);

  function distancesIn(calls: Call[]) {
    const distances = new Map([
      ["cmd/gofmt.main", 1],
      ["cmd/gofmt.init", 1],
    ]);
    for (let depth = 1, size = 0; size < distances.size; depth++) {
      size = distances.size;
      for (const [from, to] of calls)
        if (distances.get(from) === depth && !distances.has(to)) distances.set(to, depth + 1);
    }
    return distances;
  }

  it("fill a sample from one algorithm, and score another", async function () {
    needs(this, "go", "callgraph");
    this.timeout(300_000);
    const [typed, direct] = ["rta", "static"].map((algorithm) => goCalls("callgraph", algorithm, "cmd/gofmt"));
    const names = [...new Set([...typed, ...direct].flat())].sort();
    const chosen = names.filter((_, index) => index % Math.floor(names.length / 200) === 0);
    const name = "go/gofmt/ground-truth.json";
    const folder = new Folder({
      [name]: sampleOf(
        chosen.map((each) => ({ symbolId: goSymbol(each) })),
        { entryPoints: [] },
      ),
      "go/gofmt/richgraph-v1.json": json(asRichGraph("cmd/gofmt", typed, names)),
      "static/go/gofmt/richgraph-v1.json": json(asRichGraph("cmd/gofmt", direct, names)),
    });
    const client = await Client.start(folder);
    await client.open(name);
    await client.ask("inlayHint", name);
    const range = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };
    const action = (await client.ask("codeAction", name, 0, { range })).find(({ title }) => title.startsWith("Fill"));
    await client.connection.sendRequest("workspace/executeCommand", action.command);
    const { edit } = client.received.findLast(({ method }) => method === "workspace/applyEdit").params;
    folder.write(name, client.edited(edit, name));

    const [truth, found] = [typed, direct].map(distancesIn);
    assert.deepEqual(
      JSON.parse(folder.read(name)).targets.map(({ expected }) => expected.pathLength),
      chosen.map((each) => truth.get(each)),
    );
    assert.deepEqual(folder.codes(), []);
    const total = (isTrue: boolean, isFound: boolean) =>
      chosen.filter((each) => truth.has(each) === isTrue && found.has(each) === isFound).length;
    const expected = [total(true, true), total(false, true), total(true, false), total(false, false), 0];
    assert.ok(expected[0] > 10 && expected[2] > 10 && expected[3] > 10, String(expected));
    assert.deepEqual(Object.values(folder.json("score", "--graphs", "static").languages.java).slice(0, 5), expected);
  });
});
