import fc from "fast-check";
import assert from "node:assert/strict";
import { relativeTo, resolveFrom } from "../../../server/src/core/paths";
import { respelled } from "../../../server/src/skill-veil/findings/renamed-paths";
import { scanArgumentOf } from "../../../server/src/skill-veil/findings/scan-argument";
import { root, Workspace } from "../../support/fixture";
import {
  baseline,
  baselineFile,
  finding,
  json,
  report,
  reportFile,
  skillText,
  target,
  waivers,
  waiversFile,
} from "../../support/samples";

function placed(names: string[], reported: string[], more = {}) {
  const workspace = new Workspace({
    ...Object.fromEntries(names.map((name) => [name, skillText])),
    [reportFile]: report(reported.map((path) => finding(path))),
    ...more,
  });
  return workspace.project.evidence.findings.map(({ where }) => (where.file ? relativeTo(root, where.file) : null));
}

describe("a report from elsewhere", () => {
  const names = ["skills/a/SKILL.md", "skills/b/SKILL.md"];
  const origins = {
    "this folder": "./skills/*/SKILL.md",
    "this folder, by its full path": `${root}/skills/*/SKILL.md`,
    CI: "/home/runner/work/repo/repo/skills/*/SKILL.md",
    "a container that mounts a subfolder": "/src/*/SKILL.md",
    Windows: "C:\\Users\\x\\repo\\skills\\*\\SKILL.md",
    "Windows, relative": ".\\skills\\*\\SKILL.md",
    "a parent folder": "./checkout/skills/*/SKILL.md",
    "a sibling folder": "../other/skills/*/SKILL.md",
    "a child folder": "./*/SKILL.md",
  };
  for (const [origin, pattern] of Object.entries(origins)) {
    it(`lands from ${origin}`, () =>
      assert.deepEqual(
        placed(
          [...names, "SKILL.md"],
          ["a", "b"].map((name) => pattern.replace("*", name)),
        ),
        names,
      ));
  }

  it("takes spaces, #, % and accents as they are", () =>
    assert.deepEqual(placed(["é #1/a%20b/SKILL.md", "é #1/a b/SKILL.md"], ["/ci/é #1/a%20b/SKILL.md"]), [
      "é #1/a%20b/SKILL.md",
    ]));

  it("does not guess between namesakes", () => assert.deepEqual(placed(names, ["./SKILL.md"]), [null]));

  it("tells namesakes apart by their text", () =>
    assert.deepEqual(placed(names, ["./SKILL.md"], { [names[0]]: "harmless" }), [names[1]]));

  it("does not move a deleted file's finding to a namesake", () => {
    assert.deepEqual(placed(["SKILL.md", "kept/SKILL.md"], ["./kept/SKILL.md", "./gone/SKILL.md"]), [
      "kept/SKILL.md",
      null,
    ]);
    assert.deepEqual(placed([], ["./gone/SKILL.md"], { "SKILL.md": "harmless" }), [null]);
  });

  it("does not take a deleted copy for a scan from a parent folder", () => {
    assert.deepEqual(placed(["SKILL.md"], ["./gone/SKILL.md"]), [null]);
    assert.deepEqual(placed([], ["./vendor/a/SKILL.md"], { "a/SKILL.md": "harmless" }), [null]);
    assert.deepEqual(placed(["SKILL.md"], ["./project/SKILL.md"]), ["SKILL.md"]);
  });

  it("follows a mapping", () =>
    assert.deepEqual(
      placed(names, ["/scan/SKILL.md"], { "plumbline.json": json({ pathMappings: { "/scan": "skills/b" } }) }),
      [names[1]],
    ));

  it("is matched in its own spelling", () => {
    const workspace = new Workspace({
      "a/SKILL.md": skillText,
      [reportFile]: report([finding("/ci/a/SKILL.md")]),
      [waiversFile]: waivers({ artifact_path: "./a/SKILL.md" }),
    });
    assert.match(workspace.findings("a/SKILL.md")[0].message, /^Pipes/);
  });
});

