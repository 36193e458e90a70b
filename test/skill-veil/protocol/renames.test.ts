import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { parse } from "yaml";
import { Client, stopServers } from "../../support/lsp-client";
import {
  baseline,
  baselineFile,
  finding,
  pin,
  report,
  reportFile,
  skillText,
  waivers,
  waiversFile,
} from "../../support/samples";

const pathOf = (name: string) => `./skills/${name}/SKILL.md`;
/** The n-th skill has a finding of its own, which is baselined, and a waiver of its own. */
const findingsAt = (names: string[]) =>
  names.map((name, index) => finding(pathOf(name), { rule_id: `PINNED_${index}` }));
const entriesAt = (...names: string[]) => ({
  [baselineFile]: baseline(...findingsAt(names)),
  [waiversFile]: waivers(...names.map((name, index) => ({ rule_id: `WAIVED_${index}`, artifact_path: pathOf(name) }))),
});
const editsOf = (client: Client) => client.received.filter(({ method }) => method === "workspace/applyEdit");

async function start(...names: string[]) {
  const skills = Object.fromEntries(names.map((name) => [pathOf(name), skillText]));
  const client = await Client.start({ ...skills, [reportFile]: report(findingsAt(names)), ...entriesAt(...names) });
  client.onEdit = (edit) => client.apply(edit);
  const filesOf = (from: string, to: string) => [
    { oldUri: client.uri(`skills/${from}`), newUri: client.uri(`skills/${to}`) },
  ];
  /** As an undo or a redo does it: without asking for edits. */
  const move = async (from: string, to: string) => {
    renameSync(client.folder.path(`skills/${from}`), client.folder.path(`skills/${to}`));
    await client.connection.sendNotification("workspace/didRenameFiles", { files: filesOf(from, to) });
  };
  const rename = async (from: string, to: string) => {
    const edit = await client.connection.sendRequest("workspace/willRenameFiles", { files: filesOf(from, to) });
    if (edit) await client.apply(edit as never);
    await move(from, to);
  };
  const hasEntriesAt = async (...expected: string[]) => {
    await client.idle();
    const entriesIn = (text: string) => new Set(parse(text).entries ?? parse(text).waivers);
    for (const [name, text] of Object.entries(entriesAt(...expected)))
      assert.deepEqual(entriesIn(client.text(name)), entriesIn(text));
  };
  return { client, move, rename, hasEntriesAt };
}

describe("the entries of a renamed skill", () => {
  afterEach(stopServers);

  it("follow two renames, two undos at once, and a redo", async () => {
    const { move, rename, hasEntriesAt } = await start("a");
    await rename("a", "b");
    await rename("b", "c");
    await hasEntriesAt("c");
    await move("c", "b");
    await move("b", "a");
    await hasEntriesAt("a");
    await move("a", "b");
    await hasEntriesAt("b");
  });

  it("follow an undo and a new rename at once", async () => {
    const { move, rename, hasEntriesAt } = await start("a");
    await rename("a", "b");
    await move("b", "a");
    await rename("a", "c");
    await hasEntriesAt("c");
  });

  it("are left alone after an undo that is redone at once, or whose edit the editor took back", async () => {
    const { client, move, rename, hasEntriesAt } = await start("a");
    await rename("a", "b");
    await move("b", "a");
    await move("a", "b");
    await hasEntriesAt("b");
    await move("b", "a");
    for (const [name, text] of Object.entries(entriesAt("a"))) client.folder.write(name, text);
    await hasEntriesAt("a");
    assert.deepEqual(editsOf(client), []);
  });

  for (const isTakenBack of [false, true]) {
    it(`stay with their own skill when two that traded a name are undone at once${isTakenBack ? ", edits and all" : ""}`, async () => {
      const { client, move, rename, hasEntriesAt } = await start("a", "next");
      await rename("a", "old");
      await rename("next", "a");
      await hasEntriesAt("old", "a");
      await move("a", "next");
      await move("old", "a");
      if (isTakenBack) for (const [name, text] of Object.entries(entriesAt("a", "next"))) await client.open(name, text);
      await hasEntriesAt("a", "next");
    });
  }
});

describe("an edit that the editor rejects", () => {
  afterEach(stopServers);

  const waive = (client: Client) =>
    client.connection.sendRequest("workspace/executeCommand", {
      command: "plumbline.waive",
      arguments: [{ uri: client.uri(pathOf("a")), fingerprint: pin(found).fingerprint, reason: "Ours", days: null }],
    });
  const found = finding(pathOf("a"));
  const open = async () => {
    const files = { [pathOf("a")]: skillText, [reportFile]: report([found]), [waiversFile]: waivers({ rule_id: "X" }) };
    const client = await Client.start(files);
    for (const name of [pathOf("a"), waiversFile]) await client.open(name);
    return client;
  };

  it("is planned again on the text as it is then", async () => {
    const client = await open();
    const typed = `# Typed meanwhile\n\n${client.text(waiversFile)}`;
    client.onEdit = async () => {
      client.onEdit = (edit) => client.apply(edit);
      await client.splice(waiversFile, 0, 0, "# Typed meanwhile\n\n");
      return false;
    };
    await waive(client);
    assert.ok(client.text(waiversFile).includes("# Typed meanwhile"));
    const rules = (text: string) => parse(text).waivers.map(({ rule_id, reason }) => `${rule_id} ${reason}`);
    assert.deepEqual(rules(client.text(waiversFile)).sort(), ["RULE_A Ours", ...rules(typed)]);
    assert.deepEqual(
      editsOf(client).map(({ params }) => params.edit.documentChanges[0].textDocument.version),
      [1, 2],
    );
  });

  it("is not provoked by planning on a text that the editor is about to reload", async () => {
    const client = await open();
    const pulled = waivers({ rule_id: "X" }, { rule_id: "PULLED" });
    client.onEdit = (edit) => client.apply(edit);
    client.folder.write(waiversFile, pulled);
    const waived = waive(client);
    // The editor takes a while to notice.
    await setTimeout(200);
    await client.splice(waiversFile, 0, client.text(waiversFile).length, pulled);
    await waived;
    const rules = parse(client.text(waiversFile)).waivers.map(({ rule_id }) => rule_id);
    assert.deepEqual(rules.sort(), ["PULLED", "RULE_A", "X"]);
  });

  it("is given up in the end, and the user is told", async () => {
    const client = await open();
    client.onEdit = () => false;
    await waive(client);
    assert.equal(editsOf(client).length, 4);
    assert.ok(client.received.some(({ params }) => params?.message === "The editor did not apply the change."));
  });
});
