import assert from "node:assert/strict";
import { Client, stopServers } from "../support/lsp-client";
import { finding, json, report, reportFile, sample, skillText, waiversFile } from "../support/samples";

describe("a client that is not ours", () => {
  afterEach(stopServers);

  it("is asked for a waiver's reason, and gets the new file", async () => {
    const client = await Client.start({ "a/SKILL.md": skillText, [reportFile]: report([finding("./a/SKILL.md")]) });
    await client.open("a/SKILL.md");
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
    assert.deepEqual(
      (await client.connection.sendRequest<{ name: string }[]>("workspace/symbol", { query: "LOOKUP" })).map(
        ({ name }) => name,
      ),
      ["sym:java:lookup"],
    );
  });
});
