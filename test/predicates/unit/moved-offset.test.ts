import fc from "fast-check";
import assert from "node:assert/strict";
import { movedOffset } from "../../../client/src/moved-offset";
import { sortDatabase } from "../../../server/src/predicates/layout";
import { applyEdits, type TextEdit } from "../../../server/src/syntax/text";
import { Workspace } from "../../support/fixture";
import { entry, json, machine } from "../../support/samples";

const sorted = (text: string) =>
  applyEdits(text, sortDatabase(new Workspace({ "db.json": text }).subject("db.json")) as TextEdit[]);

describe("a place in a database that is sorted", () => {
  const machineOf = (name: string, ...texts: string[]) =>
    JSON.stringify({ [name]: machine(texts.map((text) => entry(text, { Z3: ["VALID", 1], A: ["ERROR", 2] }))) }).slice(
      1,
      -1,
    );
  const oneLine = `{${machineOf("z.mch", "first", 'a "}" b')},${machineOf("a.mch", "third")}}`;
  const shuffled = `{${machineOf("m.mch", "first")},${machineOf("a.mch", "second")},${machineOf("m.mch", "third")}}`;

  for (const [name, text] of Object.entries({ oneLine, formatted: json(JSON.parse(oneLine)), shuffled }))
    it(`stays on its character of its key or value: ${name}`, () => {
      const after = sorted(text);
      assert.notEqual(after, text);
      for (const word of ["first", "third", "a.mch"])
        assert.equal(movedOffset(text, after, text.indexOf(word) + 2), after.indexOf(word) + 2);
      const reached = new Set<number>();
      for (const { index } of text.matchAll(/\w/g)) {
        const moved = movedOffset(text, after, index);
        assert.equal(after[moved], text[index]);
        assert.ok(!reached.has(moved));
        reached.add(moved);
      }
    });

  it("stays where it is in any JSON that did not change", () => {
    const property = fc.property(fc.jsonValue(), fc.constantFrom(0, 2), fc.nat(), (value, indent, number) => {
      const text = JSON.stringify({ value }, undefined, indent);
      const offset = number % (text.length + 1);
      assert.equal(movedOffset(text, text, offset), offset);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