describe("several reports", () => {
  it("give the newest findings of each target, whatever the spelling", () => {
    const workspace = new Workspace({
      "a/SKILL.md": skillText,
      "b/SKILL.md": skillText,
      "artifacts/1.json": json([
        target("/ci/a/SKILL.md", [finding("/ci/a/SKILL.md", { rule_id: "NEW" })], {
          timestamp: "2029-12-31T00:00:01Z",
        }),
      ]),
      "artifacts/2.json": report([finding("./a/SKILL.md"), finding("./b/SKILL.md")]),
    });
    assert.deepEqual(
      ["a", "b"].map((name) => workspace.findings(`${name}/SKILL.md`).map(({ code }) => code)),
      [["NEW"], ["RULE_A"]],
    );
  });

  const later = { timestamp: "2029-12-31T00:00:05Z" };
  for (const other of ["../base/s/a/SKILL.md", "./vendor/s/a/SKILL.md", "/tmp/download/SKILL.md"]) {
    it(`do not let a newer scan of ${other} hide this copy's findings`, () => {
      const workspace = new Workspace({
        "s/a/SKILL.md": skillText,
        [reportFile]: report([finding("./s/a/SKILL.md")]),
        "artifacts/other.json": report([finding(other, { rule_id: "OTHER" })], later),
      });
      assert.deepEqual(
        [workspace.findings("s/a/SKILL.md").map(({ code }) => code), workspace.states().length],
        [["RULE_A"], 2],
      );
    });
  }

  it("forget a target that was deleted between two runs of a scan", () => {
    const [kept, gone] = [finding("./a/SKILL.md"), finding("./b/SKILL.md", { match_value: "wget" })];
    const workspace = new Workspace({
      "a/SKILL.md": skillText,
      [reportFile]: report([kept], later),
      "artifacts/other.json": report([kept, gone]),
      [baselineFile]: baseline(gone),
    });
    assert.deepEqual([workspace.states(), workspace.codes()], [["active"], ["stale-baseline-entry"]]);
  });

  it("show a script that two targets swept once, in the dataset form too", () => {
    const reports = ["./SKILL.md", "./AGENTS.md"].map((path) => ({
      package_id: null,
      report: target(path, [finding("./run.sh")]),
    }));
    assert.equal(
      new Workspace({ "run.sh": skillText, [reportFile]: json({ root: ".", package_count: 1, reports }) }).findings(
        "run.sh",
      ).length,
      1,
    );
  });

  it("stay apart by project", () => {
    const project = (name, entries) => ({
      [`${name}/a/SKILL.md`]: skillText,
      [`${name}/${reportFile}`]: report([finding("./a/SKILL.md")]),
      [`${name}/${waiversFile}`]: waivers(...entries),
    });
    const workspace = new Workspace({ ...project("one", [{ rule_id: "RULE_A" }]), ...project("two", []) });
    assert.deepEqual(
      ["one", "two"].map((name) => workspace.findings(`${name}/a/SKILL.md`).map(({ suppressed }) => suppressed)),
      [[true], [false]],
    );
  });
});

describe("the scan's argument", () => {
  for (const [path, argument] of [
    ["./a/SKILL.md", "."],
    ["a/SKILL.md", "a"],
    [`${root}/a/SKILL.md`, root],
    ["/ci/a/SKILL.md", "."],
  ]) {
    it(`is ${argument} for a baseline with ${path}`, () =>
      assert.equal(
        scanArgumentOf(new Workspace({ "a/SKILL.md": "", [baselineFile]: baseline(finding(path)) }).project),
        argument,
      ));
  }
});

describe("a report's spelling of a renamed file", () => {
  it("leads to that file and no other, from wherever the scan ran", () => {
    const names = fc.array(fc.constantFrom("a", "b", "SKILL.md"), { minLength: 1, maxLength: 4 });
    const property = fc.property(names, names, fc.nat(4), fc.boolean(), (from, to, depth, isDotted) => {
      const [before, after] = [from, to].map((each) => `${root}/${each.join("/")}`);
      const scannedIn = [root, ...from.slice(0, -1).slice(0, depth)].join("/");
      const written = (isDotted ? "./" : "") + relativeTo(scannedIn, before);
      // A file that has left the scanned folder is spelled from the root.
      const start = after.startsWith(`${scannedIn}/`) ? scannedIn : root;
      fc.pre(after !== scannedIn && !after.startsWith(`${before}/`));
      assert.equal(resolveFrom(start, respelled(written, before, after, root)), after);
      assert.equal(respelled(before, before, after, root).endsWith(to.join("/")), true);
    });
    fc.assert(property, { seed: 27, numRuns: 500 });
  });
});
