import assert from "node:assert/strict";
import { chmodSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { Folder } from "../../support/folder";
import { Client, stopServers } from "../../support/lsp-client";
import { needs } from "../../support/needs";
import { database, entry } from "../../support/samples";

const faulty = database(entry("x"), entry("x"));
const codes = (client: Client, name: string) => client.diagnostics(name).map(({ code }) => code);

describe("the server's watcher", () => {
  afterEach(stopServers);

  it("follows a folder that is no longer ignored", async () => {
    const client = await Client.start({ ".gitignore": "data/", "data/deep/a.json": database() });
    client.folder.write(".gitignore", "");
    await client.idle();
    client.folder.write("data/deep/a.json", faulty);
    await client.idle();
    assert.deepEqual(codes(client, "data/deep/a.json"), ["duplicate-predicate"]);
  });

  for (const replaced of ["top/root/same/same", "top/root/same", "top/root", "top"]) {
    it(`follows ${replaced} when another folder takes its place, and what changes in that`, async function () {
      // Windows renames no folder that is watched, or that holds one.
      if (!replaced.includes("same")) needs(this, "Linux");
      const name = "top/root/same/same/a.json";
      const folder = new Folder({ [name]: database(), [name.replace(replaced, "next")]: faulty });
      const client = await Client.start(folder, { roots: ["top/root"] });
      renameSync(folder.path(replaced), folder.path("former"));
      renameSync(folder.path("next"), folder.path(replaced));
      await client.idle();
      assert.deepEqual(codes(client, name), ["duplicate-predicate"]);
      folder.write(name, database());
      await client.idle();
      assert.deepEqual(codes(client, name), []);
    });
  }

  it("follows a workspace folder that is a link, when its target is replaced", async function () {
    needs(this, "symbolic links");
    const folder = new Folder({ "elsewhere/real/a.json": database(), "next/a.json": database() });
    symlinkSync(folder.path("elsewhere/real"), folder.path("root"));
    const client = await Client.start(folder, { roots: ["root"] });
    rmSync(folder.path("elsewhere/real"), { recursive: true });
    renameSync(folder.path("next"), folder.path("elsewhere/real"));
    await client.idle();
    folder.write("elsewhere/real/a.json", faulty);
    await client.idle();
    assert.deepEqual(codes(client, "root/a.json"), ["duplicate-predicate"]);
  });

  it("misses nothing when more changes come than the system can queue", async function () {
    needs(this, "Linux");
    const client = await Client.start({ "logs/0": "", "logs/1": "", "data/a.json": database() });
    const queueLength = Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
    if (queueLength > 20_000) this.skip();
    client.process.kill("SIGSTOP");
    try {
      // Equal events in a row would be merged.
      for (let index = 0; index <= queueLength; index++) chmodSync(client.folder.path(`logs/${index % 2}`), 0o644);
      client.folder.write("data/a.json", faulty);
    } finally {
      client.process.kill("SIGCONT");
    }
    await client.idle();
    assert.deepEqual(codes(client, "data/a.json"), ["duplicate-predicate"]);
  });
});
