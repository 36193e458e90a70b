import fc from "fast-check";
import assert from "node:assert/strict";
import { parse } from "yaml";
import { safeEditOf } from "../../../server/src/core/actions";
import { repair, suppress } from "../../../server/src/skill-veil";
import { editsForRenamings } from "../../../server/src/skill-veil/edits/file-rename";
import { root, Workspace } from "../../support/fixture";
import {
  baselineFile,
  finding,
  json,
  pin,
  policyFile,
  report,
  reportFile,
  skillText,
  waiversFile,
} from "../../support/samples";

const pathOf = (name: string) => `./skills/${name}/SKILL.md`;
/** Only "d" has a text of its own, so that it is no candidate for the others' entries. */
const found = (name: string) => finding(pathOf(name), name === "d" ? { match_value: "curl x" } : {});
const waiver = (name: string, more = "") =>
  `  # About ${name}\n  - rule_id: RULE_A\n    artifact_path: ${pathOf(name)}\n    reason: Read ${name}\n${more}`;
const waiverList = (names: string) => `# The file\nwaivers:\n${[...names].map((name) => waiver(name)).join("")}`;
const pinList = (names: string) => json({ entries: [...names].map((name) => pin(found(name))) });

function project(skills: string, files: Record<string, string>) {
  const sources = Object.fromEntries([...skills].map((name) => [pathOf(name).slice(2), skillText]));
  return new Workspace({ ...sources, [reportFile]: report([...skills].map(found)), ...files });
}

function actionsIn(workspace: Workspace, name: string) {
  return workspace.format(name).actions(workspace.subject(name), workspace.snapshot, { start: 0, end: 0 });
}

function resolved(name: string, text: string) {
  const workspace = new Workspace({ [name]: text });
  const [action] = actionsIn(workspace, name);
  return { title: action.title, text: workspace.after(action.edit()).files[name] };
}

