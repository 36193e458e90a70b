import fc from "fast-check";
import assert from "node:assert/strict";
import { parseDocument } from "yaml";
import { Client, stopServers } from "../../support/lsp-client";
import { resolveSplice, splices } from "../../support/mutations";
import {
  baseline,
  baselineFile,
  database,
  entry,
  finding,
  json,
  machine,
  policy,
  policyFile,
  report,
  reportFile,
  sample,
  sampleTarget,
  skillText,
  waivers,
  waiversFile,
} from "../../support/samples";

const found = finding("./a/SKILL.md");
const entries = [entry("a", { A: ["valid", 12_345] }), { ...entry("b"), predicate: "é🙂" }];
const files = {
  "a/SKILL.md": skillText,
  "ground-truth.json": json(sample({ targets: [sampleTarget("lokup", { pathLength: 5, bucket: "Direct" })] })),
  "db.json": database(...entries),
  "indented.json": json({ "m.mch": machine(entries), "n.mch": machine([]) }),
  [waiversFile]: waivers(
    { rule_id: "RULE_A", artifact_path: "SKILL.md" },
    { rule_id: "X", expires_at: "2020-01-01" },
    { rule_id: "Y" },
  ),
  [policyFile]: policy({ rule_id: "RULE_A", action: "Log" }, { context: "secrets", action: "block" }).replaceAll(
    "\n",
    "\r\n",
  ),
  [baselineFile]: baseline(finding("a/SKILL.md"), { ...found, rule_id: "GONE" }),
  [reportFile]: report([found]),
  "plumbline.json": json({ exclude: ["x"], rules: { "unused-entry": "Error" } }),
};
const requests = [
  "hover",
  "completion",
  "definition",
  "references",
  "prepareRename",
  "documentSymbol",
  "documentLink",
  "codeLens",
  "inlayHint",
  "formatting",
];

function assertInside(text: string, value, uri: string) {
  if (typeof value !== "object" || value === null || (value.uri ?? uri) !== uri) return;
  if ("character" in value)
    assert.ok(value.character <= text.split(/\r\n|\r|\n/)[value.line]?.length && value.character >= 0, json(value));
  if ("start" in value)
    assert.ok((value.end.line - value.start.line || value.end.character - value.start.character) >= 0, json(value));
  for (const inner of Object.values(value)) assertInside(text, inner, uri);
}

function parses(name: string, text: string) {
  if (name.startsWith(".skill-veil"))
    return parseDocument(text, { uniqueKeys: false }).errors.every(({ message }) =>
      message.startsWith("Comments must"),
    );
  try {
    // NeuroB reads a raw tab in a string.
    return JSON.parse(text.replaceAll("\t", " ")) !== undefined;
  } catch {
    return false;
  }
}

async function withEdit(client: Client, action) {
  if (action.command?.command !== "plumbline.applyFix") return action;
  await client.connection.sendRequest("workspace/executeCommand", action.command);
  return { ...action, edit: client.received.findLast(({ method }) => method === "workspace/applyEdit").params.edit };
}

describe("truncated and mutated files", () => {
  afterEach(stopServers);

  for (const [name, original] of Object.entries(files)) {
    it(`${name}: no crash, no range outside the document, and every fix leaves a file that parses`, async () => {
      const client = await Client.start(files);
      let fixes = 0;
      const property = fc.asyncProperty(
        fc.array(splices("null", "&a ", "\t"), { maxLength: 2 }),
        fc.nat(1000),
        fc.nat(1000),
        async (damage, kept, place) => {
          const mutated = damage.reduce((text, splice) => resolveSplice(text, splice).result, original);
          const text =
            kept < 200 ? resolveSplice(mutated, { at: kept / 200, remove: Infinity, text: "" }).result : mutated;
          await client.open(name, text);
          const offset = resolveSplice(text, { at: place / 1000, remove: 0, text: "" }).start;
          const whole = {
            range: { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } },
            options: { tabSize: 2, insertSpaces: true },
          };
          for (const method of requests)
            assertInside(text, await client.ask(method, name, offset, whole), client.uri(name));
          const renamed = await client
            .ask("rename", name, offset, { newName: "sym:java:new" })
            .catch((error) => assert.equal(error.code, -32803));
          const actions = [
            ...(await client.ask("codeAction", name, 0, whole)),
            ...(await client.ask("codeAction", name, 0, { context: { diagnostics: [], only: ["source.fixAll"] } })),
          ];
          const resolved = [];
          for (const action of actions) resolved.push(await withEdit(client, action));
          for (const { edit, diagnostics } of [{ edit: renamed }, ...resolved].filter((each) => each.edit)) {
            for (const change of edit.documentChanges.filter(
              ({ edits, textDocument }) => edits && textDocument.uri !== client.uri("a/SKILL.md"),
            )) {
              const target = Object.keys(files).find((each) => client.uri(each) === change.textDocument.uri);
              const [before, after] = [client.text(target), client.edited({ documentChanges: [change] }, target)];
              assertInside(before, change, client.uri(target));
              // The fix of one syntax error can uncover the next.
              if (diagnostics?.[0]?.code === "syntax-error") assert.notEqual(after, before);
              else assert.ok(parses(target, after), after);
              fixes++;
            }
          }
          await client.connection.sendRequest("plumbline/callPaths", { uri: client.uri(name) });
          assertInside(text, client.diagnostics(name), client.uri(name));
          assert.ok(
            client.diagnostics(name).every(({ code }) => code !== "rule-failed"),
            json(client.diagnostics(name)),
          );
          assert.deepEqual(
            client.received
              .filter(({ method }) => method.startsWith("window/"))
              .filter(({ params }) => !/^This file cannot be formatted/.test(params.message)),
            [],
          );
          await client.close(name);
        },
      );
      await fc.assert(property, { seed: Number(process.env.SEED ?? 8), numRuns: Number(process.env.RUNS ?? 40) });
      assert.ok(fixes > 0 || name === reportFile);
    });
  }
});
