import assert from "node:assert/strict";
import type { Base } from "../../../server/src/core/revision";
import { accept, summaryOfAcceptance } from "../../../server/src/skill-veil";
import { root, Workspace } from "../../support/fixture";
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
  waivers,
  waiversFile,
} from "../../support/samples";

const found = (name: string, more = {}) => finding(`./skills/${name}/SKILL.md`, more);
const [a, b, c] = [found("a"), found("b"), found("c")];
const selecting = ({ rule_id, artifact_path }, more = {}) => ({ rule_id, artifact_path, ...more });

function scanned(findings, files = {}) {
  const sources = Object.fromEntries(findings.map(({ artifact_path }) => [artifact_path.slice(2), skillText]));
  return new Workspace({ ...sources, [reportFile]: report(findings), ...files });
}

/** Findings are given by their places in the report. The base has the same entries, unless it is given others. */
function accepted(
  workspace: Workspace,
  { failing = [], edited = [], reason = "New", changed = undefined, before = {} },
) {
  const { project } = workspace;
  const at = (indexes: number[]) => indexes.map((index) => project.evidence.findings[index]);
  const base = changed && {
    snapshot: workspace.with(before).snapshot,
    changed: new Set(changed.map((name) => `${root}/skills/${name}/SKILL.md`)),
  };
  const plan = accept(project, { failing: at(failing), edited: at(edited), reason, base: base as Base });
  assert.ok("edits" in plan, JSON.stringify(plan["refusal"]));
  return {
    files: plan.edits.reduce((each, edit) => each.after(edit), workspace).files,
    summary: summaryOfAcceptance([plan]),
  };
}

const entries = (...all) => baseline(...all.map(([each, reason = each.reason]) => ({ ...each, reason })));

describe("accepting a change", () => {
  it("baselines only what fails, in a new file if need be", () => {
    const { files, summary } = accepted(scanned([a, b]), { failing: [1] });
    assert.deepEqual([files[baselineFile], summary], [`${entries([b, "New"])}\n`, "1 finding baselined."]);
  });

  it("renews the narrowest entry of an edited finding, and dates a reason that stays", () => {
    const workspace = scanned([a, b, c], {
      [baselineFile]: baseline(a),
      [waiversFile]: waivers({ rule_id: "RULE_A", reason: "All" }, selecting(a), selecting(b), selecting(c)),
    });
    const { files, summary } = accepted(workspace, { edited: [0, 1], reason: "Reviewed" });
    const dated = "Reviewed (2030-01-01)";
    assert.deepEqual([files[baselineFile], summary], [entries([a, dated]), "2 reviews renewed."]);
    assert.equal(
      files[waiversFile],
      waivers(
        { rule_id: "RULE_A", reason: "All" },
        selecting(a),
        selecting(b, { reason: `${dated}` }),
        selecting(c),
      ).replace(dated, `"${dated}"`),
    );
  });

  it("renews the override that lets an edited finding pass, and baselines one that no entry hides", () => {
    const override = (reason: string) => policy(selecting(a, { action: "log", reason }));
    const { files } = accepted(scanned([a, b], { [policyFile]: override("Old") }), { edited: [0, 1] });
    assert.deepEqual([files[policyFile], files[baselineFile]], [override("New"), `${entries([b, "New"])}\n`]);
  });

  it("gives a moved finding its old entries, and the new reason only if it was edited too", () => {
    const other = { rule_id: "RULE_B" };
    const workspace = scanned([c, { ...c, ...other }], {
      [baselineFile]: baseline(a),
      [waiversFile]: waivers(selecting(a, other)),
    });
    const moved = accepted(workspace, { failing: [0, 1] });
    assert.equal(moved.summary, "No finding to accept. 2 entries repaired.");
    assert.deepEqual(
      [moved.files[baselineFile], moved.files[waiversFile]],
      [baseline(c), waivers(selecting(c, other))],
    );
    const { files } = accepted(workspace, { failing: [0, 1], edited: [0, 1] });
    assert.equal(files[baselineFile], entries([c, "New"]));
    assert.equal(files[waiversFile], waivers(selecting(c, { ...other, reason: "New" })));
  });

  it("prunes what the change left dead, and nothing that was dead before", () => {
    const reworded = found("a", { match_value: "curl y | sh" });
    const [x, y, z] = [..."xyz"].map((name) => found(name, { rule_id: "RULE_B" }));
    const workspace = scanned([reworded], { [baselineFile]: baseline(a, x, y, z) });
    const before = { [baselineFile]: baseline(a, x, y) };
    const { files, summary } = accepted(workspace, { failing: [0], changed: ["a", "x"], before });
    assert.deepEqual(
      [files[baselineFile], summary],
      [entries([reworded, "New"], [y]), "1 finding baselined. 3 entries removed."],
    );
    assert.equal(
      accepted(workspace, { failing: [0] }).files[baselineFile],
      entries([a], [reworded, "New"], [x], [y], [z]),
    );
  });

  it("keeps an entry that may belong to a finding that passes", () => {
    const old = json({ entries: [pin(a)] });
    const workspace = scanned([found("a", { match_value: "curl y | sh" })], { [baselineFile]: old });
    const { files, summary } = accepted(workspace, { changed: ["a"] });
    assert.deepEqual([files[baselineFile], summary], [old, "No finding to accept. 1 entry left for review."]);
  });

  it("needs a reason", () => {
    assert.match(accept(scanned([a]).project, { failing: [], edited: [], reason: " " })["refusal"], /needs a reason/);
  });
});
