import assert from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import { relative } from "node:path";
import { runScanner } from "../../client/src/scanner";
import { Folder } from "../support/folder";

describe("running the scanner", () => {
  const folder = new Folder({ scanner: '#!/bin/sh\nprintf "%s\\n" "$@" > arguments\n' });
  const run = (executable, path = ".") =>
    runScanner({ executable, folder: folder.root, path, output: "out.json" }, new AbortController().signal);
  before(function () {
    if (process.platform === "win32") this.skip();
    chmodSync(folder.path("scanner"), 0o755);
  });

  it("says how to get one that is missing", () =>
    assert.rejects(run("no-such-scanner"), /not found.*plumbline\.scanner\.path/));

  it("does not run one by a relative path", () =>
    assert.rejects(run(`./${relative(".", folder.path("scanner"))}`), /not found/));

  it("passes the path as text, and never as an option or a command", async () => {
    await run(folder.path("scanner"), "--rules-dir=x; touch made");
    assert.deepEqual(folder.read("arguments").trim().split("\n").slice(-2), ["--", "--rules-dir=x; touch made"]);
    assert.equal(existsSync(folder.path("made")), false);
  });
});
