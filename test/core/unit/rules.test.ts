import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import configSchema from "../../../schemas/config.schema.json";
import { renderRuleReference } from "../../../scripts/rule-reference";
import { rules } from "../../../server/src/analysis";
import { awaited } from "../../../server/src/base/steps";
import { checkDiagnostics, parseFixture, today, Workspace } from "../../support/fixture";
import { database, entry, json, sample, sampleTarget, waivers, waiversFile } from "../../support/samples";

/** The rules whose example offers a fix. Without this list, a rule that lost its fixes would pass. */
const withFixes = [
  "ambiguous-baseline-entry",
  "baseline-path-drift",
  "baseline-text-drift",
  "blanket-inline-ignore",
  "conflicting-gate-decisions",
  "contradictory-verdict",
  "display-mismatch",
  "duplicate-entry",
  "duplicate-predicate",
  "duplicate-symbol",
  "empty-sample",
  "expired-entry",
  "expires-soon",
  "gate-too-lenient",
  "glob-in-path",
  "invalid-expiry",
  "late-machine-field",
  "machine-hash-mismatch",
  "malformed-fingerprint",
  "malformed-vuln-id",
  "manifest-mismatch",
  "mislabelled-baseline-entry",
  "no-selector",
  "null-time",
  "path-endpoint-mismatch",
  "path-length-mismatch",
  "path-not-in-graph",
  "path-spans-files",
  "predicate-hash-mismatch",
  "reachable-in-graph",
  "reasoning-to-review",
  "schema-violation",
  "shadowed-entry",
  "short-relative-path",
  "stale-baseline-entry",
  "symbol-not-in-graph",
  "syntax-error",
  "unexpected-bucket",
  "unexpected-tier",
  "unknown-property",
  "unknown-target-symbol",
  "unneeded-difference",
  "unreachable-on-path",
  "unused-entry",
];

const fixesOf = (workspace: Workspace, code: string) =>
  Object.keys(workspace.files).flatMap((name) => workspace.fixes(name, code));

/** Work that starts over after each pause would never end, so the number of pauses is limited. */
function afterPauses<T>(ask: () => T): T {
  const steps = awaited(ask);
  for (let pauses = 0; pauses < 10_000; pauses++) {
    const step = steps.next();
    if (step.done) return step.value;
  }
  assert.fail("The work gets no further between its pauses.");
}

describe("every rule", () => {
  for (const { code, example, safelyFixes } of rules) {
    it(`${code} does what its example says, and each of its fixes cures it`, () => {
      const workspace = checkDiagnostics(example);
      assert.ok(workspace.codes().includes(code));
      const fixes = fixesOf(workspace, code);
      if (withFixes.includes(code)) assert.ok(fixes.length > 0, "the rule has lost its fixes");
      for (const fix of fixes) {
        assert.deepEqual(workspace.after(fix.edit()).codes(), [], fix.title);
        assert.ok(!fix.safe || safelyFixes, "a bulk fix would skip this safe fix");
      }
    });

    it(`${code} gives the same diagnostics and fixes when its work pauses at every step`, () => {
      const pausing = new Workspace(example, today, true);
      const fixed = (workspace: Workspace) => fixesOf(workspace, code).map((fix) => workspace.after(fix.edit()).files);
      assert.deepEqual(
        afterPauses(() => pausing.marks()),
        parseFixture(example).expected,
      );
      assert.deepEqual(
        afterPauses(() => fixed(pausing)),
        fixed(new Workspace(example)),
      );
    });
  }

  it("is in the rule reference", () => assert.equal(readFileSync("docs/rules.md", "utf8"), renderRuleReference()));

  it("can be named in the configuration", () =>
    assert.deepEqual(configSchema.properties.rules.propertyNames.enum, rules.map(({ code }) => code).sort()));
});

describe("running the rules", () => {
  const faulty = { "a.json": json(sample({ targets: [sampleTarget("lookup", { pathLength: 9 })] })) };

  it("takes severities from plumbline.json", () => {
    const withLevel = (level) =>
      new Workspace({ ...faulty, "plumbline.json": json({ rules: { "path-length-mismatch": level } }) })
        .diagnostics("a.json")
        .map(({ severity }) => severity);
    assert.deepEqual([withLevel("error"), withLevel("hint"), withLevel("off")], [["error"], ["hint"], []]);
  });

  it("flags a misspelt rule in plumbline.json", () =>
    void checkDiagnostics(`
--- plumbline.json
{ "rules": { "unused-entyr": "off" } }
             ^^^^^^^^^^^^^^ schema-violation`));

  for (const [format, files] of Object.entries({
    "ground-truth": faulty,
    "predicate-entry": { "a.json": database(entry("x", { A: ["SOLVABLE", 1] })) },
    waivers: { [waiversFile]: waivers({ artifact_path: "a.md" }) },
  })) {
    it(`reports a rule that throws on ${format} as an error, and runs the others`, () => {
      const { check } = rules.find(({ code }) => code === "duplicate-key");
      const original = check[format];
      const [healthy] = new Workspace(files).codes();
      check[format] = () => assert.fail("out of order");
      try {
        const found = new Workspace(files).diagnostics(Object.keys(files)[0]);
        assert.deepEqual(
          found.map(({ code }) => code),
          ["rule-failed", healthy],
        );
        assert.equal(found[0].severity, "error");
        assert.match(found[0].message, /duplicate-key failed.*out of order/);
      } finally {
        check[format] = original;
      }
    });
  }
});
