import assert from "node:assert/strict";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { eventually, Folder } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import { needs } from "../../support/needs";
import { commitAll } from "../../support/review";

const keptReport = ".skill-veil/scan/report.json";
const skill = "skills/a/SKILL.md";

/** Finds nothing in each SKILL.md that it is given. It fails on "fail", and hangs on "hang". */
const standIn = `#!/bin/sh
[ "$1" = --version ] && exec echo skill-veil 0.3.0
echo >> "$0.calls"
for folder; do :; done
grep -rq fail "$folder" && echo Broken >&2 && exit 2
grep -rq hang "$folder" && exec sleep 60
targets=$(find "$folder" -name SKILL.md | sed 's/.*/{"skill_name":"s","skill_path":"&","findings":[]}/' | paste -sd, -)
echo "[$targets]" > "$5"
`;

/** Each stand-in has bytes of its own, so that no test is served from the cache of another. */
function newScanner() {
  const folder = new Folder();
  folder.write("scanner", `${standIn}# ${folder.root}\n`);
  chmodSync(folder.path("scanner"), 0o755);
  const calls = () => (existsSync(folder.path("scanner.calls")) ? folder.read("scanner.calls").length : 0);
  return { path: folder.path("scanner"), folder, calls };
}

async function start(files: Folder | Record<string, string> = { [skill]: "# A" }, options = {}) {
  const scanner = newScanner();
  const client = await Client.start(files, { settings: { path: scanner.path, rescanOnSave: true }, ...options });
  const ask = (method: string, params = {}) => client.connection.sendRequest(`plumbline/${method}`, params);
  const scan = () => ask("scan", { uri: client.uri("") }) as Promise<{ failure?: string }>;
  const unscanned = async () => {
    await client.idle();
    const [overview] = client.received.findLast(({ method }) => method === "plumbline/overview").params.flat();
    return overview.unscanned.items.map(([name]) => name);
  };
  const configure = async (settings: object) => {
    Object.assign(client.settings, settings);
    await client.connection.sendNotification("workspace/didChangeConfiguration", { settings: null });
    await client.idle();
  };
  const state = () => client.received.findLast(({ method }) => method === "plumbline/scanState")?.params;
  return { client, folder: client.folder, scanner, ask, scan, unscanned, configure, state };
}

const targetsIn = (folder: Folder) => JSON.parse(folder.read(keptReport)).map(({ skill_path }) => skill_path);

function watchesOf({ process: { pid } }: Client) {
  const descriptors = readdirSync(`/proc/${pid}/fdinfo`).map((name) => readFileSync(`/proc/${pid}/fdinfo/${name}`));
  return descriptors.join("").match(/^inotify /gm).length;
}