describe("the order of entries", () => {
  const added = (files, into, skill: string) => {
    const workspace = project(skill, files);
    const addition = suppress(workspace.project, workspace.project.evidence.findings, { into, reason: "New" });
    const [text] = Object.values(workspace.after("edit" in addition ? addition.edit : undefined).files).slice(-1);
    return [...text.matchAll(/skills\/(\w)/g)].map(([, name]) => name).join("");
  };
  const sorted = (name: string, text: string) => {
    const workspace = new Workspace({ [name]: text });
    return workspace.after(safeEditOf(workspace.file(name), workspace.diagnostics(name))).files[name];
  };

  it("is that of their paths, in waivers as in a baseline", () => {
    for (const [skill, order] of Object.entries({ a: "abdf", c: "bcdf", g: "bdfg" })) {
      assert.equal(added({ [waiversFile]: waiverList("bdf") }, "waivers", skill), order);
      assert.equal(added({ [baselineFile]: pinList("bdf") }, "baseline", skill), order);
    }
  });

  it("in an older file stays, and new entries still go to different places", () => {
    assert.equal(added({ [baselineFile]: pinList("xbmz") }, "baseline", "c"), "xbcmz");
    assert.equal(added({ [baselineFile]: pinList("xbmz") }, "baseline", "n"), "xbmnz");
  });

  it("is kept when a file moves, and an entry takes its comment along", () => {
    const workspace = project("bdf", { [waiversFile]: waiverList("bdf"), [baselineFile]: pinList("bdf") });
    const edits = editsForRenamings(workspace.snapshot, [{ from: `${root}/skills/b`, to: `${root}/skills/g` }]);
    const { files } = edits.reduce((each, edit) => each.after(edit), workspace);
    assert.equal(files[baselineFile], pinList("dfg"));
    assert.equal(files[waiversFile], waiverList("dfb").replace("skills/b", "skills/g"));
  });

  it("is kept by a repair, which leaves overrides where they are", () => {
    const overrides = waiverList("bd")
      .replace("waivers", "overrides")
      .replaceAll("    reason", "    action: log\n    reason");
    const workspace = project("dg", { [baselineFile]: pinList("bd"), [policyFile]: overrides });
    const plan = repair(workspace.project);
    const { files } = ("edits" in plan ? plan.edits : []).reduce((each, edit) => each.after(edit), workspace);
    assert.equal(files[baselineFile], pinList("dg"));
    assert.equal(files[policyFile], overrides.replace("skills/b", "skills/g"));
  });

  it("comes from one safe fix, whatever the layout", () => {
    const layouts = [
      (text) => text,
      (text) => text.replaceAll("\n", "\r\n"),
      (text) => text.trimEnd(),
      (text) => text.replace(/(Read \w\n)(?=.)/g, "$1\n"),
      (text) => text.replaceAll("RULE_A\n", "RULE_A # beside\n"),
    ];
    const orders = fc.shuffledSubarray([..."abcdefghijk"], { minLength: 11 }).map((names) => names.join(""));
    const property = fc.property(orders, fc.constantFrom(...layouts), (names, laidOut) => {
      assert.equal(sorted(waiversFile, laidOut(waiverList(names))), laidOut(waiverList("abcdefghijk")));
      assert.equal(sorted(baselineFile, laidOut(pinList(names))), laidOut(pinList("abcdefghijk")));
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it("is not asked of a short file, of overrides, or of a file with anchors", () => {
    const long = waiverList("kjihgfedcba");
    const codes = (name, text) => new Workspace({ [name]: text }).codes();
    assert.deepEqual(codes(waiversFile, long), ["unsorted-entries"]);
    assert.deepEqual(codes(waiversFile, waiverList("cba")), []);
    assert.deepEqual(codes(waiversFile, long.replace("Read k", "&why Read k").replace("Read a", "*why")), []);
    const overrides = long.replace("waivers", "overrides").replaceAll("    reason", "    action: log\n    reason");
    assert.deepEqual(codes(policyFile, overrides), []);
  });
});

describe("the fix of a conflict", () => {
  const conflict = (ours: string, theirs: string, base?: string) =>
    `<<<<<<< HEAD\n${ours}${base === undefined ? "" : `||||||| base\n${base}`}=======\n${theirs}>>>>>>> topic\n`;
  const around = (middle: string) => waiverList("a") + middle + waiver("z");
  const until = (year: number) => `    expires_at: ${year}-01-01T00:00:00Z\n`;

  it("keeps the entries of both sides in order, with their comments", () => {
    for (const lineBreak of ["\n", "\r\n"]) {
      const text = around(conflict(waiver("c") + waiver("e"), waiver("b") + waiver("d")));
      const fixed = resolved(waiversFile, text.replaceAll("\n", lineBreak));
      assert.equal(fixed.text, waiverList("abcdez").replaceAll("\n", lineBreak));
      assert.match(fixed.title, /without a merge base/);
    }
  });

  it("revives none that a side removed, even if the other has renewed it", () => {
    const text = around(conflict(waiver("c"), waiver("b", until(2032)) + waiver("d"), waiver("b") + waiver("c")));
    assert.deepEqual(resolved(waiversFile, text), {
      title: "Merge the entries of both sides",
      text: waiverList("adz"),
    });
  });

  it("keeps both reasons and the earlier expiry, where both sides changed them", () => {
    const version = (reason: string, year: number) => waiver("b", until(year)).replace("Read b", reason);
    const text = around(conflict(version("Ours", 2033), version("Theirs", 2032), version("Old", 2031)));
    assert.equal(resolved(waiversFile, text).text, around(version('"Ours; Theirs"', 2032)));
  });

  it("does without a base that the zdiff3 style has broken, and says so", () => {
    const rest = (name: string) => `    artifact_path: ${pathOf(name)}\n    reason: Read ${name}\n`;
    const { title, text } = resolved(
      waiversFile,
      `waivers:\n  - rule_id: RULE_A\n${conflict(rest("b"), rest("c"), "")}`,
    );
    assert.match(title, /without a merge base/);
    assert.equal(text, `waivers:\n  - rule_id: RULE_A\n${rest("b")}  - rule_id: RULE_A\n${rest("c")}`);
  });

  it("is not offered for a policy, or where a side is broken", () => {
    const text = around(conflict(waiver("b"), waiver("c")));
    assert.deepEqual(actionsIn(new Workspace({ [policyFile]: text.replace("waivers", "overrides") }), policyFile), []);
    assert.deepEqual(actionsIn(new Workspace({ [waiversFile]: text.replace("Read c", "[") }), waiversFile), []);
  });
});

describe('two entries that "Accept Both Changes" has fused', () => {
  const [b, c] = ["b", "c"].map((name) => pin(found(name)));
  const fused = (first: object, keys: string[], comma: string) => {
    const lines = (entry, names) => names.map((key) => `      "${key}": ${JSON.stringify(entry[key])}`).join(",\n");
    return `{\n  "entries": [\n    {\n${lines(first, keys)}${comma}\n${lines(c, Object.keys(c))}\n    }\n  ]\n}`;
  };
  const withSharedReason = fused(b, ["fingerprint", "rule_id", "artifact_path"], ",");

  it("are split in JSON, with one reason or with two", () => {
    assert.equal(resolved(baselineFile, withSharedReason).text, pinList("bc"));
    const own = { ...b, reason: "Its own" };
    assert.equal(resolved(baselineFile, fused(own, Object.keys(b), "")).text, json({ entries: [own, c] }));
  });

  it("are split in YAML, and both keep the rule and the expiry that they shared", () => {
    const text = `waivers:\n  - rule_id: R\n    artifact_path: ./b\n    reason: B\n    artifact_path: ./c\n    reason: C\n    expires_at: 2031-01-01T00:00:00Z\n`;
    const shared = { rule_id: "R", expires_at: "2031-01-01T00:00:00Z" };
    assert.deepEqual(parse(resolved(waiversFile, text).text).waivers, [
      { ...shared, artifact_path: "./b", reason: "B" },
      { ...shared, artifact_path: "./c", reason: "C" },
    ]);
  });

  it("are not seen in one entry with two reasons", () => {
    const workspace = new Workspace({ [waiversFile]: waiverList("a") + "    reason: Again\n" });
    assert.deepEqual(actionsIn(workspace, waiversFile), []);
  });

  it("let nothing else write into their file", () => {
    const workspace = project("bd", { [baselineFile]: withSharedReason.replace("[", `[${json(pin(found("x")))},`) });
    const { project: own, snapshot } = workspace;
    const attempts = [
      suppress(own, own.evidence.findings, { into: "baseline", reason: "New" }),
      repair(own, { prune: true }),
      ...workspace.fixes(baselineFile).map((fix) => fix.edit()),
      ...editsForRenamings(snapshot, [{ from: `${root}/skills/b`, to: `${root}/skills/g` }]),
    ];
    assert.ok(attempts.length > 2);
    for (const attempt of attempts) assert.match("refusal" in attempt ? attempt.refusal : "", /Mend it first/);
  });
});
