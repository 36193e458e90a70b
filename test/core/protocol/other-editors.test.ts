import assert from "node:assert/strict";
import { Folder } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import {
  baselineFile,
  finding,
  json,
  report,
  reportFile,
  sample,
  sampleTarget,
  skillText,
  waiversFile,
} from "../../support/samples";

describe("a client that is not ours", () => {
  afterEach(stopServers);

  it("is asked for a waiver's reason, and gets the new file", async () => {
    const client = await Client.start(
      { "a/SKILL.md": skillText, [reportFile]: report([finding("./a/SKILL.md")]) },
      { companion: false },
    );
    await client.open("a/SKILL.md");
    await client.shows("a/SKILL.md", /RULE_A/);
    const [{ command }] = await client.ask("codeAction", "a/SKILL.md", "curl");
    await client.connection.sendRequest("workspace/executeCommand", command);
    const { edit } = client.received.find(({ method }) => method === "workspace/applyEdit").params;
    assert.match(
      client.edited(edit, waiversFile),
      /^schema_version: .*\nwaivers:\n {2}- rule_id: RULE_A\n {4}artifact_path: .\/a\/SKILL.md\n {4}reason: False positive\n {4}expires_at: .*Z\n$/,
    );
  });

  it("gets plain text where it takes no snippets, and may leave a byte-order mark in", async () => {
    const client = await Client.start(
      {},
      { capabilities: { textDocument: { completion: { completionItem: { snippetSupport: false } } } } },
    );
    await client.open("a.json", `\ufeff${json(sample()).replace('"entryPoints": [', '"entryPoints": [ ,')}`);
    const { items } = await client.ask("completion", "a.json", client.text("a.json").indexOf("[ ,") + 1);
    assert.deepEqual(JSON.parse(items.find(({ label }) => label === "Entry point").textEdit.newText), {
      symbolId: "sym:java:Main.main",
      phase: "runtime",
      source: "main",
    });
    await client.replace("a.json", "[ ,", "[");
    assert.deepEqual(await client.checked("a.json"), []);
  });
});

describe("a client that declares nothing", () => {
  afterEach(stopServers);
  const files = {
    "a.json": json(sample({ targets: [sampleTarget("lookup", { pathLength: 7 })] })),
    "a/SKILL.md": skillText,
    [reportFile]: report([finding("./a/SKILL.md")]),
  };

  it("gets plain hovers and diagnostics, flat symbols and simple edits, and is asked nothing", async () => {
    const client = await Client.start(files, { capabilities: {}, companion: false });
    for (const name of ["a.json", "a/SKILL.md"]) await client.open(name);
    const { contents } = await client.ask("hover", "a/SKILL.md", "curl");
    assert.deepEqual([contents.kind, contents.value.split(" ")[0]], ["plaintext", "RULE_A"]);
    assert.equal((await client.checked("a.json"))[0].relatedInformation, undefined);
    assert.ok((await client.ask("documentSymbol", "a.json")).every(({ location, children }) => location && !children));
    assert.deepEqual(Object.keys(await client.ask("rename", "a.json", "sym:java:main", { newName: "sym:java:go" })), [
      "changes",
    ]);
    assert.deepEqual(await client.ask("codeAction", "a.json", client.text("a.json").indexOf(": 7") + 2), []);
    assert.deepEqual([...new Set(client.received.map(({ method }) => method))], ["textDocument/publishDiagnostics"]);
  });

  it("but that it applies edits gets fixes as commands, and a new file written for it", async () => {
    const client = await Client.start(files, { capabilities: { workspace: { applyEdit: true } }, companion: false });
    for (const name of ["a.json", "a/SKILL.md"]) await client.open(name);
    const [fix] = await client.ask("codeAction", "a.json", client.text("a.json").indexOf(": 7") + 2);
    const [, pin] = await client.ask("codeAction", "a/SKILL.md", "curl");
    for (const command of [fix, pin]) await client.connection.sendRequest("workspace/executeCommand", command);
    const { edit } = client.received.find(({ method }) => method === "workspace/applyEdit").params;
    assert.equal(edit.changes[client.uri("a.json")][0].newText, "2");
    assert.equal(JSON.parse(client.folder.read(baselineFile)).entries[0].rule_id, "RULE_A");
    await client.shows("a/SKILL.md", /^Baselined/);
  });

  it("gets the lifecycle's error codes for requests out of turn", async () => {
    const { connection } = new Client(new Folder());
    const params = { processId: null, rootUri: null, capabilities: {}, query: "" };
    const codes = [];
    for (const method of ["workspace/symbol", "initialize", "initialize", "no/such", "shutdown", "workspace/symbol"])
      codes.push(
        await connection.sendRequest(method, params).then(
          () => 0,
          ({ code }) => code,
        ),
      );
    assert.deepEqual(codes, [-32002, 0, -32600, -32601, 0, -32600]);
  });
});
