import assert from "node:assert/strict";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { eventually } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import {
  baseline,
  baselineFile,
  database,
  entry,
  finding,
  json,
  machine,
  report,
  reportFile,
  sample,
} from "../../support/samples";

const many = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

describe("the server and large files", () => {
  afterEach(stopServers);
  let huge: string;
  before(() => (huge = JSON.stringify({ "m.mch": machine(many(60_000, (index) => entry(`x = ${index}`))) })));

  it("answers for a small file while a huge one is being checked", async () => {
    const client = await Client.start();
    await client.open("small.json", json(sample()));
    await client.checked("small.json");
    void client.open("huge.json", huge);
    assert.ok(await client.ask("hover", "small.json", '"SR"'));
    assert.equal(client.published.has(client.uri("huge.json")), false);
    assert.deepEqual(await client.checked("huge.json"), []);
  });

  it("reports a stray quote, and recovers from it", async () => {
    const client = await Client.start();
    await client.open("huge.json", huge);
    await client.replace("huge.json", "x = 30000", 'x "= 30000');
    await client.shows("huge.json", /syntax-error/);
    await client.replace("huge.json", 'x "= 30000', "x = 7");
    await client.shows("huge.json", /predicate-hash-mismatch/, /duplicate-predicate/);
  });

  it("gives one diagnostic for 99,999 faults of one cause, as the command line does", async () => {
    const entries = many(100_000, (index) => entry(`${index}`, { A: [index === 99_999 ? "WRONG" : "SOLVABLE", 1] }));
    const client = await Client.start({ "db.json": JSON.stringify({ "m.mch": machine(entries) }) });
    await eventually(() => assert.equal(client.diagnostics("db.json").length, 2));
    const shown = client.diagnostics("db.json");
    assert.equal(shown[0].code, "schema-violation");
    assert.match(shown[1].message as string, /99,999 such places/);
    assert.deepEqual(client.folder.codes(), ["legacy-answer", "schema-violation"]);
  });

  it("gives the most important of 600 causes and a count, and the command line all of them", async () => {
    const entries = many(600, (index) => entry(`${index}`, { [index]: ["VALID", 1] }));
    const twice = database(...entries).replace(/"results":\{("\d+"):/g, '"results":{$1:0,$1:');
    const client = await Client.start({ "db.json": twice });
    await eventually(() => assert.equal(client.diagnostics("db.json").length, 500));
    assert.match(client.diagnostics("db.json")[499].message as string, /^101 more/);
    assert.equal(client.folder.codes().length, 600);
  });

  it("draws one active finding among 2,000 suppressed ones", async () => {
    const findings = many(2001, (index) =>
      finding("./SKILL.md", { match_value: `v${index};`, line_number: index + 1, recommended_action: "log" }),
    );
    const client = await Client.start({
      "SKILL.md": findings.map(({ match_value }) => match_value).join("\n"),
      [reportFile]: report(findings),
      [baselineFile]: baseline(...findings.slice(0, -1)),
    });
    await client.open("SKILL.md");
    await eventually(() => assert.equal(client.diagnostics("SKILL.md").length, 500));
    assert.equal(client.diagnostics("SKILL.md")[0].range.start.line, 2000);
  });

  it("makes a bulk edit only when it is chosen", async () => {
    const builtIn = "SKILL_REMOTE_EXEC_CURL_BASH";
    const stale = many(60, (index) => finding("./SKILL.md", { rule_id: builtIn, match_value: `${index}` }));
    const client = await Client.start({
      [reportFile]: report([finding("./SKILL.md", { rule_id: "RULE_B" })]),
      [baselineFile]: baseline(...stale),
    });
    await client.open(baselineFile);
    const offers = await client.ask("codeAction", baselineFile, client.text(baselineFile).search(/[0-9a-f]{64}/));
    const [one, all] = offers.filter(({ title }) => title.startsWith("Remove"));
    assert.deepEqual([Boolean(one.edit), all.edit], [true, undefined]);
    await client.connection.sendRequest("workspace/executeCommand", all.command);
    const { edit } = client.received.findLast(({ method }) => method === "workspace/applyEdit").params;
    assert.equal(client.edited(edit, baselineFile), baseline());
  });

  it("reports progress from disk, and can be cancelled", async () => {
    const client = await Client.start({ "huge.json": huge, "small.json": database(entry("x")) });
    const cancellation = new CancellationTokenSource();
    client.connection.onUnhandledProgress(({ value }) => value.kind === "report" && cancellation.cancel());
    await assert.rejects(
      client.connection.sendRequest(
        "plumbline/checkFromDisk",
        { uri: client.uri("huge.json"), workDoneToken: "t" },
        cancellation.token,
      ),
      /Cancelled/,
    );
    assert.equal(
      (await client.connection.sendRequest("plumbline/statistics", { uris: [client.uri("")] }))["predicates"],
      60_001,
    );
  });
});
