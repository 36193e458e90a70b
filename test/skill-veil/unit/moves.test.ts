import fc from "fast-check";
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { editsForRenamings } from "../../../server/src/skill-veil/edits/file-rename";
import { pairOf, repair } from "../../../server/src/skill-veil";
import type { Repair } from "../../../server/src/skill-veil/edits/repair";
import { root, source, Workspace } from "../../support/fixture";
import {
  baseline,
  baselineFile,
  finding,
  json,
  pin,
  report,
  reportFile,
  skillText,
  target,
  waivers,
  waiversFile,
} from "../../support/samples";

const script = (path, more = {}) => finding(path, { matched_on: { referenced_file: { path } }, ...more });
const texts = (path, ...values) => values.map((match_value) => finding(path, { match_value }));

function scanned(findings, files = {}) {
  const sources = Object.fromEntries(findings.map(({ artifact_path }) => [artifact_path.slice(2), skillText]));
  return new Workspace({ ...sources, [reportFile]: report(findings), ...files });
}

function repaired(workspace: Workspace, options = {}) {
  const { edits, notes } = repair(workspace.project, options) as Repair;
  return {
    outcomes: notes.map(({ outcome }) => outcome),
    after: edits.reduce((each, edit) => each.after(edit), workspace),
  };
}

const messages = (workspace: Workspace) => workspace.diagnostics(baselineFile).map(({ message }) => message);

describe("a baseline entry is re-keyed, by its one fix and by repair alike,", () => {
  const path = "./skills/a/SKILL.md";
  const cases = [
    ["from LF to CRLF", texts(path, "a\nb")[0], texts(path, "a\r\nb")[0], /line ends/],
    ["from CRLF to LF", texts(path, "a\r\nb\r")[0], texts(path, "a\nb")[0], /line ends/],
    ["where the match took a carriage return along", texts(path, "a")[0], texts(path, "a\r")[0], /line ends/],
    [
      "after its folder was renamed",
      finding(path),
      finding("./skills/b/SKILL.md"),
      /"skills\/a" has moved to "skills\/b"/,
    ],
    ["after its file was renamed", script("./a/run.sh"), script("./a/go.sh"), /"a\/run.sh" has moved to "a\/go.sh"/],
    [
      "after a move and a change of line ends",
      texts(path, "a\nb")[0],
      texts("./b/SKILL.md", "a\r\nb")[0],
      /moved.*line ends/,
    ],
    [
      "from a composed path",
      finding("./caf\u00e9/SKILL.md"),
      finding("./cafe\u0301/SKILL.md"),
      /Unicode normalisations/,
    ],
    ["from composed text", texts(path, "caf\u00e9")[0], texts(path, "cafe\u0301")[0], /text has another Unicode/],
  ] as const;
  for (const [title, old, current, cause] of cases) {
    it(title, () => {
      const workspace = scanned([current], {
        [baselineFile]: json({ entries: [pin(old)] }),
      });
      const [[message], fixes] = [messages(workspace), workspace.fixes(baselineFile)];
      assert.match(message, cause);
      assert.deepEqual([workspace.states(), fixes.length], [["active"], 1]);
      assert.match(workspace.findings(current.artifact_path.slice(2))[0].message, cause);
      for (const after of [workspace.after(fixes[0].edit()), repaired(workspace, { prune: true }).after])
        assert.equal(after.files[baselineFile], json({ entries: [pin(current)] }));
    });
  }
});

