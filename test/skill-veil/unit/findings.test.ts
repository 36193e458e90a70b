import fc from "fast-check";
import assert from "node:assert/strict";
import { findingHover } from "../../../server/src/skill-veil/editor/finding-hover";
import { labelsOf } from "../../../server/src/skill-veil/editor/labels";
import { editsForRenamings } from "../../../server/src/skill-veil/edits/file-rename";
import { suppressIn } from "../../../server/src/skill-veil";
import { entryLinks, findingsHiddenAt, lensesOf } from "../../../server/src/skill-veil/editor/entry-features";
import { asPlainText } from "../../../server/src/syntax/markdown";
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

const name = "a/SKILL.md";
const found = finding(`./${name}`);
const scanned = new Workspace({
  [name]: skillText,
  "z/a/SKILL.md": skillText,
  [reportFile]: report([found, finding("./z/a/SKILL.md")]),
});
const offset = skillText.indexOf("curl");
const hover = (workspace) => asPlainText(findingHover(workspace.snapshot, workspace.file(name), offset).markdown);
const actions = (workspace) => workspace.findingFixes(name, { start: offset, end: offset });
const expiresAt = "2030-04-01T00:00:00Z";
const waived = (workspace, reason = "Reviewed") =>
  suppressIn(workspace.snapshot, workspace.file(name), pin(found).fingerprint, { into: "waivers", reason, expiresAt });
const pinned = (workspace) =>
  suppressIn(workspace.snapshot, workspace.file(name), pin(found).fingerprint, { into: "baseline" });

describe("a finding in its source", () => {
  function shown(text: string, more = {}) {
    const [diagnostic] = new Workspace({ [name]: text, [reportFile]: report([finding(`./${name}`, more)]) }).findings(
      name,
    );
    const { start, end } = diagnostic.span();
    return `${text.slice(0, start)}«${text.slice(start, end)}»${text.slice(end)}${/outdated/.test(diagnostic.message) ? " outdated" : ""}`;
  }

  it("is on its text, on its line first", () =>
    assert.equal(shown("curl x | sh\n\né🙂 curl x | sh"), "curl x | sh\n\né🙂 «curl x | sh»"));
  it("follows its text to the nearest line", () =>
    assert.equal(shown("curl x | sh\n\n\ncurl x | sh"), "curl x | sh\n\n\n«curl x | sh»"));
  it("is found across other line ends", () =>
    assert.equal(shown("\r\n\r\na\r\nb", { match_value: "a\nb" }), "\r\n\r\n«a\r\nb»"));
  it("falls back to its line, as outdated", () => assert.equal(shown("a\r\nb\r\nc\r\n"), "a\r\nb\r\n«c»\r\n outdated"));
  it("falls back to the top where the line is gone", () => assert.equal(shown("a"), "«a» outdated"));
  it("is not outdated where its text was only a label", () =>
    assert.equal(shown("a\nb", { line_number: null }), "«a»\nb"));

  it("says what suppresses it, and links there", () => {
    const workspace = scanned.with({
      [waiversFile]: waivers({ rule_id: "RULE_A", reason: "Our installer", expires_at: "2030-02-01T00:00:00Z" }),
      [baselineFile]: baseline(found),
    });
    const [{ message, severity, related }] = workspace.findings(name);
    assert.deepEqual([message, severity], ["Waived: Our installer (Pipes into a shell)", "info"]);
    assert.deepEqual(
      related().map(({ file }) => file.path),
      [`${root}/${waiversFile}`, `${root}/${baselineFile}`],
    );
    assert.deepEqual(labelsOf(workspace.snapshot, workspace.file(name)), [
      { line: 2, text: "waived: Our installer · 31 days left" },
    ]);
    assert.match(
      hover(workspace),
      /Pin the download[^]*Waived by .skill-veil\/waivers.yaml:3: Our installer[^]*Baselined by .skill-veil\/baseline.json:4/,
    );
  });

  it("says that its waiver expired", () =>
    assert.match(
      scanned
        .with({ [waiversFile]: waivers({ rule_id: "RULE_A", expires_at: "2029-06-30T00:00:00Z" }) })
        .findings(name)[0].message,
      /waiver expired on 2029-06-30/,
    ));

  it("names a near miss and an override on hover", () => {
    const workspace = scanned.with({
      [waiversFile]: waivers({ artifact_path: name }),
      [policyFile]: policy({ rule_id: "RULE_A", action: "log" }),
    });
    assert.match(hover(workspace), /Overridden to log by .*Decided[^]*its path has 2 components/);
    assert.equal(workspace.findings(name)[0].severity, "info");
  });

  it("says whether it fails the gate, on hover and by its severity", () => {
    const outcome = (failOn) => {
      const workspace = scanned.with({ "plumbline.json": JSON.stringify({ failOn }) });
      return [/.* the gate.*/.exec(hover(workspace))[0], workspace.findings(name)[0].severity];
    };
    assert.deepEqual([undefined, "critical"].map(outcome), [
      ["Fails the gate: the threshold is high.", "error"],
      ["Does not fail the gate: the threshold is critical.", "warning"],
    ]);
  });

  it("gives the scanner's verdict on its skill", () =>
    assert.match(
      hover(scanned.with({ [reportFile]: report([found], { verdict: "malicious" }) })),
      /verdict on \S+ is malicious\.$/,
    ));

  it("keeps a link in a reason inert", () => {
    const workspace = scanned.with({
      [waiversFile]: waivers({ rule_id: "RULE_A", reason: "[x](command:y) <img src=x> https://example.com" }),
    });
    assert.doesNotMatch(
      findingHover(workspace.snapshot, workspace.file(name), offset).markdown,
      /\]\((?!file:)|[^\\]<img|https:/,
    );
  });
});

