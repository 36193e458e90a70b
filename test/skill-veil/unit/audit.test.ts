import assert from "node:assert/strict";
import { checkDiagnostics, Workspace } from "../../support/fixture";
import {
  baseline,
  baselineFile,
  finding,
  json,
  pin,
  policy,
  policyFile,
  report,
  reportFile,
  skillText,
  target,
  waivers,
  waiversFile,
} from "../../support/samples";

const skills = (...names) => Object.fromEntries(names.map((name) => [name, skillText]));
const titles = (workspace, name = waiversFile, code?) => workspace.fixes(name, code).map(({ title }) => title);
const spellings = (workspace) =>
  titles(workspace, waiversFile, "short-relative-path").map((title) => /"(.*)"/.exec(title)[1]);

describe("a weak waiver", () => {
  const weak = (artifact_path) => ({ [waiversFile]: waivers({ rule_id: "RULE_A", artifact_path }) });

  it("gets the whole path of each reported file", () => {
    const names = ["SKILL.md", "x/SKILL.md", "p/q/r/SKILL.md", "one/a/b/SKILL.md", "two/a/b/SKILL.md"];
    const workspace = new Workspace({
      ...skills(...names),
      ...weak("SKILL.md"),
      [reportFile]: report(names.map((name) => finding(`./${name}`))),
    });
    assert.deepEqual(spellings(workspace), [
      "./SKILL.md",
      "./x/SKILL.md",
      "./p/q/r/SKILL.md",
      "./one/a/b/SKILL.md",
      "./two/a/b/SKILL.md",
    ]);
    workspace.fixes(waiversFile).forEach((fix, chosen) =>
      assert.deepEqual(
        workspace.after(fix.edit()).states(),
        names.map((_, index) => (index === chosen ? "waived" : "active")),
      ),
    );
  });

  it("avoids a namesake that has no finding yet", () =>
    assert.deepEqual(
      spellings(
        new Workspace({
          ...skills("a/b/SKILL.md", "z/a/b/SKILL.md"),
          ...weak("b/SKILL.md"),
          [reportFile]: report([finding("./a/b/SKILL.md")]),
        }),
      ),
      ["./a/b/SKILL.md"],
    ));

  it("takes candidates from the workspace where there is no report", () =>
    assert.deepEqual(
      spellings(new Workspace({ ...skills("SKILL.md", "x/SKILL.md", "p/q/r/SKILL.md"), ...weak("SKILL.md") })),
      ["./SKILL.md", "./x/SKILL.md", "./p/q/r/SKILL.md"],
    ));

  it("is an info where the report spells the path so", () =>
    assert.deepEqual(
      new Workspace({ ...skills("SKILL.md"), ...weak("./SKILL.md"), [reportFile]: report([finding("./SKILL.md")]) })
        .diagnostics(waiversFile)
        .map(({ code, severity }) => `${code} ${severity}`),
      ["short-relative-path info"],
    ));

  it("is counted as the scanner counts", () => {
    const flagged = (path) => new Workspace(weak(path)).codes().includes("short-relative-path");
    assert.deepEqual(["./x/a.md", "x/./a.md", "x//a.md", "/a.md", "../x/a.md", "././a.md"].map(flagged), [
      false,
      true,
      true,
      false,
      false,
      true,
    ]);
  });

  for (const written of ["x/SKILL.md", "'x/SKILL.md'", '"x/SKILL.md"']) {
    it(`keeps every byte around ${written}`, () => {
      const text = `# é 🙂\r\nwaivers:\r\n    -   artifact_path:   ${written}  # why\r\n        reason: 1.50\r\n`;
      const workspace = new Workspace({ ...skills("x/SKILL.md"), [waiversFile]: text });
      assert.equal(
        workspace.after(workspace.fixes(waiversFile)[0].edit()).files[waiversFile],
        text.replace("x/SKILL", "./x/SKILL"),
      );
    });
  }

  it("is not rewritten while its file does not parse", () => {
    const workspace = new Workspace({
      ...skills("x/SKILL.md"),
      [waiversFile]: `${waivers({ artifact_path: "x/SKILL.md" }, { rule_id: "R" })}    oops: [`,
    });
    assert.match(workspace.fixes(waiversFile)[0].edit()["refusal"], /does not parse/);
  });

  it("is no glob where a file has such a name", () =>
    assert.deepEqual(new Workspace({ ...skills("a/[id]/{x,y}.md"), ...weak("a/[id]/{x,y}.md") }).codes(), []));

  it("is a folder where one has that name", () =>
    assert.deepEqual(new Workspace({ ...skills("a/b/c/SKILL.md"), ...weak("a/b/c") }).codes(), ["glob-in-path"]));
});

