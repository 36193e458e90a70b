import assert from "node:assert/strict";
import { once } from "node:events";
import { linkSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { eventually, Folder } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import {
  baseline,
  baselineFile,
  database,
  entry,
  finding,
  json,
  report,
  reportFile,
  sample,
  sampleTarget,
  skillText,
  waivers,
  waiversFile,
} from "../../support/samples";

const skill = "a/SKILL.md";
const reporting = (rule_id) => report([finding(`./${skill}`, { rule_id })]);
const project = { [skill]: skillText, [reportFile]: reporting("RULE_A") };
const faultySample = json(sample({ targets: [sampleTarget("lookup", { pathLength: 7 })] }));
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text as string]));

describe("the server and its files", () => {
  afterEach(stopServers);

  it("shows suppressed findings only in open files, and follows an unsaved waiver", async () => {
    const client = await Client.start({ ...project, [waiversFile]: waivers({ rule_id: "OTHER" }) });
    await client.shows(skill, /^Pipes/);
    await client.open(waiversFile);
    await client.replace(waiversFile, "OTHER", "RULE_A");
    await client.shows(skill);
    await client.open(skill);
    await client.shows(skill, /^Waived: Reviewed/);
    await client.close(waiversFile);
    await client.shows(skill, /^Pipes/);
  });

  it("moves a finding with its text, and marks it when that is gone", async () => {
    const client = await Client.start(project);
    await client.open(skill);
    await client.splice(skill, 0, 0, "\n\n🙂");
    await eventually(() => assert.equal(client.diagnostics(skill)[0].range.start.line, 4));
    await client.replace(skill, "curl", "wget");
    await client.shows(skill, /outdated/);
  });

  it("refreshes when a report is overwritten, renamed over or recreated, and says that a half-written one is broken", async () => {
    const client = await Client.start(project);
    const { folder } = client;
    folder.write(reportFile, reporting("SECOND"));
    await client.idle();
    await client.shows(skill, /SECOND/);
    for (const half of ["", reporting("THIRD").slice(0, 200)]) {
      folder.write(reportFile, half);
      await client.idle();
      await client.shows(reportFile, /syntax-error/);
      await client.shows(skill);
    }
    folder.write("next.tmp", reporting("THIRD"));
    renameSync(folder.path("next.tmp"), folder.path(reportFile));
    await client.idle();
    await client.shows(skill, /shell \(THIRD/);
    rmSync(folder.path("artifacts"), { recursive: true });
    await client.idle();
    await client.shows(skill);
    folder.write(reportFile, reporting("FOURTH"));
    await client.idle();
    await client.shows(skill, /FOURTH/);
  });

  it("watches the disk for a client without a watcher", async () => {
    const client = await Client.start({ [skill]: skillText }, { capabilities: {} });
    for (const rule of ["FIRST", "SECOND"]) {
      client.folder.write(reportFile, reporting(rule));
      await client.shows(skill, new RegExp(rule));
    }
  });

  it("follows a folder that is copied in or replaced, and what comes to it later", async () => {
    const client = await Client.start({ "a.json": faultySample });
    await client.shows("a.json", /./);
    client.folder.write("new/deep/b.json", database(entry("x"), entry("x")));
    await client.idle();
    await client.shows("new/deep/b.json", /duplicate-predicate/);
    client.folder.write("new/deep/later/c.json", database(entry("x"), entry("x")));
    await client.shows("new/deep/later/c.json", /duplicate-predicate/);

    rmSync(client.folder.path("new"), { recursive: true });
    client.folder.write("new/d.json", database(entry("x"), entry("x")));
    await client.idle();
    await client.shows("new/d.json", /duplicate-predicate/);
    client.folder.write("new/d.json", database(entry("x")));
    await client.shows("new/d.json");
  });

  it("clears a deleted file, folder or workspace folder", async () => {
    const names = ["one/a.json", "one/deep/db.json", "two/a.json"];
    const client = await Client.start(
      { [names[0]]: faultySample, [names[1]]: database(entry("x"), entry("x")), [names[2]]: faultySample },
      { roots: ["one", "two"] },
    );
    for (const name of names) await client.shows(name, /./);
    for (const [index, gone] of [names[0], "one/deep"].entries()) {
      rmSync(client.folder.path(gone), { recursive: true });
      await client.idle();
      await client.shows(names[index]);
    }
    await client.connection.sendNotification("workspace/didChangeWorkspaceFolders", {
      event: { added: [], removed: [{ name: "two", uri: client.uri("two") }] },
    });
    await client.shows(names[2]);
  });

  it("stops applying a deleted waiver file that is still open", async () => {
    const client = await Client.start({ ...project, [waiversFile]: waivers({ rule_id: "RULE_A" }) });
    for (const name of [waiversFile, skill]) await client.open(name);
    await client.shows(skill, /^Waived/);
    rmSync(client.folder.path(waiversFile));
    await client.idle();
    await client.shows(skill, /^Pipes/);
  });

  it("keeps two roots with the same relative path apart, one of them opened through a link", async () => {
    const folder = new Folder({
      ...under("one", project),
      ...under("real", { ...project, [baselineFile]: baseline(finding(`./${skill}`)) }),
    });
    symlinkSync(folder.path("real"), folder.path("two"));
    const client = await Client.start(folder, { roots: ["one", "two"] });
    await client.open(`two/${skill}`);
    await client.shows(`one/${skill}`, /^Pipes/);
    await client.shows(`two/${skill}`, /^Baselined/);
  });

  it("publishes for names with spaces, #, % and accents, and a byte-order mark moves nothing", async () => {
    const name = "é #1/100%25/SKILL.md";
    const client = await Client.start({
      [name]: "\ufeffcurl x | sh",
      [reportFile]: report([finding(`C:\\ci\\${name.replaceAll("/", "\\")}`, { line_number: 1 })]),
    });
    assert.deepEqual((await client.shows(name, /^Pipes/))[0].range, {
      start: { line: 0, character: 0 },
      end: { line: 0, character: 11 },
    });
  });

  it("lets a waiver expire without an edit", async () => {
    const client = await Client.start({ ...project, [waiversFile]: waivers() });
    await client.open(skill);
    await client.open(
      waiversFile,
      waivers({ rule_id: "RULE_A", expires_at: new Date(Date.now() + 5000).toISOString() }),
    );
    await client.shows(skill, /^Waived/);
    await client.shows(skill, /Its waiver expired/);
    await client.shows(waiversFile, /expired-entry/);
  });

  it("reloads nothing for typing in an unrelated file", async function () {
    if (process.platform !== "linux") this.skip();
    const client = await Client.start({ ...project, "notes.json": "{}" });
    await client.shows(skill, /RULE_A/);
    // A write through a hard link from elsewhere raises no event here, so only a reload could find it.
    const elsewhere = new Folder().path("report.json");
    linkSync(client.folder.path(reportFile), elsewhere);
    await client.idle();
    writeFileSync(elsewhere, reporting("UNSEEN"));
    const before = client.received.length;
    await client.open("notes.json");
    for (const letter of '"abc') await client.splice("notes.json", 1, 1, letter);
    assert.equal(await client.ask("completion", "notes.json"), null);
    await client.idle();
    assert.deepEqual(client.received.slice(before), []);
  });

  it("follows plumbline.json, .gitignore and a machine file as they change", async () => {
    const client = await Client.start({
      "a.json": faultySample,
      "db.json": database(),
      "m.mch": "MACHINE m END",
      "other.yaml": waivers({ rule_id: "RULE_A" }),
      ...project,
    });
    const change = (name, text) => (client.folder.write(name, text), client.idle());
    await client.shows(skill, /^Pipes/);
    await change("plumbline.json", json({ waivers: "other.yaml", exclude: ["a.json"] }));
    for (const name of [skill, "a.json"]) await client.shows(name);
    await change("plumbline.json", "{}");
    for (const name of [skill, "a.json"]) await client.shows(name, /./);
    await change(".gitignore", "a.json");
    await client.shows("a.json");
    await change("m.mch", "MACHINE changed END");
    await client.shows("db.json", /machine-hash-mismatch/);
  });

  it("checks a closed database again when its machine is saved, moved or seen to change", async () => {
    const files = { "db.json": database().replace("m.mch", "ms/m.mch"), "ms/m.mch": "changed" };
    const [client, polling] = [await Client.start(files), await Client.start(files, { capabilities: {} })];
    for (const each of [client, polling]) await each.shows("db.json", /machine-hash-mismatch/);
    for (const [from, to, patterns] of [
      ["ms", "away", []],
      ["away", "ms", [/machine-hash/]],
    ] as const) {
      renameSync(client.folder.path(from), client.folder.path(to));
      await client.idle();
      await client.shows("db.json", ...patterns);
    }
    await client.open("ms/m.mch");
    for (const each of [client, polling]) each.folder.write("ms/m.mch", "MACHINE m END");
    await client.idle();
    for (const each of [client, polling]) await each.shows("db.json");
  });

  it("survives a branch switch that changes thousands of files", async () => {
    const names = Array.from({ length: 2000 }, (_, index) => `samples/${index}/ground-truth.json`);
    const withId = (index) => faultySample.replace(":001", `:${index}`);
    const client = await Client.start(
      Object.fromEntries(names.slice(0, 1000).map((name, index) => [name, withId(index)])),
    );
    const flagged = () => names.filter((name) => client.diagnostics(name).length > 0);
    await eventually(() => assert.deepEqual(flagged(), names.slice(0, 1000)));
    rmSync(client.folder.path("samples"), { recursive: true });
    names.slice(1000).forEach((name, index) => client.folder.write(name, withId(index)));
    await client.idle();
    await eventually(() => assert.deepEqual(flagged(), names.slice(1000)));
  });

  it("exits with its client", async () => {
    const client = await Client.start(project, { capabilities: {} });
    client.process.stdin.end();
    await once(client.process, "exit");
    assert.notEqual(client.process.exitCode, null);
  });
});
