import assert from "node:assert/strict";
import { diagnosed, examples, freshFolder, open, quickFix, run, screenshot, shows } from "../workbench";

const waivers = ".skill-veil/waivers.yaml";
const waiver = (name: string) =>
  `  # About ${name}\n  - rule_id: RULE_A\n    artifact_path: ./skills/${name}/SKILL.md\n    reason: Read ${name}\n`;
const listOf = (names: string) => `waivers:\n${[...names].map(waiver).join("")}`;

describe("entries in a merge", () => {
  it("are merged by the quick fix on the marker, which one undo takes back", async () => {
    const conflicted = `${listOf("a")}<<<<<<< HEAD\n${waiver("c")}=======\n${waiver("b")}>>>>>>> topic\n`;
    await freshFolder({ ...examples(), [waivers]: conflicted });
    const editor = await open(waivers);
    await diagnosed(waivers, /unresolved merge conflict/);
    await screenshot("conflict");
    await quickFix(editor, "<<<<<<<", /Merge the entries of both sides/);
    await shows(() => editor.document.getText(), listOf("abc"));
    await run("undo");
    await shows(() => editor.document.getText(), conflicted);
  });

  it("are sorted by the quick fix of a hint", async () => {
    await freshFolder({ ...examples(), [waivers]: listOf("jihgfedcba") });
    const editor = await open(waivers);
    const [hint] = await diagnosed(waivers, /not in order of path/);
    assert.equal(editor.document.getText(hint.range), "waivers");
    await quickFix(editor, "waivers", "Sort the entries by path");
    await shows(() => editor.document.getText(), listOf("abcdefghij"));
  });
});