describe("dead entries", () => {
  const gone = finding("./a/SKILL.md", { rule_id: "RULE_B" });
  const base = {
    ...skills("a/SKILL.md"),
    [waiversFile]: waivers({ rule_id: "RULE_B", artifact_path: "./a/SKILL.md" }),
    [baselineFile]: baseline(gone),
  };
  const deadIn = (files) => new Workspace({ ...base, ...files }).codes().filter((code) => /unused|stale/.test(code));
  const covering = report([finding("./a/SKILL.md")]);

  it("are named where a report covers their file", () =>
    assert.deepEqual(deadIn({ [reportFile]: covering }), ["unused-entry", "stale-baseline-entry"]));

  it("are named where their file is gone", () => {
    const files = { ...base, ...skills("b/SKILL.md", "SKILL.md"), [reportFile]: report([finding("./b/SKILL.md")]) };
    delete files["a/SKILL.md"];
    assert.deepEqual(new Workspace(files).codes(), ["unused-entry", "stale-baseline-entry"]);
  });

  const inconclusive = {
    missing: {},
    broken: { [reportFile]: covering.slice(0, -9) },
    "broken, beside a sound one": { [reportFile]: covering.slice(0, -9), "artifacts/previous.json": covering },
    filtered: { [reportFile]: report([finding("./a/SKILL.md")], { suppression_summary: { baseline_suppressed: 1 } }) },
    partial: { ...skills("b/SKILL.md"), [reportFile]: report([finding("./b/SKILL.md")]) },
  };
  for (const [kind, files] of Object.entries(inconclusive))
    it(`are not named where the report is ${kind}`, () => assert.deepEqual(deadIn(files), []));

  it("without a path need every skill covered", () => {
    const files = { [waiversFile]: waivers({ rule_id: "RULE_B" }), [baselineFile]: baseline(), [reportFile]: covering };
    assert.deepEqual([deadIn(files), deadIn({ ...files, ...skills("b/SKILL.md") })], [["unused-entry"], []]);
  });

  it("are not named for a script beside a manifest that was scanned alone", () =>
    assert.deepEqual(
      deadIn({
        "a/run.sh": "",
        "a/package.json": "{}",
        [waiversFile]: waivers({ artifact_path: "./a/run.sh" }),
        [reportFile]: report([finding("./a/package.json")]),
      }),
      [],
    ));

  it("include those for a script that was scanned with its skill", () =>
    assert.deepEqual(
      deadIn({
        "a/scripts/run.sh": "",
        [waiversFile]: waivers({ artifact_path: "a/scripts/run.sh" }),
        [baselineFile]: baseline(),
        [reportFile]: covering,
      }),
      ["unused-entry"],
    ));

  it("a fixed finding is stale and a new one of its rule active, and pruning only removes", () => {
    const [kept, fixedA, fixedB, added] = ["kept", "a", "b", "added"].map((match_value) =>
      finding("./a/SKILL.md", { match_value }),
    );
    const workspace = new Workspace({
      ...skills("a/SKILL.md"),
      [reportFile]: report([kept, added]),
      [baselineFile]: baseline(fixedA, kept, fixedB),
    });
    const removalIn = (each: Workspace) => each.fixes(baselineFile).find(({ title }) => /all 2 stale/.test(title));
    assert.deepEqual(workspace.states(), ["baselined", "active"]);
    assert.equal(removalIn(workspace), undefined, "either entry may be meant for the new finding");
    const accepted = workspace.with({ [baselineFile]: baseline(fixedA, kept, fixedB, added) });
    assert.equal(accepted.after(removalIn(accepted).edit()).files[baselineFile], baseline(kept, added));
    assert.ok(workspace.fixes(baselineFile).every(({ safe }) => !safe));
  });

  it("are not looked for under a path of 1,000 components", () => {
    const workspace = new Workspace({
      ...skills("a/SKILL.md"),
      [reportFile]: report([finding("./a/SKILL.md")]),
      [waiversFile]: waivers({ artifact_path: `${"d/".repeat(999)}SKILL.md` }),
    });
    assert.deepEqual(workspace.codes(), []);
  });

  it("a near miss says why it misses", () => {
    const workspace = new Workspace({
      ...skills("a/b/SKILL.md"),
      [reportFile]: report([finding("./a/b/SKILL.md")]),
      [waiversFile]: waivers({ artifact_path: "a/b/skill.md" }),
    });
    assert.match(workspace.diagnostics(waiversFile)[0].message, /differs in letter case/);
    assert.deepEqual(workspace.after(workspace.fixes(waiversFile)[0].edit()).states(), ["waived"]);
  });
});

