import assert from "node:assert/strict";
import fc from "fast-check";
import { Client, stopServers } from "../../support/lsp-client";
import { commitAll, git } from "../../support/review";
import { Folder } from "../../support/folder";
import { baseline, baselineFile, finding, report, reportFile, skillText } from "../../support/samples";
import { waivers, waiversFile } from "../../support/samples";

const skill = "skills/a/SKILL.md";
const found = finding(`./${skill}`);
const other = finding(`./${skill}`, { rule_id: "RULE_B", match_value: "Deploy", line_number: 1 });
const waiver = { rule_id: "RULE_A", artifact_path: `./${skill}` };
const capabilities = {
  workspace: {
    applyEdit: true,
    codeLens: { refreshSupport: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
  },
};
const redraws = ["plumbline/overview", "plumbline/rowsChanged", "workspace/codeLens/refresh"];

// eslint-disable-next-line @typescript-eslint/no-explicit-any
const ask = (client: Client, method: string, params = {}): Promise<any> =>
  client.connection.sendRequest(`plumbline/${method}`, params);
const latest = (client: Client, name: string) =>
  client.received.findLast(({ method }) => method === `plumbline/${name}`)?.params;
const overview = (client: Client) => latest(client, "overview").flat()[0];
const address = (client: Client, group: string, by = "rule", keys = []) => ({ root: client.uri(""), group, by, keys });

async function start(findings: object[], more = {}) {
  const client = await Client.start({ [skill]: skillText, [reportFile]: report(findings), ...more }, { capabilities });
  await client.idle();
  return client;
}

async function rescan(client: Client, findings: object[], more = {}) {
  client.folder.write(reportFile, report(findings, more));
  await client.idle();
}

/** What the server sends, of all that makes the client redraw. */
async function redrawsAfter(client: Client, change: () => Promise<unknown>) {
  await client.idle();
  const before = client.received.length;
  await change();
  await client.idle();
  const methods = client.received.slice(before).map(({ method }) => method);
  return redraws.filter((method) => methods.includes(method));
}

describe("the views through the protocol", () => {
  afterEach(stopServers);

  for (const into of ["waivers", "baseline"]) {
    it(`adds to the ${into} only the findings that a row stood for when it was chosen`, async () => {
      const client = await start([found], { [baselineFile]: baseline(), [waiversFile]: waivers() });
      const [rule] = (await ask(client, "treeRows", address(client, "failing"))).items;
      const chosen = [
        { ...address(client, "failing"), count: 1, digest: overview(client).digests.failing },
        { ...address(client, "failing", "rule", [rule.key]), count: rule.count, digest: rule.digest },
      ];
      const triage = async (row) => (await ask(client, "triage", { rows: [row], into, reason: "Read" })).message;
      const replacement = { ...found, match_value: "Deploy" };
      for (const findings of [[replacement], [found, replacement], []]) {
        await rescan(client, findings);
        for (const row of chosen) assert.match(await triage(row), /have changed since you chose them/);
      }
      assert.ok(!client.received.some(({ method }) => method === "workspace/applyEdit"));
      await rescan(client, [{ ...found, line_number: 4 }], { timestamp: "2030-01-01T00:00:00Z" });
      assert.match(await triage(chosen[0]), /^(Waived|Baselined) 1 finding/);
    });
  }

  it("sends nothing to redraw for keys in a comment, and only what has changed for others", async () => {
    const client = await start([found, other], { [waiversFile]: `# Note\n${waivers(waiver)}` });
    await client.open(waiversFile);
    const showRows = async () => {
      for (const group of ["failing", "waived"])
        await ask(client, "treeRows", address(client, group, "skill", ["skills/a"]));
    };
    await showRows();
    const typeComment = async () => {
      for (const key of "0123456789") {
        await client.replace(waiversFile, "Note", `Note${key}`);
        await client.idle();
      }
    };
    assert.deepEqual(await redrawsAfter(client, typeComment), []);
    const edit = (old: string, text: string) => redrawsAfter(client, () => client.replace(waiversFile, old, text));
    assert.deepEqual(await edit("Reviewed", "Read"), ["plumbline/rowsChanged"]);
    await showRows();
    assert.deepEqual(await edit("RULE_A", "RULE_C"), redraws);
  });

  it("says that rows have changed exactly when they have, whatever is typed", async () => {
    const client = await start([found, other], { [waiversFile]: waivers(waiver) });
    for (const name of [skill, waiversFile]) await client.open(name);
    const levels = ["failing", "waived"].flatMap((group) =>
      [[], ["RULE_A"], ["RULE_B"]].map((keys) => address(client, group, "rule", keys)),
    );
    const rows = () => Promise.all(levels.map((level) => ask(client, "treeRows", level)));
    const texts = fc.constantFrom(
      ...["", "\n", "More\n\n"].map((start) => [skill, start + skillText]),
      ...["RULE_A", "RULE_B"].flatMap((rule_id) =>
        ["Ours", "Theirs"].map((reason) => [waiversFile, waivers({ ...waiver, rule_id, reason })]),
      ),
    );
    for (const [name, text] of fc.sample(texts, { numRuns: 25, seed: 1 })) {
      const before = JSON.stringify(await rows());
      const sent = await redrawsAfter(client, () => client.splice(name, 0, client.text(name).length, text));
      assert.equal(sent.includes("plumbline/rowsChanged"), JSON.stringify(await rows()) !== before, text);
    }
  });

  it("gives a rule's row only words that hold for all of its findings", async () => {
    const prose = { ...found, match_value: "Deploy", reason: `${found.reason} (downgraded: prose-only match)` };
    const client = await start([]);
    for (const [findings, words] of [
      [[prose, found], found.reason],
      [[prose], prose.reason],
      [[found, { ...prose, reason: "Something else" }], ""],
    ] as const) {
      await rescan(client, [...findings]);
      assert.equal((await ask(client, "treeRows", address(client, "failing"))).items[0].found, words);
    }
  });

  it("names the rule in the label of a line that also has a failing finding", async () => {
    const client = await start([found, other], { [waiversFile]: waivers(waiver) });
    await client.open(skill);
    await client.idle();
    assert.deepEqual(latest(client, "documentInfo").labels, [{ line: 2, text: "waived: Reviewed" }]);
    await rescan(client, [found, { ...found, rule_id: "RULE_B" }]);
    assert.deepEqual(latest(client, "documentInfo").labels, [{ line: 2, text: "RULE_A waived: Reviewed" }]);
  });

  it("counts the entries to repair after git has moved their skill, and the files that are no agent files", async () => {
    const entries = { [waiversFile]: waivers(waiver), [baselineFile]: baseline(other) };
    const folder = new Folder({ [skill]: skillText, [reportFile]: report([found, other]), ...entries });
    commitAll(folder.root);
    const client = await Client.start(folder, { capabilities });
    await client.idle();
    assert.equal(overview(client).repairable, 0);
    const { otherFiles } = overview(client);
    git(folder.root, "mv", "skills/a", "skills/b");
    folder.write("src/main.c", "");
    await rescan(
      client,
      [found, other].map((each) => ({ ...each, artifact_path: "./skills/b/SKILL.md" })),
    );
    assert.equal(overview(client).repairable, 2);
    assert.equal(overview(client).otherFiles, otherFiles + 1);
  });
});
