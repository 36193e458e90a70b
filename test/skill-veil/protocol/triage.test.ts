import assert from "node:assert/strict";
import { parse, stringify } from "yaml";
import { eventually } from "../../support/folder";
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

const [a, b] = ["skills/a/SKILL.md", "skills/b/SKILL.md"];
const found = finding(`./${a}`);
const files = { [a]: skillText, [reportFile]: report([found]) };
const editsOf = (client: Client) => client.received.filter(({ method }) => method === "workspace/applyEdit");

describe("triage through the protocol", () => {
  afterEach(stopServers);

  it("asks for a reason, and only then makes the edit of a baseline", async () => {
    const name = ".skill-veil/baseline.yaml";
    const entries = Array.from({ length: 200 }, (_, index) => pin({ ...found, rule_id: `OTHER_${index}` }));
    const client = await Client.start({ ...files, [name]: stringify({ entries }) }, { companion: false });
    await client.open(a);
    await client.shows(a, /RULE_A/);
    const { edit, command } = (await client.ask("codeAction", a, "curl")).find(({ title }) =>
      /to the baseline/.test(title),
    );
    assert.equal(edit, undefined);
    await client.connection.sendRequest("workspace/executeCommand", command);
    const written = parse(client.edited(editsOf(client)[0].params.edit, name)).entries;
    assert.deepEqual(
      written.filter(({ rule_id }) => rule_id === "RULE_A"),
      [{ ...pin(found), reason: "False positive" }],
    );
  });

  for (const isRescanned of [false, true]) {
    it(`takes the entries back after an undo that asked for no edits${isRescanned ? ", and a rescan" : ""}`, async () => {
      const entriesAt = (path: string) => ({
        [baselineFile]: baseline(finding(`./${path}`)),
        [waiversFile]: waivers(
          { rule_id: "RULE_B", artifact_path: `./${path}` },
          { artifact_path: path, context: "network" },
        ),
      });
      const scan = report([finding(`./${isRescanned ? b : a}`)]);
      const client = await Client.start({ [a]: skillText, [reportFile]: scan, ...entriesAt(b) });
      const undone = [{ oldUri: client.uri("skills/b"), newUri: client.uri("skills/a") }];
      await client.connection.sendNotification("workspace/didRenameFiles", { files: undone });
      const { edit } = await eventually(() => editsOf(client)[0].params);
      for (const [name, text] of Object.entries(entriesAt(a))) {
        const documentChanges = edit.documentChanges.filter(
          ({ textDocument }) => textDocument.uri === client.uri(name),
        );
        assert.equal(client.edited({ documentChanges }, name), text);
      }
    });
  }

  it("shows findings on a renamed file after a restart, and lists it as not scanned without word of the rename", async () => {
    const restarted = await Client.start({
      [b]: skillText,
      [reportFile]: report([found]),
      [baselineFile]: baseline(finding(`./${b}`)),
    });
    const unscanned = async () => {
      await restarted.idle();
      return restarted.received.findLast(({ method }) => method === "plumbline/overview").params.flat()[0].unscanned;
    };
    assert.deepEqual(await unscanned(), { items: [[b, restarted.uri(b)]], total: 1 });
    await restarted.connection.sendRequest("plumbline/restoreRenamings", {
      files: [{ oldUri: restarted.uri("skills/a"), newUri: restarted.uri("skills/b") }],
    });
    await restarted.open(b);
    await restarted.shows(b, /^Baselined/);
    assert.deepEqual(await unscanned(), { items: [], total: 0 });
  });
});