describe("path drift", () => {
  const script = (path) => finding(path, { matched_on: { referenced_file: { path } } });

  for (const old of ["a/run.sh", "/home/ci/work/a/run.sh", ".\\a\\run.sh", "./a/./run.sh", "project/a/run.sh"]) {
    it(`is proved from ${old}, inside a file: target too`, () => {
      const workspace = new Workspace({
        ...skills("a/run.sh"),
        [reportFile]: report([script("./a/run.sh")]),
        [baselineFile]: baseline(script(old)),
      });
      assert.deepEqual([workspace.codes(), workspace.states()], [["baseline-path-drift"], ["active"]]);
      assert.match(workspace.findings("a/run.sh")[0].message, /because the baseline spells the path/);
      assert.equal(
        workspace.after(workspace.fixes(baselineFile)[0].edit()).files[baselineFile],
        baseline(script("./a/run.sh")),
      );
    });
  }

  it("is not claimed where the text changed too, or for a file that is still there", () => {
    const files = {
      ...skills("SKILL.md", "a/SKILL.md"),
      [reportFile]: json([target("./SKILL.md", []), target("./a/SKILL.md", [finding("./a/SKILL.md")])]),
    };
    for (const old of [finding("a/SKILL.md", { match_value: "wget" }), finding("./SKILL.md")]) {
      assert.deepEqual(new Workspace({ ...files, [baselineFile]: baseline(old) }).codes(), ["stale-baseline-entry"]);
    }
  });

  it("is not claimed where the finding has its own entry", () => {
    const live = finding("/ci/SKILL.md");
    for (const old of ["./SKILL.md", "/ci/old/SKILL.md"]) {
      const files = { [reportFile]: report([live]), [baselineFile]: baseline(live, finding(old)) };
      assert.deepEqual(new Workspace({ ...skills("SKILL.md"), ...files }).codes(), ["stale-baseline-entry"]);
    }
  });

  it("is mended for all entries at once", () => {
    const names = ["a/SKILL.md", "b/SKILL.md"];
    const workspace = new Workspace({
      ...skills(...names),
      [reportFile]: report(names.map((name) => finding(`./${name}`))),
      [baselineFile]: baseline(...names.map((name) => finding(name))),
    });
    assert.deepEqual(
      [workspace.codes(), titles(workspace, baselineFile)],
      [["baseline-path-drift"], ["Re-key these 2 entries"]],
    );
    assert.deepEqual(workspace.after(workspace.fixes(baselineFile)[0].edit()).states(), ["baselined", "baselined"]);
  });
});