describe("an entry that matches nothing is not pruned", () => {
  const path = "./skills/a/SKILL.md";
  const now = finding(path);
  const ofEarlierScanner = { ...pin(now), fingerprint: hash("sha256", `RULE_A${now.reason}${path}`) };
  const pruned = (entries, files = {}) =>
    repaired(scanned([now], { [baselineFile]: json({ entries }), ...files }), { prune: true }).outcomes;

  it("for a fingerprint that an earlier scanner made", () => {
    assert.deepEqual(pruned([ofEarlierScanner]), ["review"]);
    assert.deepEqual(pruned([{ ...ofEarlierScanner, artifact_path: undefined }]), ["kept"]);
    assert.deepEqual(pruned([ofEarlierScanner], { [waiversFile]: waivers({ rule_id: "RULE_A" }) }), ["kept"]);
    assert.deepEqual(pruned([ofEarlierScanner, pin(now)]), ["removed"]);
  });

  it("by the fix for all stale entries, while it is on offer", () => {
    const gone = ["b", "c"].map((name) => pin(finding(`./${name}/SKILL.md`, { rule_id: "RULE_B" })));
    const workspace = scanned([now], { [baselineFile]: json({ entries: [...gone, ofEarlierScanner] }) });
    const all = workspace.fixes(baselineFile).find(({ title }) => title.startsWith("Remove all"));
    assert.equal(workspace.after(all.edit()).files[baselineFile], json({ entries: [ofEarlierScanner] }));
  });

  it("in a checkout that lacks its file, which git ignores", () => {
    const ignored = "./.venv/lib/a/SKILL.md";
    const entries = [pin(finding(ignored)), pin(now)];
    const files = { [waiversFile]: waivers({ rule_id: "RULE_B", artifact_path: ignored }) };
    assert.deepEqual(pruned(entries, { ...files, ".gitignore": ".venv/\n" }), ["kept", "kept"]);
    assert.deepEqual(pruned(entries, files), ["removed", "removed"]);
  });
});

describe("a baseline entry for which the scanner would reject the file", () => {
  it("hides nothing, though it has a finding's fingerprint", () => {
    const found = finding("./skills/a/SKILL.md");
    const stateWith = (more) =>
      scanned([found], { [baselineFile]: json({ entries: [{ ...pin(found), ...more }] }) }).states()[0];
    assert.equal(stateWith({}), "baselined");
    for (const fault of [{ reason: " " }, { rule_id: undefined }, { owner: "ops" }])
      assert.equal(stateWith(fault), "active");
  });
});

