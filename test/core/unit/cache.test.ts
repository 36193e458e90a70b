import fc from "fast-check";
import assert from "node:assert/strict";
import { createOneOffSnapshot, createSnapshot } from "../../../server/src/analysis";
import { diagnose } from "../../../server/src/core/diagnostics";
import { cached, cachedInSteps } from "../../../server/src/core/snapshot";
import { awaited, Pending } from "../../../server/src/base/steps";
import { Scheduler } from "../../../server/src/lsp/scheduler";
import { projectAt } from "../../../server/src/skill-veil";
import { atOnce, today } from "../../support/fixture";
import { eventually } from "../../support/folder";
import { memoryHost } from "../../support/memory-host";
import { finding, report, reportFile, skillText, waivers, waiversFile } from "../../support/samples";

function workspaceOf(files: Record<string, string>, more = {}) {
  const disk = new Map(Object.entries(files));
  const snapshot = createSnapshot({ ...memoryHost(disk, today), ...more }, ["/w"]);
  const write = (path: string, text?: string) => {
    if (text === undefined) disk.delete(path);
    else disk.set(path, text);
    snapshot.filesChanged([path]);
  };
  return { snapshot, write };
}

describe("a kept result", () => {
  it("is redone only when what it read has changed, and spares its readers where it comes out the same", () => {
    const { snapshot, write } = workspaceOf({ "/w/a": "one", "/w/b": "" });
    const runs = [];
    const length = cached((each, path) => (runs.push("length"), each.read(path).text.length));
    const double = cached((each, path) => (runs.push("double"), 2 * length(each, path)));
    const after = (path, text) => (write(path, text), [double(snapshot, "/w/a"), ...runs.splice(0)]);
    assert.deepEqual(
      [after("/w/b", "x"), after("/w/b", "y"), after("/w/a", "two"), after("/w/a", "three")],
      [[6, "double", "length"], [6], [6, "length"], [10, "length", "double"]],
    );
  });

  it("recovers from an error once its cause is gone", () => {
    const { snapshot, write } = workspaceOf({ "/w/a": "{" });
    const parsed = cached((each, path) => JSON.parse(each.read(path).text.slice(0)));
    assert.throws(() => parsed(snapshot, "/w/a"), SyntaxError);
    write("/w/a", "7");
    assert.equal(parsed(snapshot, "/w/a"), 7);
  });

  it("goes on where it paused, and starts over only if its input changes meanwhile", () => {
    const { snapshot, write } = workspaceOf({ "/w/a": "abc" }, { sliceIsOver: () => true });
    const letters = [];
    const slow = cachedInSteps(function* (each, path) {
      const text = each.read(path).text.slice(0);
      for (const letter of text) yield letters.push(letter);
      return text;
    });
    for (const [path, text] of [
      ["/w/other", ""],
      ["/w/a", "xy"],
    ]) {
      assert.throws(() => slow(snapshot, "/w/a"), Pending);
      write(path, text);
    }
    assert.deepEqual([atOnce(awaited(() => slow(snapshot, "/w/a"))), letters.join("")], ["xy", "abxy"]);
  });

  for (const waits of [true, false])
    it(`tells its readers of a change while it is being made again after an unload, ${waits ? "in" : "without"} steps`, () => {
      const { snapshot, write } = workspaceOf({ "/w/a": "old" }, { sliceIsOver: () => true });
      const slow = cachedInSteps(function* () {
        yield 0;
      });
      const text = waits
        ? cachedInSteps(function* (each, path) {
            yield* awaited(() => slow(each, ""));
            return each.read(path).text;
          })
        : cached((each, path) => (slow(each, ""), each.read(path).text));
      const reader = cached((each, path) => text(each, path));
      const answer = () => atOnce(awaited(() => reader(snapshot, "/w/a")));
      assert.equal(answer(), "old");
      slow.unload(snapshot, "");
      text.unload(snapshot, "/w/a");
      assert.throws(() => text(snapshot, "/w/a"), Pending);
      write("/w/a", "new");
      assert.equal(answer(), "new");
    });

  it("is dropped with its last reader", () => {
    const { snapshot } = workspaceOf({ [`/w/${waiversFile}`]: waivers({ rule_id: "R" }) });
    const observer = snapshot.cache.observe(
      () => diagnose(snapshot, `/w/${waiversFile}`),
      () => {},
    );
    observer.update();
    assert.ok(snapshot.cache["inputs"].has(`/w/${waiversFile}`));
    observer.stop();
    assert.ok(!snapshot.cache["inputs"].has("/w"));
  });
});