describe("an entry that misleads", () => {
  const found = finding("./a/SKILL.md");
  const scanned = new Workspace({ ...skills("a/SKILL.md"), [reportFile]: report([found]) });
  const labelled = (labels) => scanned.with({ [baselineFile]: json({ entries: [{ ...pin(found), ...labels }] }) });

  for (const labels of [
    { rule_id: "HARMLESS" },
    { artifact_path: "./docs/notes.md" },
    { artifact_path: "SKILL.md" },
    { rule_id: "HARMLESS", artifact_path: "./docs/notes.md" },
  ]) {
    it(`is reported once for ${JSON.stringify(labels)}, still hides its finding, and is mended`, () => {
      const workspace = labelled(labels);
      assert.deepEqual([workspace.codes(), workspace.states()], [["mislabelled-baseline-entry"], ["baselined"]]);
      assert.match(workspace.diagnostics(baselineFile)[0].message, /high "RULE_A" in ".\/a\/SKILL.md"/);
      assert.deepEqual(workspace.after(workspace.fixes(baselineFile)[0].edit()).files, labelled({}).files);
    });
  }

  it("is not one that leaves its path out, or spells it without the dot", () => {
    for (const artifact_path of [undefined, "a/SKILL.md"]) assert.deepEqual(labelled({ artifact_path }).codes(), []);
  });

  it("is an expired waiver that the baseline masks", () => {
    const expired = { rule_id: "RULE_A", expires_at: "2029-06-30T00:00:00Z" };
    const said = (workspace, ...entries) =>
      workspace.with({ [waiversFile]: waivers(...entries) }).diagnostics(waiversFile)[0];
    const masked = said(labelled({}), expired);
    assert.match(masked.message, /expired on 2029-06-30, but the baseline still hides 1 finding/);
    assert.match(masked.related()[0].file.path, /baseline.json$/);
    assert.match(said(scanned, expired).message, /no longer applies/);
    assert.match(said(labelled({}), expired, { context: "install" }).message, /no longer applies/);
  });
});

describe("shadowing", () => {
  const later = "2099-01-01T00:00:00Z";
  const shadowed = (name, text) =>
    new Workspace({ [name]: text }).diagnostics(name).filter(({ code }) => code === "shadowed-entry").length;
  const cases = [
    ["a longer path under its suffix", [{ artifact_path: "a/b/c.md" }, { artifact_path: "./z/a/b/c.md" }], 1],
    ["one of two that differ in the rule's case", [{ rule_id: "R" }, { rule_id: "r", expires_at: later }], 1],
    [
      "not one that outlasts the broader",
      [
        { rule_id: "R", expires_at: later },
        { rule_id: "R", context: "install" },
      ],
      0,
    ],
    [
      "not one with another context",
      [
        { rule_id: "R", context: "network" },
        { rule_id: "R", context: "install" },
      ],
      0,
    ],
    ["not one under a short path", [{ artifact_path: "b/c.md" }, { artifact_path: "a/b/c.md" }], 0],
  ] as const;
  for (const [title, entries, expected] of cases)
    it(`names ${title}`, () => assert.equal(shadowed(waiversFile, waivers(...entries)), expected));

  it("does not name a narrower override, which wins", () =>
    assert.equal(
      shadowed(
        policyFile,
        policy({ rule_id: "R", context: "install", action: "log" }, { rule_id: "R", action: "block" }),
      ),
      0,
    ));

  it("names an override that always loses the tie", () =>
    void checkDiagnostics(`
--- ${policyFile}
overrides:
  - rule_id: R
    ^^^^^^^^^^ shadowed-entry
    action: log
    reason: Noisy
    expires_at: 2098-01-01T00:00:00Z
  - { rule_id: R, action: block, reason: Dangerous, expires_at: 2099-01-01T00:00:00Z }`));
});
