import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { FileContent, Parcel } from "../../../server/src/scan-runner/parcel";
import { ResultCache } from "../../../server/src/scan-runner/result-cache";
import { Folder } from "../../support/folder";
import { needs } from "../../support/needs";

const pathsIn = (root: string) => readdirSync(root, { recursive: true }).map((name) => join(root, String(name)));
const filesIn = (root: string) => pathsIn(root).filter((path) => statSync(path).isFile());

describe("the scan cache", () => {
  it("gives a result only for the same key and setup", () => {
    const { root } = new Folder();
    ResultCache.open(root, "one").set("a", "é");
    const found = ["one", "two"].flatMap((setup) => ["a", "b"].map((key) => ResultCache.open(root, setup).get(key)));
    assert.deepEqual(found, ["é", undefined, undefined, undefined]);
  });

  const damages: Record<string, (path: string, other: string) => void> = {
    "is cut short": (path) => truncateSync(path, statSync(path).size - 1),
    "is empty": (path) => truncateSync(path),
    "has other text": (path) => writeFileSync(path, readFileSync(path, "utf8").replace("block", "allow")),
    "was another key's": (path, other) => copyFileSync(other, path),
    "is a folder": (path) => (rmSync(path), mkdirSync(path)),
  };
  for (const [title, damage] of Object.entries(damages))
    it(`passes over a result that ${title}, and replaces it`, () => {
      const { root } = new Folder();
      const cache = ResultCache.open(root, "");
      cache.set("a", "block");
      const [path] = filesIn(root);
      cache.set("b", "allow");
      damage(
        path,
        filesIn(root).find((each) => each !== path),
      );
      assert.equal(cache.get("a"), undefined);
      cache.set("a", "block");
      assert.equal(cache.get("a"), "block");
    });

  it("gives a whole result or none while rivals write the same key", async () => {
    const { root } = new Folder();
    const texts = ["block", "allow"].map((word, index) => word.repeat(50_000 * (index + 1)));
    const program = `
      const { ResultCache } = require(${JSON.stringify(require.resolve("../../../server/src/scan-runner/result-cache"))});
      const { root, text } = require("node:worker_threads").workerData;
      for (let round = 0; round < 100; round++) ResultCache.open(root, "").set("a", text);`;
    const execArgv = ["--require", require.resolve("tsx/cjs")];
    let running = texts.length;
    const ends = texts.map((text) =>
      once(new Worker(program, { eval: true, execArgv, workerData: { root, text } }), "exit").finally(() => running--),
    );
    const cache = ResultCache.open(root, "");
    const seen = new Set();
    for (; running > 0; await setImmediate()) seen.add(cache.get("a"));
    await Promise.all(ends);
    assert.ok(texts.includes(cache.get("a")));
    assert.ok([...seen].every((text: string) => text === undefined || texts.includes(text)));
  });

  it("does without a folder that cannot be made, or that is replaced meanwhile", () => {
    const folder = new Folder({ file: "" });
    assert.equal(ResultCache.open(folder.path("file/cache"), ""), undefined);
    const cache = ResultCache.open(folder.path("cache"), "");
    rmSync(folder.path("cache"), { recursive: true });
    folder.write("cache", "");
    cache.set("a", "text");
    cache.trim();
    assert.equal(cache.get("a"), undefined);
  });

  it("is for its owner alone, also where it was restored with wider modes", function () {
    needs(this, "file modes");
    const { root } = new Folder();
    chmodSync(root, 0o755);
    ResultCache.open(root, "").set("a", "text");
    assert.deepEqual(
      [root, ...pathsIn(root)].map((path) => statSync(path).mode & 0o777),
      [0o700, 0o700, 0o600],
    );
  });

  it("stays within its limit, and keeps what was used last", () => {
    const { root } = new Folder();
    const limit = 16 * 2 * 4096;
    const cache = ResultCache.open(root, "", limit);
    const keys = Array.from({ length: 100 }, (_, index) => String(index));
    for (const key of keys) cache.set(key, "x".repeat(4000));
    for (const path of filesIn(root)) utimesSync(path, 1000, 1000);
    for (const key of ["7", "70"]) cache.get(key);
    cache.set("huge", "x".repeat(limit));
    cache.trim();
    assert.ok(filesIn(root).reduce((sum, path) => sum + statSync(path).size, 0) <= limit);
    assert.ok(cache.get("7") && cache.get("70"));
  });
});

describe("a parcel", () => {
  it("says so where a file has changed since its key was made", () => {
    let text = "first";
    const parcel = new Parcel(new Map([["a/b.md", new FileContent(Buffer.from(text), () => Buffer.from(text))]]));
    assert.equal(parcel.writeInto(new Folder().root), true);
    text = "second";
    assert.equal(parcel.writeInto(new Folder().root), false);
  });
});