describe("a move outside git and the editor", () => {
  const [a, b, c] = ["a", "b", "c"].map((name) => `./skills/${name}/SKILL.md`);

  it("gives one diagnostic for each folder, and repeated entries become one", () => {
    const under = (folder) => [
      ...texts(`./${folder}/SKILL.md`, `${folder.length}`, "y"),
      script(`./${folder}/scripts/run.sh`, { match_value: `${folder.length}` }),
    ];
    const [before, after] = [
      [...under("p"), ...under("qq")],
      [...under("x"), ...under("yy")],
    ];
    const workspace = scanned(after, { [baselineFile]: baseline(...before, before[0]) });
    assert.deepEqual(messages(workspace), [
      'This entry and 3 others hide nothing, because "p" has moved to "x".',
      'This entry and 2 others hide nothing, because "qq" has moved to "yy".',
    ]);
    assert.equal(repaired(workspace).after.files[baselineFile], baseline(...after));
  });

  it("is not a copy", () => {
    const files = { "skills/a/SKILL.md": "", [reportFile]: json([target(a, []), target(b, [finding(b)])]) };
    const workspace = scanned([finding(b)], { ...files, [baselineFile]: baseline(finding(a)) });
    assert.deepEqual([workspace.codes(), repaired(workspace).after.states()], [["stale-baseline-entry"], ["active"]]);
  });

  it("is not claimed for a deleted file that shares one text in three with another", () => {
    const workspace = scanned(texts(b, "label"), { [baselineFile]: baseline(...texts(a, "label", "x", "y")) });
    const { after, outcomes } = repaired(workspace, { prune: true });
    assert.deepEqual([after.states(), outcomes], [["active"], ["review", "removed", "removed"]]);
  });

  it("is not claimed for a stranger, once the namesake has entries of its own", () => {
    const [old, moved, stranger] = ["./old/a/SKILL.md", "./new/a/SKILL.md", "./other/SKILL.md"].map((path) =>
      finding(path),
    );
    const workspace = scanned([moved, stranger], { [baselineFile]: baseline(old, moved) });
    assert.deepEqual(repaired(workspace).after.files, workspace.files);
    assert.deepEqual(workspace.codes(), ["ambiguous-baseline-entry"]);
  });

  const ambiguous = {
    "an entry fits two findings": scanned([finding(b), finding(c)], { [baselineFile]: baseline(finding(a)) }),
    "two entries fit one finding": scanned([finding(c)], { [baselineFile]: baseline(finding(a), finding(b)) }),
  };
  for (const [title, workspace] of Object.entries(ambiguous)) {
    it(`is ambiguous where ${title}, and is neither re-keyed nor pruned`, () => {
      assert.deepEqual(new Set(workspace.codes()), new Set(["ambiguous-baseline-entry"]));
      assert.doesNotMatch(messages(workspace).join(), /fixed/);
      assert.deepEqual(repaired(workspace, { prune: true }).after.files, workspace.files);
      for (const fix of workspace.fixes(baselineFile))
        assert.equal(
          workspace
            .after(fix.edit())
            .states()
            .filter((state) => state === "baselined").length,
          1,
        );
    });
  }

  it("leads to the one file that has all of the entries' findings", () => {
    const workspace = scanned([...texts(b, "label"), ...texts(c, "label", "x")], {
      [baselineFile]: baseline(...texts(a, "label", "x")),
    });
    assert.deepEqual(repaired(workspace).after.states(), ["active", "baselined", "baselined"]);
  });

  it("leaves identical files for review", () => {
    const skill = (name: string, own: string) => [
      ...texts(`./${name}/SKILL.md`, own),
      script(`./${name}/scripts/shared.py`),
    ];
    const before = [...skill("docx", "d"), ...skill("xlsx", "x"), ...skill("deleted", "p")];
    const now = [...skill("word", "d"), ...skill("sheets", "x")];
    const workspace = scanned([...now, ...skill("unreviewed", "u")], { [baselineFile]: baseline(...before) });
    const { after } = repaired(workspace, { prune: true });
    assert.equal(after.files[baselineFile], baseline(now[0], before[1], now[2], before[3], before[5]));
    assert.deepEqual(after.states().slice(-2), ["active", "active"]);
  });

  it("takes a waiver along where the baseline proves it, and else offers the namesake", () => {
    const waiver = { [waiversFile]: waivers({ rule_id: "RULE_A", artifact_path: "./skills/a/run.sh" }) };
    const unproven = scanned([finding(b), script("./skills/b/run.sh")], waiver);
    const proven = unproven.with({ [baselineFile]: baseline(finding(a)) });
    assert.deepEqual(repaired(proven, { prune: true }).after.states(), ["baselined", "waived"]);
    assert.deepEqual(repaired(unproven).after.states(), ["active", "active"]);
    assert.deepEqual(unproven.after(unproven.fixes(waiversFile)[0].edit()).states(), ["active", "waived"]);
  });
});

describe("a rule that reports other text in the same file", () => {
  const [old, current] = texts("./a/SKILL.md", "run", "run(");
  const workspace = scanned([current], { [baselineFile]: baseline({ ...old, reason: "Our build" }) });
  const accepted = baseline({ ...current, reason: "Our build" });

  it("is offered for review, and neither re-keyed nor pruned unasked", () => {
    const { outcomes, after } = repaired(workspace, { prune: true });
    assert.deepEqual([outcomes, after.files], [["review"], workspace.files]);
    assert.ok(workspace.fixes(baselineFile).every(({ safe }) => !safe));
  });

  it("is offered with the reason as it is now typed", () => {
    const typed = workspace.with({});
    const titles = () =>
      typed
        .findingFixes("a/SKILL.md")
        .actions.map(({ title }) => title)
        .join();
    assert.match(titles(), /"Our build"/);
    typed.snapshot.setBuffer(
      `${root}/${baselineFile}`,
      source(baseline({ ...old, reason: "Our tests" }), baselineFile),
    );
    assert.match(titles(), /"Our tests"/);
  });

  it("keeps the old reason when it is accepted from the entry, the finding or the command", () => {
    const { actions } = workspace.findingFixes("a/SKILL.md");
    const { baseline: file, evidence } = workspace.project;
    for (const after of [
      workspace.after(workspace.fixes(baselineFile)[0].edit()),
      workspace.after(actions[0].edit()),
      repaired(workspace, { accept: [pairOf(file.entries[0], evidence.findings[0])] }).after,
    ])
      assert.equal(after.files[baselineFile], accepted);
  });
});