describe("work that nobody waits for", () => {
  function setUp(pauses: boolean) {
    const { snapshot, write } = workspaceOf({ "/w/a": "abcdefgh", "/w/b": "xy" }, { sliceIsOver: () => pauses });
    const starts = [];
    const slow = cachedInSteps(function* (each, path) {
      starts.push(path);
      const text = each.read(path).text.slice(0);
      for (let done = 0; done < text.length; done++) yield done / text.length;
      return text;
    });
    const sweep = (times: number) => Array.from({ length: times }, () => snapshot.cache.sweep());
    return { snapshot, write, slow, starts, sweep, holds: () => snapshot.cache["inputs"].has("/w/a") };
  }

  it("is freed if only a request asked for it, but not while requests keep coming", () => {
    const { snapshot, slow, starts, sweep, holds } = setUp(false);
    for (let round = 0; round < 3; round++, sweep(1)) slow(snapshot, "/w/a");
    assert.deepEqual([starts.length, holds()], [1, true]);
    sweep(1);
    assert.deepEqual([holds(), slow(snapshot, "/w/a"), starts.length], [false, "abcdefgh", 2]);
  });

  it("is freed if it is paused and its observer has stopped, but not while that still asks", () => {
    const { snapshot, slow, starts, sweep, holds } = setUp(true);
    const observer = snapshot.cache.observe(
      () => slow(snapshot, "/w/a"),
      () => {},
    );
    for (let round = 0; round < 3; round++, sweep(1)) assert.throws(() => observer.update(), Pending);
    assert.deepEqual([starts.length, holds()], [1, true]);
    observer.stop();
    sweep(1);
    assert.ok(!holds());
  });

  it("is freed by the server on its own, which keeps what a task has read", async () => {
    const { snapshot, slow, starts, holds } = setUp(false);
    const scheduler = new Scheduler(snapshot, assert.ifError, 5);
    scheduler.keep("open", () => slow(snapshot, "/w/b"));
    scheduler.start();
    for (const path of ["/w/a", "/w/b"]) slow(snapshot, path);
    assert.ok(holds());
    await eventually(() => assert.ok(!holds()));
    assert.deepEqual([slow(snapshot, "/w/b"), starts], ["xy", ["/w/a", "/w/b"]]);
  });

  it("never leaves a result stale or anything behind, in any order of edits, pauses, unloads and sweeps", () => {
    const action = fc.constantFrom("write", "request", "update", "unload", "sweep");
    const property = fc.property(
      fc.array(fc.tuple(action, fc.constantFrom("/w/a", "/w/b")), { size: "medium" }),
      (actions) => {
        const { snapshot, write, slow, sweep } = setUp(true);
        const both = cachedInSteps(function* (each) {
          return (yield* awaited(() => slow(each, "/w/a"))) + (yield* awaited(() => slow(each, "/w/b")));
        });
        let [shown, isDue] = ["", true];
        const observer = snapshot.cache.observe(
          () => (shown = both(snapshot, "")),
          () => (isDue = true),
        );
        const update = () => isDue && (observer.update(), (isDue = false));
        actions.forEach(([kind, path], index) => {
          if (kind === "write") write(path, String(index % 12));
          else if (kind === "unload") slow.unload(snapshot, path);
          else if (kind === "sweep") sweep(1);
          else awaited(kind === "update" ? update : () => void slow(snapshot, path)).next();
        });
        atOnce(awaited(update));
        assert.equal(shown, `${snapshot.read("/w/a").text}${snapshot.read("/w/b").text}`);
        observer.stop();
        sweep(2);
        assert.ok(!snapshot.cache["inputs"].has("/w"));
      },
    );
    fc.assert(property, { seed: 18, numRuns: 500 });
  });
});

describe("a snapshot that tracks no reads", () => {
  it("resumes paused work, keeps values and errors until any change, and is never stale", () => {
    const disk = new Map([["/w/a", "abc"]]);
    const snapshot = createOneOffSnapshot({ ...memoryHost(disk, today), sliceIsOver: () => true }, ["/w"]);
    let starts = 0;
    const slow = cachedInSteps(function* (each, path) {
      starts++;
      const { text } = each.read(path) ?? assert.fail("gone");
      yield* [0, 0.5];
      return text === "" ? undefined : text;
    });
    const ask = () => atOnce(awaited(() => slow(snapshot, "/w/a")));
    assert.deepEqual([ask(), ask(), starts, snapshot.cache["inputs"].has("/w")], ["abc", "abc", 1, false]);
    slow.unload(snapshot, "/w/a");
    assert.throws(() => slow(snapshot, "/w/a"), Pending);
    disk.set("/w/a", "");
    snapshot.filesChanged(["/w/a"]);
    assert.deepEqual([ask(), ask(), starts], [undefined, undefined, 3]);
    disk.clear();
    snapshot.filesChanged(["/w/a"]);
    assert.throws(ask, /gone/);
    assert.throws(ask, /gone/);
    assert.equal(starts, 4);
  });

  it("keeps a settled result through a change, which a snapshot that tracks reads never does", () => {
    const after = [createOneOffSnapshot, createSnapshot].map((create) => {
      const disk = new Map([["/w/a", "old"]]);
      const snapshot = create(memoryHost(disk, today), ["/w"]);
      const text = cached((each, path) => each.read(path).text);
      text(snapshot, "/w/a");
      text.settle(snapshot);
      disk.set("/w/a", "new");
      snapshot.filesChanged(["/w/a"]);
      return text(snapshot, "/w/a");
    });
    assert.deepEqual(after, ["old", "new"]);
  });
});

describe("a project's join", () => {
  const project = (root, path) => ({
    [`${root}/plumbline.json`]: "{}",
    [`${root}/s/a/SKILL.md`]: skillText,
    [`${root}/${reportFile}`]: report([finding(path)]),
  });

  it("outlives an unrelated new file, in it or beside it", () => {
    const { snapshot, write } = workspaceOf(project("/w/one", "./s/a/SKILL.md"));
    const { audit } = projectAt(snapshot, "/w/one");
    for (const path of ["/w/one/run.log", "/w/two/run.log"]) write(path, "started");
    assert.equal(projectAt(snapshot, "/w/one").audit, audit);
  });

  it("places a report anew after files have moved", () => {
    const { snapshot, write } = workspaceOf(project("/w", "/ci/a/SKILL.md"));
    const placed = () => projectAt(snapshot, "/w").evidence.findings[0].where.file;
    assert.equal(placed(), "/w/s/a/SKILL.md");
    write("/w/s/a/SKILL.md");
    write("/w/t/a/SKILL.md", skillText);
    assert.equal(placed(), "/w/t/a/SKILL.md");
  });
});
