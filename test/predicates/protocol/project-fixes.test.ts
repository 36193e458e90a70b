import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { TextDocument } from "vscode-languageserver-textdocument";
import { confirmFixes, type FixPreview } from "../../../server/src/lsp/messages/predicates";
import { Folder } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import { database, entry } from "../../support/samples";

const migrated = (time: number | null) => database(entry("a", { A: ["TIMEOUT", time], B: ["TIMEOUT", time] }));
const sent = (client: Client, wanted: string) =>
  client.received.filter(({ method }) => method === wanted).map(({ params }) => params);

async function choose(client: Client, name: string, at: string, title: RegExp) {
  await client.open(name);
  const { command } = (await client.ask("codeAction", name, at)).find((action) => title.test(action.title));
  await client.connection.sendRequest("workspace/executeCommand", command);
  return sent(client, "workspace/applyEdit").at(-1);
}

describe("the safe fixes of a folder", () => {
  afterEach(stopServers);
  const files = {
    "a.json": migrated(null),
    "sub/b.json": migrated(null),
    "sub/edited.json": database({ ...entry("a"), predicate: "b" }),
  };

  const fixed = migrated(2.5e9);

  /** Answers the preview with what `decide` gives, and returns what it showed. */
  async function fixFolder(client: Client, folder: string, decide: () => unknown = () => true) {
    let shown: FixPreview;
    client.connection.onRequest(confirmFixes, async (preview: FixPreview) => ((shown = preview), await decide()));
    const command = { command: "plumbline.fixFolder", arguments: [{ uri: client.uri(folder) }] };
    await client.connection.sendRequest("workspace/executeCommand", command);
    await client.idle();
    return shown;
  }
  const lastMessage = (client: Client) => sent(client, "window/showMessageRequest").at(-1).message;
  const editedFiles = (client: Client) =>
    sent(client, "workspace/applyEdit").flatMap(({ edit }) =>
      edit.documentChanges.map(({ textDocument }) => textDocument.uri),
    );
  /** The test client takes the first choice of any message, which would be Undo. */
  const start = async (...args: Parameters<typeof Client.start>) => {
    const client = await Client.start(...args);
    client.connection.onRequest("window/showMessageRequest", (params) => {
      client.received.push({ method: "window/showMessageRequest", params });
      return params.message.startsWith("Apply ") ? params.actions[0] : null;
    });
    return client;
  };

  it("are written exactly as the preview shows them, within the folder, and said", async () => {
    const folder = new Folder({ ...files, "sub/c.pdump": "\ufeff#source:a\n\n" });
    const client = await start(folder);
    await client.open("sub/b.json");
    const { label, files: shown } = await fixFolder(client, "sub");
    assert.deepEqual(
      shown.map(({ name, dropsMark, changes }) => [
        name,
        dropsMark,
        changes.map(({ removed, inserted }) => `${removed}>${inserted}`),
      ]),
      [
        ["sub/b.json", false, ["null>2500000000", "null>2500000000"]],
        ["sub/c.pdump", true, ["\n>"]],
      ],
    );
    assert.deepEqual(
      ["a.json", "sub/b.json", "sub/c.pdump"].map((name) => readFileSync(folder.path(name), "utf8")),
      [migrated(null), fixed, "#source:a\n"],
    );
    assert.deepEqual(
      [label, lastMessage(client), editedFiles(client)],
      ["4 safe fixes in 2 files", "Applied 4 safe fixes in 2 files.", []],
    );
  });

  it("save no edit of the user's", async () => {
    const folder = new Folder(files);
    const client = await start(folder);
    await client.open("a.json", ` ${migrated(null)}`);
    await fixFolder(client, "");
    assert.deepEqual([folder.read("a.json"), folder.read("sub/b.json")], [migrated(null), fixed]);
    assert.deepEqual(editedFiles(client), [client.uri("a.json")]);
    assert.match(lastMessage(client), /in 2 files\. 1 open file is left unsaved/);
  });

  it("write nothing when declined, or when the fixes have changed since the preview", async () => {
    const folder = new Folder(files);
    const client = await start(folder);
    await fixFolder(client, "", () => false);
    await fixFolder(client, "", () => (folder.write("new.json", migrated(null)), true));
    assert.deepEqual([folder.read("a.json"), folder.read("new.json")], [migrated(null), migrated(null)]);
    assert.match(lastMessage(client), /changed meanwhile/);
  });

  it("are asked about in another editor, which edits its open files itself", async () => {
    const folder = new Folder(files);
    const client = await start(folder, { companion: false });
    const { edit } = await choose(client, "a.json", "null", /safe fixes to all of/);
    assert.equal(sent(client, "window/showMessageRequest")[0].message, "Apply 4 safe fixes in 2 files?");
    const [{ edits }] = edit.documentChanges;
    assert.equal(TextDocument.applyEdits(TextDocument.create("", "", 0, migrated(null)), edits), fixed);
    assert.deepEqual([folder.read("a.json"), folder.read("sub/b.json")], [migrated(null), fixed]);
  });

  it("leave alone a link that leads out of the workspace", async function () {
    if (process.platform === "win32") this.skip();
    const folder = new Folder({ "project/a.json": migrated(null), "outside.json": migrated(null) });
    symlinkSync("../outside.json", folder.path("project/link.json"));
    await fixFolder(await start(folder, { roots: ["project"] }), "project");
    assert.deepEqual([folder.read("project/a.json"), folder.read("outside.json")], [fixed, migrated(null)]);
  });
});
