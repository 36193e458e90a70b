import fc from "fast-check";
import assert from "node:assert/strict";
import { parse } from "yaml";
import { yamlScalar } from "../../../server/src/syntax/spelling";

describe("a text that is written as YAML", () => {
  it("reads back as that text, even where it looks like a number or a keyword", () => {
    const pieces = fc.constantFrom(..."_/.-+@ 01e", "0x", "0o", "null", "true", ".inf", ".nan", "a");
    const property = fc.property(fc.array(pieces, { maxLength: 5 }), (parts) => {
      assert.deepEqual(parse(`key: ${yamlScalar(parts.join(""))}`), { key: parts.join("") });
    });
    fc.assert(property, { seed: 27, numRuns: 2000 });
  });

  it("has no quotes where it needs none", () =>
    assert.deepEqual(
      ["RULE_A", "./a/SKILL.md", "Reviewed", "1e3", "null"].map((text) => yamlScalar(text)),
      ["RULE_A", "./a/SKILL.md", "Reviewed", '"1e3"', '"null"'],
    ));
});
