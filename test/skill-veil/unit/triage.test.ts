import fc from "fast-check";
import assert from "node:assert/strict";
import { groupSizesOf, suppress, treeOf, type Addition, type Branch } from "../../../server/src/skill-veil";
import { Workspace } from "../../support/fixture";
import {
  baseline,
  baselineFile,
  finding,
  pin,
  report,
  reportFile,
  skillText,
  waivers,
  waiversFile,
} from "../../support/samples";

const expiresAt = "2030-04-01T00:00:00Z";
const past = "2029-06-30T00:00:00Z";
const local = (path: string) => path.replace(/^(\.\/|\/ci\/)/, "");

function scanned(findings, files = {}) {
  const sources = Object.fromEntries(findings.map(({ artifact_path }) => [local(artifact_path), skillText]));
  return new Workspace({ ...sources, [reportFile]: report(findings), ...files });
}

function decide(workspace: Workspace, into, ids = workspace.states().keys() as Iterable<number>, more = {}) {
  const chosen = [...ids].map((id) => workspace.project.evidence.findings[id]);
  const addition = suppress(workspace.project, chosen, { into, reason: "Ours", ...more }) as Addition;
  return { ...addition, after: addition.edit ? workspace.after(addition.edit) : workspace };
}

function offered(workspace: Workspace, name: string, title: RegExp) {
  const { actions } = workspace.findingFixes(name);
  return actions.find((action) => title.test(action.title));
}

describe("a generated waiver", () => {
  for (const [prefix, written] of [
    ["./", "./tools/a/bin/run/go.sh"],
    ["", "./tools/a/bin/run/go.sh"],
    ["/ci/", "tools/a/bin/run/go.sh"],
  ]) {
    it(`names the whole path in a scan of "${prefix}", and hides no namesake that is added later`, () => {
      const [first, later] = ["a", "b"].map((name) => finding(`${prefix}tools/${name}/bin/run/go.sh`));
      const { files, project } = decide(scanned([first]), "waivers").after;
      assert.equal(project.waivers.entries[0].artifactPath, written);
      assert.deepEqual(scanned([first, later], { [waiversFile]: files[waiversFile] }).states(), ["waived", "active"]);
    });
  }

  it("does not hide a copy of the whole path in another folder", () => {
    const [first, copy] = [finding("./skills/a/SKILL.md"), finding("./vendor/skills/a/SKILL.md")];
    const text = decide(scanned([first]), "waivers").after.files[waiversFile];
    assert.deepEqual(scanned([first, copy], { [waiversFile]: text }).states(), ["waived", "active"]);
  });

  it("is added after an entry that ends in a |+ scalar, whose text stays", () => {
    const text = "waivers:\n  - rule_id: OTHER\n    reason: |+\n      Kept\n\n";
    const { after } = decide(scanned([finding("./a/SKILL.md")], { [waiversFile]: text }), "waivers");
    assert.deepEqual([after.states(), after.project.waivers.entries[0].reason], [["waived"], "Kept\n\n"]);
  });

  for (const term of [{ expiresAt }, {}]) {
    it(`takes the place of its expired twins, with ${JSON.stringify(term)}`, () => {
      const twin = { rule_id: "RULE_A", artifact_path: "./a/SKILL.md" };
      const text = waivers({ ...twin, expires_at: past }, { ...twin, expires_at: "2028-01-01T00:00:00Z" });
      const { after } = decide(scanned([finding("./a/SKILL.md")], { [waiversFile]: text }), "waivers", [0], term);
      assert.deepEqual([after.states(), after.codes()], [["waived"], []]);
      assert.deepEqual(
        after.project.waivers.entries.map((entry) => [entry.reason, entry.expiresAt]),
        [["Ours", term.expiresAt]],
      );
    });
  }
});

