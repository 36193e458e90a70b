// Drifted baselines, quick fixes beside a large baseline, the tree, and the commands that write entries.
import assert from "node:assert/strict";
import { renameSync, rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { stringify } from "yaml";
import { cli, Folder } from "../test/support/folder";
import { commitAll } from "../test/support/review";
import { baseline, baselineFile, pin, reportFile, waivers, waiversFile } from "../test/support/samples";
import { times, writeSuppressions } from "./inputs";
import { median, row, runNode, timed } from "./measure";
import { positionOf, Server } from "./servers";

const firstSkill = "skills/group0/skill0/SKILL.md";
const uriOf = (folder: Folder, name: string) => pathToFileURL(folder.path(name)).href;

/** With none of the findings suppressed. */
function scanned(size: number) {
  const folder = new Folder();
  writeSuppressions(folder, size);
  rmSync(folder.path(".skill-veil"), { recursive: true });
  return { folder, findings: JSON.parse(folder.read(reportFile)).flatMap(({ findings }) => findings) };
}

const respelled = (findings, from: string, to: string) =>
  findings.map((each) => ({ ...each, artifact_path: each.artifact_path.replace(from, to) }));

/** The median of several tries, once the server has gone quiet. */
async function inServer(folder: Folder, name: string, attempt: (server: Server, uri: string) => Promise<unknown>) {
  const [server, uri] = [new Server(), uriOf(folder, name)];
  const codeAction = { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } };
  await server.connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: uriOf(folder, ""),
    capabilities: {
      workspace: { applyEdit: true, didChangeWatchedFiles: { dynamicRegistration: true } },
      textDocument: { codeAction, publishDiagnostics: { relatedInformation: true } },
    },
  });
  await server.connection.sendNotification("initialized", {});
  server.open(uri, folder.read(name));
  await server.published(uri, ({ length }) => length > 0);
  const spans = [];
  for (let round = 0; round < 7; round++) {
    await setTimeout(400);
    spans.push(await timed(() => attempt(server, uri)));
  }
  server.stop();
  return median(spans);
}

function keyInDriftedBaseline(size: number, from: string, to: string) {
  const { folder, findings } = scanned(size);
  const text = baseline(...respelled(findings, from, to));
  folder.write(baselineFile, text);
  const position = positionOf(text, text.indexOf("Pipes", text.length / 2));
  return inServer(folder, baselineFile, async (server, uri) => {
    server.edit(uri, position, 0, "x");
    await server
      .diagnostics(uri)
      .then(async (found) => found.length > 0 || server.published(uri, ({ length }) => length > 0));
  });
}

function quickFixBesideYaml(size: number) {
  const { folder, findings } = scanned(size);
  folder.write(".skill-veil/baseline.yaml", stringify({ entries: findings.slice(1).map(pin) }));
  const start = { line: 0, character: 1 };
  return inServer(folder, firstSkill, async ({ connection }, uri) => {
    const params = { textDocument: { uri }, range: { start, end: start }, context: { diagnostics: [] } };
    const actions = await connection.sendRequest("textDocument/codeAction", params);
    assert.ok(actions.some(({ title }) => title.includes("to the baseline")));
  });
}

function openTree(size: number) {
  const folder = new Folder();
  writeSuppressions(folder, size);
  const groupings = ["file", "rule", "severity"];
  return inServer(folder, firstSkill, async ({ connection }) => {
    // Each grouping in turn, from its top down to a finding.
    const address = { root: uriOf(folder, ""), group: "baselined", by: groupings[0], keys: [] };
    groupings.push(groupings.shift());
    for (let first; first?.kind !== "finding"; address.keys.push(first.key))
      [first] = (await connection.sendRequest("plumbline/treeRows", address)).items;
  });
}

async function commands(size: number) {
  const { folder, findings } = scanned(size);
  const run = async (expected: string, ...args: string[]) =>
    (await runNode([cli, ...args], folder.root, expected)).time;
  const total = size.toLocaleString("en-US");
  folder.write(
    waiversFile,
    waivers(
      ...times(size / 10, (index) => ({
        rule_id: `RULE_${index % 200}`,
        expires_at: new Date(4e12 + index * 1000).toISOString(),
      })),
    ),
  );
  const ruleOnly = await run("waived", "findings");
  rmSync(folder.path(waiversFile));
  const waive = await run(`Waived ${total} findings`, "waive", "--severity", "high", "--reason", "Reviewed");
  rmSync(folder.path(waiversFile));
  folder.write(baselineFile, baseline(...respelled(findings, "skills", "old")));
  const repair = await run(`${total} entries repaired`, "repair");
  return { ruleOnly, waive, repair };
}

/** Every skill of a git repository moves, and the move is committed. */
async function repairInGit(skills: number) {
  const folder = new Folder({ ".gitignore": "artifacts/\n" });
  writeSuppressions(folder, 10 * skills);
  commitAll(folder.root);
  renameSync(folder.path("skills"), folder.path("plugins"));
  folder.write(reportFile, folder.read(reportFile).replaceAll("./skills/", "./plugins/"));
  commitAll(folder.root);
  const entries = `${(10 * skills).toLocaleString("en-US")} entries`;
  const repair = await runNode([cli, "repair"], folder.root, `${entries} repaired`);
  return { ...repair, diff: await runNode([cli, "diff", "--base=HEAD~"], folder.root, `${entries} only followed`) };
}

export async function triage() {
  const interactive: [string, number, (size: number) => Promise<number>][] = [
    ["A key in a baseline of 20,000 in another spelling", 20_000, (size) => keyInDriftedBaseline(size, "./", "")],
    [
      "A key in a baseline of 20,000 whose folder has moved",
      20_000,
      (size) => keyInDriftedBaseline(size, "skills", "old"),
    ],
    ["A quick fix request beside a YAML baseline of 20,000", 20_000, quickFixBesideYaml],
    ["Opening the tree of 100,000 findings down to one", 100_000, openTree],
  ];
  for (const [work, size, measure] of interactive)
    row(`${work}, against a tenth`, await measure(size), await measure(size / 10), "ms", { within: 12 });
  const [whole, tenth] = [await commands(20_000), await commands(2_000)];
  for (const [key, work] of Object.entries({
    ruleOnly: "`findings` with 2,000 waivers that name only a rule",
    waive: "`waive` on 20,000 findings",
    repair: "`repair` of 20,000 moved entries",
  }))
    row(`${work}, against a tenth`, whole[key], tenth[key], "ms", { within: 12 });
  const [many, few] = [await repairInGit(4000), await repairInGit(400)];
  row("`repair` of 4,000 skills that git has moved, against a tenth", many.time, few.time, "ms", { within: 12 });
  row("Its memory, against the limit", many.memory, 500, "MB", { within: 1 });
  row("`diff` of that move, against a tenth", many.diff.time, few.diff.time, "ms", { within: 12 });
  row("Its memory, against the limit", many.diff.memory, 500, "MB", { within: 1 });
}
