import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { eventually } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import { database, entry, json } from "../../support/samples";

describe("the statistics view's server", () => {
  afterEach(stopServers);
  const text = database(entry("a"), entry("b & c"));
  const all = { title: "", criteria: [] };

  async function follow() {
    const client = await Client.start({ "data/db.json": text });
    let changes = 0;
    client.connection.onNotification("plumbline/statisticsChanged", () => void changes++);
    // eslint-disable-next-line @typescript-eslint/no-explicit-any
    const ask = (method: string, params: object) => client.connection.sendRequest<any>(`plumbline/${method}`, params);
    const view = () => ask("statistics", { uris: [client.uri("data")], list: all });
    return { client, ask, view, changes: () => changes };
  }

  it("says when an edit or a new file changes the figures, until it is told to stop", async () => {
    const { client, ask, view, changes } = await follow();
    assert.deepEqual((await view()).covers, ["data"]);
    await client.open("data/db.json");
    await client.replace("data/db.json", "VALID", "ERROR");
    await eventually(() => assert.equal(changes(), 1));
    assert.equal((await view()).virtualBest.solved, 1);
    client.folder.write("data/new.pdump", "#source:a\n1,2,3,4:x");
    await client.idle();
    await eventually(() => assert.equal(changes(), 2));
    assert.equal((await view()).predicates, 3);
    await view();
    await ask("stopStatistics", {});
    await client.replace("data/db.json", "ERROR", "VALID");
    await client.checked("data/db.json");
    await client.idle();
    assert.equal(changes(), 2);
  });

  it("finds a listed entry after formatting and an insertion, and none once it is gone", async () => {
    const { client, ask, view } = await follow();
    const { key } = (await view()).list.entries[1];
    const moved = json(JSON.parse(database(entry("new"), entry("a"), entry("b & c"))));
    await client.open("data/db.json", moved);
    const { location, text: shown } = await ask("entry", { key });
    assert.match(moved.split("\n")[location.range.start.line + 1], /"b & c"/);
    assert.match(shown, /^\/\/ data\/db.json, entry 3\n\/\/ VALID +1.5 ms +ProB.*\n\/\/ From m.mch.*\n\n {2}b\n& c\n$/);
    await client.replace("data/db.json", "b & c", "d");
    assert.equal(await ask("entry", { key }), null);
  });

  for (const isOpen of [false, true])
    it(`tells when the file of the latest entry breaks or goes: ${isOpen ? "open" : "closed"}`, async () => {
      const { client, ask, view } = await follow();
      const changes = () => client.received.filter(({ method }) => method === "plumbline/entryChanged").length;
      const { key } = (await view()).list.entries[1];
      if (isOpen) await client.open("data/db.json");
      await client.idle();
      await ask("entry", { key });
      if (isOpen) await client.replace("data/db.json", '"VALID",', '"VALID"');
      else client.folder.write("data/db.json", '{"m.mch":{"gathered-predicates":[');
      await client.idle();
      assert.deepEqual([changes(), await ask("entry", { key })], [1, "unknown"]);
      if (isOpen) await client.replace("data/db.json", '"VALID"', '"VALID",');
      else client.folder.write("data/db.json", text);
      await client.idle();
      assert.deepEqual([changes(), (await ask("entry", { key })).key], [2, key]);
      rmSync(client.folder.path("data"), { recursive: true });
      await client.idle();
      assert.deepEqual([changes(), await ask("entry", { key })], [3, null]);
      await client.open("data/db.json", text);
      assert.equal(await ask("entry", { key }), null);
    });
});
