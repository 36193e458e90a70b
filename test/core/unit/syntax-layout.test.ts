import fc from "fast-check";
import assert from "node:assert/strict";
import { formatJson } from "../../../server/src/syntax/json-layout";
import { applyEdits } from "../../../server/src/syntax/text";

const spaces = { tabSize: 2, insertSpaces: true };

describe("formatting JSON", () => {
  it("gives what JSON.stringify gives, from any layout", () => {
    const property = fc.property(fc.jsonValue(), fc.constantFrom("", "\t", "  ", "     "), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      assert.equal(applyEdits(text, formatJson(text, spaces)), JSON.stringify(value, null, 2));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("keeps line ends, long numbers, repeated keys and raw tabs", () => {
    const text = '{"a":1.00000000000000000001,\r\n"a":"x\ty"}\r\n';
    assert.equal(
      applyEdits(text, formatJson(text, { tabSize: 4, insertSpaces: false })),
      '{\r\n\t"a": 1.00000000000000000001,\r\n\t"a": "x\ty"\r\n}\r\n',
    );
  });

  it("formats a large text in few edits", () => {
    const value = Array.from({ length: 20_000 }, (_, id) => ({ id }));
    const edits = formatJson(JSON.stringify(value), spaces);
    assert.ok(edits.length < 20 && applyEdits(JSON.stringify(value), edits) === JSON.stringify(value, null, 2));
  });

  it("formats only a range", () => {
    const text = '[{"a":1},{"b":2},{"c":3}]';
    assert.equal(
      applyEdits(text, formatJson(text, spaces, { start: 9, end: 16 })),
      '[{"a":1},\n  {\n    "b": 2\n  },{"c":3}]',
    );
  });
});