describe("a rename in the editor", () => {
  const paths = ["./s/a/SKILL.md", "./s/a/x/run.sh", "./s/ab/SKILL.md", "./t/SKILL.md"];
  const findingsAt = (all: string[]) =>
    all.flatMap((path) => ["RULE_A", "RULE_B", "RULE_C"].map((rule_id) => script(path, { rule_id })));
  const entriesFor = (all: string[]) => ({
    [waiversFile]: waivers(...all.map((artifact_path) => ({ rule_id: "RULE_A", artifact_path }))),
    [baselineFile]: baseline(...findingsAt(all).filter(({ rule_id }) => rule_id === "RULE_B")),
  });
  const moved = (name: string, from: string, to: string) =>
    `${name}/`.startsWith(`${from}/`) ? to + name.slice(from.length) : name;

  function rename(workspace: Workspace, from: string, to: string) {
    const renaming = { from: `${root}/${from}`, to: `${root}/${to}` };
    const { files } = editsForRenamings(workspace.snapshot, [renaming]).reduce(
      (each, edit) => each.after(edit),
      workspace,
    );
    const after = new Workspace(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [moved(name, from, to), text])),
    );
    after.snapshot.setRenamings([...workspace.snapshot.renamings, renaming]);
    return after;
  }
  const shown = ({ project: { evidence, audit } }: Workspace) =>
    evidence.findings.map((each) => [each.where.file, each.finding.fingerprint, audit.stateOf(each)]);

  it("shows what the next scan will, with the entries that it needs", () => {
    const step = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom("", "s/", "deep/er/"));
    const property = fc.property(fc.array(step, { minLength: 1, maxLength: 3 }), (steps) => {
      let [workspace, current] = [scanned(findingsAt(paths), entriesFor(paths.toSorted())), paths];
      for (const [index, [which, depth, folder]] of steps.entries()) {
        const names = current[which % current.length].split("/").slice(1);
        const [from, to] = [names.slice(0, 1 + (depth % names.length)).join("/"), `${folder}new${index}`];
        fc.pre(!to.startsWith(`${from}/`));
        workspace = rename(workspace, from, to);
        current = current.map((path) => `./${moved(path.slice(2), from, to)}`);
        const rescanned = scanned(findingsAt(current), entriesFor(current.toSorted()));
        assert.deepEqual(shown(workspace), shown(rescanned));
        for (const name of [waiversFile, baselineFile]) assert.equal(workspace.files[name], rescanned.files[name]);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });

  it("is undone by putting the files back, even behind the editor's back", () => {
    const before = scanned(findingsAt(paths), entriesFor(paths));
    const undone = before.with({});
    undone.snapshot.setRenamings(rename(before, "s/a", "s/b").snapshot.renamings);
    assert.deepEqual(shown(undone), shown(before));
  });

  it("leaves no duplicate where a file of the new name left entries behind", () => {
    const [old, taken] = ["./s/a/SKILL.md", "./s/b/SKILL.md"];
    const { files } = rename(scanned(findingsAt([old]), entriesFor([taken, old])), "s/a", "s/b");
    for (const [name, text] of Object.entries(entriesFor([taken]))) assert.equal(files[name], text);
  });
});