describe("suppressing many findings", () => {
  const anyFinding = fc
    .record({
      path: fc.constantFrom("./a/SKILL.md", "./a/b/c/SKILL.md", "./z/a/b/c/SKILL.md", "./é #/run.sh"),
      rule_id: fc.constantFrom("RULE_A", "RULE_B"),
      match_value: fc.constantFrom("curl", "x", "sh"),
      category: fc.constantFrom("remote_exec", "data_exfiltration", "generic"),
    })
    .map(({ path, ...more }) => finding(path, more));
  const findings = fc.uniqueArray(anyFinding, { minLength: 1, selector: (each) => pin(each).fingerprint });

  for (const into of ["waivers", "baseline"]) {
    it(`into the ${into} hides exactly what it says, passes our rules, and is done once`, () => {
      const property = fc.property(
        findings,
        fc.array(fc.array(fc.nat(), { maxLength: 6 }), { maxLength: 3 }),
        (all, rounds) => {
          let workspace = scanned(all);
          for (const round of rounds) {
            const ids = new Set(round.map((id) => id % all.length));
            const { after, hidden, alsoHidden } = decide(workspace, into, ids);
            const [before, now] = [workspace.states(), after.states()];
            const changed = [...now.keys()].filter((id) => now[id] !== before[id]);
            assert.deepEqual(new Set(changed), new Set([...hidden, ...alsoHidden].map(({ id }) => id)));
            assert.ok([...ids].every((id) => now[id] !== "active"));
            assert.ok(into === "waivers" || alsoHidden.length === 0);
            assert.deepEqual(
              after.codes().filter((code) => code !== "shadowed-entry"),
              [],
            );
            assert.equal(decide(after, into, ids).edit, undefined);
            workspace = after;
          }
        },
      );
      fc.assert(property, { seed: 12, numRuns: 60 });
    });
  }

  it("writes a finding that two targets report once", () => {
    const all = [..."abcdefgh"].map((match_value) => finding("./a/SKILL.md", { match_value }));
    const { after } = decide(decide(scanned([...all, all[0]]), "baseline", [1, 4, 6]).after, "baseline");
    assert.deepEqual(
      after.project.baseline.entries.map((entry) => entry.fingerprint).sort(),
      all.map((each) => pin(each).fingerprint).sort(),
    );
  });

  it("says that nothing can hide a NOVA finding, and needs a reason", () => {
    const workspace = scanned([finding("./a/SKILL.md", { rule_id: "NOVA_x" }), finding("./a/SKILL.md")]);
    const { after, left } = decide(workspace, "baseline");
    assert.deepEqual([after.states(), left.map(({ reported }) => reported.id)], [["active", "baselined"], [0]]);
    assert.match(decide(workspace, "waivers", [1], { reason: " \u0085" })["refusal"], /needs a reason/);
  });
});

describe("a fix", () => {
  const name = "a/SKILL.md";
  const found = [finding(`./${name}`)];
  const own = { rule_id: "RULE_A", artifact_path: `./${name}` };

  it("of a weak path leaves no duplicate", () => {
    const workspace = scanned(found, {
      [waiversFile]: waivers({ ...own, rule_id: "rule_a" }, { ...own, artifact_path: name }),
    });
    const [fix] = workspace.fixes(waiversFile, "short-relative-path");
    assert.deepEqual(
      [fix.title, workspace.after(fix.edit()).codes()],
      [`Remove this waiver: another has "./${name}" already`, []],
    );
  });

  it("that renews leaves no duplicate", () => {
    const workspace = scanned(found, {
      [waiversFile]: waivers({ ...own, expires_at: past }, { ...own, expires_at: expiresAt }),
    });
    for (const fix of workspace.fixes(waiversFile, "expired-entry"))
      assert.deepEqual(workspace.after(fix.edit()).codes(), []);
  });

  it("of a fingerprint leaves no duplicate", () => {
    const good = pin(found[0]);
    const entries = [good, { ...good, fingerprint: good.fingerprint.toUpperCase() }];
    const workspace = scanned(found, { [baselineFile]: JSON.stringify({ entries }) });
    assert.equal(workspace.after(workspace.fixes(baselineFile)[0].edit()).project.baseline.entries.length, 1);
  });

  it("on a finding renews its expired waiver, also behind the baseline", () => {
    for (const pinned of [{}, { [baselineFile]: baseline(...found) }]) {
      const workspace = scanned(found, { [waiversFile]: waivers({ ...own, expires_at: past }), ...pinned });
      assert.equal(
        workspace.after(offered(workspace, name, /^Renew/).edit()).files[waiversFile],
        waivers({ ...own, expires_at: expiresAt }),
      );
    }
  });

  it("on a finding mends the waiver that just misses it, unless that hides something else", () => {
    const weak = { [waiversFile]: waivers({ ...own, artifact_path: name }) };
    const workspace = scanned(found, weak);
    assert.equal(workspace.after(offered(workspace, name, /misses it/).edit()).files[waiversFile], waivers(own));
    assert.equal(offered(scanned([finding(`./z/${name}`), finding(name)], weak), `z/${name}`, /misses it/), undefined);
  });
});