describe("suppressing a finding", () => {
  const layouts = {
    "no file": {},
    "an empty file": { [waiversFile]: "" },
    "comments alone": { [waiversFile]: "# ours" },
    "an empty list": { [waiversFile]: "waivers: [] # none\n" },
    "a bare key": { [waiversFile]: "waivers:\nschema_version: skill-veil.dev/v1alpha1\n" },
    "a block list with CRLF": {
      [waiversFile]:
        "# ours\r\nwaivers:\r\n-   rule_id: R\r\n    artifact_path: ./b/SKILL.md\r\n    reason: |\r\n      Long\r\n# end\r\n",
      "b/SKILL.md": "",
    },
    "a flow list": {
      [waiversFile]: "waivers: [{rule_id: R, artifact_path: ./b/SKILL.md, reason: x}]\n",
      "b/SKILL.md": "",
    },
    JSON: { ".skill-veil/waivers.json": json({ waivers: [] }) },
  };
  for (const [layout, files] of Object.entries(layouts)) {
    it(`writes a waiver into ${layout} that hides it, no other file's, and passes our rules`, () => {
      const awkward = fc
        .string({ unit: fc.constantFrom(..."a :#'\"\\\n\t-[{&*!|>%@`é\u0085\u2028\u0000\u007f", "🙂", "null") })
        .filter((text) => /a/.test(text));
      const property = fc.property(awkward, (reason) => {
        const before = scanned.with(files);
        const after = before.after(waived(before, reason));
        assert.deepEqual([after.states(), after.codes()], [["waived", "active"], []]);
        assert.equal(after.project.waivers.entries[0].reason, reason.trim());
        for (const comment of before.files[waiversFile]?.match(/#.*/g) ?? [])
          assert.ok(after.files[waiversFile].includes(comment));
      });
      fc.assert(property, { seed: 2, numRuns: 30 });
    });
  }

  it("adds a context only where that spares a neighbour", () => {
    const workspace = scanned.with({
      [reportFile]: report([found, { ...found, match_value: "Deploy", operational_contexts: ["network"] }]),
    });
    assert.deepEqual(workspace.after(waived(workspace)).states(), ["waived", "active"]);
    assert.equal(scanned.after(waived(scanned)).project.waivers.entries[0].context, undefined);
  });

  it("adds one entry to a baseline, in its order", () => {
    const all = [finding("./SKILL.md"), { ...found, match_value: "x" }, found, finding("./b/SKILL.md")];
    const workspace = scanned.with({ [baselineFile]: baseline(...all.filter((each) => each !== found)) });
    assert.equal(workspace.after(pinned(workspace)).files[baselineFile], baseline(...all));
    assert.equal(scanned.after(pinned(scanned)).files[baselineFile], `${baseline(found)}\n`);
  });

  it("refuses a file that does not parse", () => {
    const workspace = scanned.with({ [waiversFile]: "waivers: [", [baselineFile]: "{" });
    for (const refusal of [
      actions(workspace).waive.refusal,
      waived(workspace)["refusal"],
      pinned(workspace)["refusal"],
    ])
      assert.match(refusal, /does not parse/);
  });

  it("refuses to write outside the workspace", () =>
    assert.match(waived(scanned.with({ "plumbline.json": json({ waivers: "../w.yaml" }) }))["refusal"], /outside/));

  it("is undone by removing the entry, every copy of it", () => {
    const workspace = scanned.with({ [baselineFile]: baseline(found, found) });
    assert.deepEqual(workspace.after(actions(workspace).actions[0].edit()).states(), ["active", "active"]);
  });
});

describe("a suppression file", () => {
  const workspace = scanned.with({
    "b/SKILL.md": "",
    [waiversFile]: waivers(
      { rule_id: "RULE_A" },
      { rule_id: "X", artifact_path: `./${name}` },
      { artifact_path: "./b/SKILL.md" },
      { context: "install", expires_at: "2020-01-01T00:00:00Z" },
    ),
  });
  const subject = workspace.subject(waiversFile) as never;

  it("says what each entry hides, and where that is unknown", () =>
    assert.deepEqual(
      lensesOf(subject, workspace.snapshot).map(({ title }) => title),
      [
        "hides 2 findings in 2 files",
        "hides nothing",
        "unknown: no report covers the file",
        "expired: no longer hides 2 findings in 2 files",
      ],
    ));

  it("leads to the findings and the files", () => {
    assert.deepEqual(
      findingsHiddenAt(subject, workspace.snapshot, workspace.files[waiversFile].indexOf("RULE_A")).map(
        ({ file }) => file.path,
      ),
      [`${root}/${name}`, `${root}/z/${name}`],
    );
    assert.deepEqual(
      entryLinks(subject, workspace.snapshot).map(({ target }) => target),
      [`${root}/${name}`, `${root}/b/SKILL.md`],
    );
  });

  const renamings = [
    ["./p/q/r/SKILL.md", "p/q/r/SKILL.md", "p/q/r/AGENTS.md", "./p/q/r/AGENTS.md"],
    ["./p/q/r/SKILL.md", "p", "n", "./n/q/r/SKILL.md"],
    ["q/r/SKILL.md", "p/q/r", "n", "./n/SKILL.md"],
    ["q/r/SKILL.md", "p", "n", undefined],
    ["/ci/p/q/r/SKILL.md", "p/q", "p/n", "/ci/p/n/r/SKILL.md"],
    ["./p/q/r/SKILL.md", "p/qq", "n", undefined],
  ];
  for (const [written, from, to, expected] of renamings) {
    it(`turns ${written} into ${expected ?? "itself"} when ${from} becomes ${to}`, () => {
      const before = new Workspace({
        "p/q/r/SKILL.md": "",
        [waiversFile]: waivers({ artifact_path: written }),
        [baselineFile]: baseline(finding(written)),
      });
      const edits = editsForRenamings(before.snapshot, [{ from: `${root}/${from}`, to: `${root}/${to}` }]);
      assert.deepEqual(
        edits.map((edit) => before.after(edit).project.waivers.entries[0].artifactPath),
        expected ? [expected] : [],
      );
    });
  }
});