describe("the scans that the server starts", () => {
  beforeEach(function () {
    needs(this, "file modes");
  });
  afterEach(stopServers);

  it("begin with the first Scan, and follow a skill that is edited, copied in, replaced or removed", async () => {
    const { client, folder, scanner, scan, unscanned } = await start();
    folder.write(skill, "# Before any scan");
    await client.idle();
    assert.equal(scanner.calls(), 0);
    await scan();

    folder.write(skill, "# Edited");
    assert.deepEqual([await unscanned(), scanner.calls()], [[], 2]);
    cpSync(new Folder({ "deep/b/SKILL.md": "# B" }).root, folder.path("more"), { recursive: true });
    assert.deepEqual([await unscanned(), targetsIn(folder)], [[], ["./more/deep/b/SKILL.md", `./${skill}`]]);
    rmSync(folder.path("more"), { recursive: true });
    renameSync(new Folder({ "deep/c/SKILL.md": "# C" }).root, folder.path("more"));
    assert.deepEqual([await unscanned(), targetsIn(folder)], [[], ["./more/deep/c/SKILL.md", `./${skill}`]]);
    rmSync(folder.path("more"), { recursive: true });
    assert.deepEqual([await unscanned(), targetsIn(folder)], [[], [`./${skill}`]]);
  });

  it("cost no watches in what git ignores, except on the way to a skill that they read", async function () {
    needs(this, "git", "Linux");
    const folder = new Folder({ [skill]: "# A", ".gitignore": "node_modules\nbuild\n" });
    commitAll(folder.root);
    const { client, scan } = await start(folder);
    await scan();
    await client.idle();
    const before = watchesOf(client);
    for (const top of ["node_modules", "build"])
      for (let index = 0; index < 200; index++) mkdirSync(folder.path(`${top}/p${index}/lib`), { recursive: true });
    folder.write("build/p1/SKILL.md", "# Built");
    await scan();
    await client.idle();
    assert.ok(watchesOf(client) <= before + 3, `${before} watches have become ${watchesOf(client)}`);

    folder.write("build/beside/SKILL.md", "# Beside it");
    await client.idle();
    assert.deepEqual(targetsIn(folder), ["./build/beside/SKILL.md", "./build/p1/SKILL.md", `./${skill}`]);
    for (const top of ["node_modules", "build"]) rmSync(folder.path(top), { recursive: true });
    await client.idle();
    assert.equal(watchesOf(client), before);
  });

  it("wait for trust, and then take in what changed while the editor was closed", async () => {
    const first = await start();
    await first.scan();
    stopServers();
    first.folder.write(skill, "# Edited");
    const { client, scanner, ask, scan, unscanned } = await start(first.folder, { trusted: false });
    await scan();
    await ask("catchUp", { uri: client.uri("") });
    assert.deepEqual([await unscanned(), scanner.calls()], [[skill], 0]);
    await client.connection.sendNotification("plumbline/trustGranted");
    assert.deepEqual([await unscanned(), scanner.calls()], [[], 1]);
  });

  it("are not started for another editor", async () => {
    const { client, folder, scanner } = await start({ [skill]: "# A" }, { companion: false });
    folder.run(["scan", "--scanner", scanner.path]);
    folder.write(skill, "# Edited");
    await client.idle();
    assert.equal(scanner.calls(), 1);
  });

  it("pause while the setting is off, though not for Repair, and catch up when it is on again", async () => {
    const { client, folder, ask, scan, unscanned, configure } = await start();
    await scan();
    await configure({ rescanOnSave: false });
    for (const resume of [() => ask("catchUp", { uri: client.uri("") }), () => configure({ rescanOnSave: true })]) {
      folder.write(skill, `${folder.read(skill)}!`);
      assert.deepEqual(await unscanned(), [skill]);
      await resume();
      assert.deepEqual(await unscanned(), []);
    }
  });

  it("keep a failure until a scan works, whatever else is saved meanwhile", async () => {
    const { folder, scan, unscanned, state } = await start({ [skill]: "# A", "notes.txt": "" });
    await scan();
    for (const name of [skill, "notes.txt"]) {
      folder.write(name, "fail");
      assert.deepEqual(await unscanned(), [skill]);
      assert.match(state().failure, /status 2. Broken/);
    }
    folder.write(skill, "# Mended");
    assert.deepEqual([await unscanned(), state().failure], [[], undefined]);
  });

  it("stay stopped when the user stops them, until the next change", async () => {
    const { folder, scanner, ask, scan, unscanned, state } = await start();
    await scan();
    folder.write(skill, "hang");
    await eventually(() => assert.deepEqual([scanner.calls(), state().fraction], [2, 0]));
    await ask("stopScans");
    assert.deepEqual([await unscanned(), scanner.calls()], [[skill], 2]);
    assert.deepEqual(Object.keys(state()), ["root"]);
    folder.write(skill, "# Mended");
    assert.deepEqual(await unscanned(), []);
  });

  it("name what is wrong with the scanner's path, and run again for each correction", async () => {
    const { folder, scanner, scan, configure, state } = await start();
    scanner.folder.write("plain", "");
    await configure({ path: scanner.folder.path("absent") });
    assert.match((await scan()).failure, /absent.* does not exist.*plumbline\.scanner\.path/);
    await configure({ path: scanner.folder.root });
    assert.match(state().failure, /is a folder/);
    await configure({ path: scanner.folder.path("plain") });
    assert.match(state().failure, /is not executable/);
    await configure({ path: scanner.path });
    assert.deepEqual([state().failure, targetsIn(folder)], [undefined, [`./${skill}`]]);
  });
});