describe("a waiver whose path only looks right", () => {
  const [composed, decomposed] = ["NFC", "NFD"].map((form) => "./skills/café/SKILL.md".normalize(form));
  const cases = [
    ["composed accents", decomposed, waivers({ artifact_path: composed }), /Unicode normalisation/],
    ["decomposed accents", composed, waivers({ artifact_path: decomposed }), /Unicode normalisation/],
    [
      "a folded scalar",
      composed,
      `waivers:\n  - artifact_path: >\n      ${composed}\n    reason: x\n`,
      /ends in a line break/,
    ],
    ["a trailing space", composed, waivers({ artifact_path: `${composed} ` }), /white space/],
  ] as const;
  for (const [title, path, text, cause] of cases) {
    it(`through ${title} is told so, and mended`, () => {
      const workspace = scanned([finding(path)], { [waiversFile]: text });
      assert.deepEqual(workspace.states(), ["active"]);
      assert.match(workspace.diagnostics(waiversFile)[0].message, cause);
      const after = workspace.after(workspace.fixes(waiversFile)[0].edit());
      assert.deepEqual([after.states(), after.codes()], [["waived"], []]);
    });
  }
});

describe("the tree", () => {
  const workspace = scanned([
    finding("./skills/a/SKILL.md", { severity: "low", rule_id: "RULE_B" }),
    finding("./skills/a/SKILL.md"),
    finding("./skills/a/scripts/run.sh", { severity: "critical" }),
    finding("./skills/ab/SKILL.md"),
    finding("./AGENTS.md", { severity: "low" }),
  ]);
  const drawn = ({ children }: Branch, margin = ""): string[] =>
    [...children.values()].flatMap((child) =>
      child.kind === "finding"
        ? []
        : [`${margin}${child.label} ${child.findings.length}`, ...drawn(child, `${margin} `)],
    );
  const strict = workspace.with({ "plumbline.json": '{"failOn": "low"}' });
  const by = (grouping) => drawn(treeOf(strict.project, "failing", grouping));

  it("has what fails the gate in a group of its own, at high unless a setting says otherwise", () => {
    const sizes = ({ project }) => ["failing", "active"].map((group) => groupSizesOf(project)[group]);
    assert.deepEqual([workspace, strict].map(sizes), [
      [3, 2],
      [5, 0],
    ]);
  });

  it("by skill has the gravest first, with the findings of its scripts", () =>
    assert.deepEqual(by("skill"), ["skills/a 3", "skills/ab 1", "AGENTS.md 1"]));

  it("by file has one row for a folder with one thing in it", () =>
    assert.deepEqual(by("file"), [
      "AGENTS.md 1",
      "skills 4",
      " a 3",
      "  SKILL.md 2",
      "  scripts/run.sh 1",
      " ab/SKILL.md 1",
    ]));

  it("by rule and by severity has the worst first", () => {
    const top = (grouping) => by(grouping).filter((row) => !row.startsWith(" "));
    assert.deepEqual(
      [top("rule"), top("severity")],
      [
        ["RULE_A 4", "RULE_B 1"],
        ["critical 1", "high 2", "low 2"],
      ],
    );
  });

  it("has each finding once, however its path is spelled", () => {
    const path = fc
      .array(fc.constantFrom("a", "ab", "", ".", "..", "a.md"), { minLength: 1, maxLength: 4 })
      .map((names) => names.join("/"));
    const leaves = (branch: Branch): number[] =>
      branch.kind === "finding" ? [branch.findings[0].id] : [...branch.children.values()].flatMap(leaves);
    const property = fc.property(fc.uniqueArray(path, { minLength: 1 }), (paths) => {
      const { project } = new Workspace({ "a/a.md": "", [reportFile]: report(paths.map((each) => finding(each))) });
      for (const grouping of ["skill", "file", "rule", "severity"] as const) {
        const ids = (["failing", "active", "unplaced"] as const).flatMap((group) =>
          leaves(treeOf(project, group, grouping)),
        );
        assert.deepEqual(
          ids.sort((a, b) => a - b),
          [...project.evidence.findings.keys()],
        );
      }
    });
    fc.assert(property, { seed: 4, numRuns: 150 });
  });
});
