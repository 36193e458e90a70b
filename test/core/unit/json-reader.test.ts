import fc from "fast-check";
import assert from "node:assert/strict";
import { JsonReader, parsePlainValue } from "../../../server/src/syntax/json-reader";
import { ReadingStopped } from "../../../server/src/syntax/json-recovery";
import { jsonTokens } from "../../../server/src/syntax/json-tokens";

/** Walks the outer `levels` of objects and lists, and leaves what lies deeper to `value`. */
function walk(json: JsonReader<unknown>, levels: number): unknown {
  const opening = json.peek();
  if (levels === 0 || (opening !== "{" && opening !== "[")) return json.value();
  const closing = opening === "{" ? "}" : "]";
  const entries = [];
  json.offset++;
  for (let more = json.hasFirst(closing); more; more = json.hasNext(closing))
    entries.push([opening === "{" && json.key(), walk(json, levels - 1)]);
  return opening === "{" ? Object.fromEntries(entries) : entries.map(([, value]) => value);
}

function read(text: string, windowSize: number, levels = 2) {
  const json = new JsonReader(text, { parse: parsePlainValue, windowSize });
  try {
    const value = walk(json, levels);
    json.finish();
    return { value };
  } catch (error) {
    assert.ok(error instanceof ReadingStopped, error as Error);
    return { fault: error.fault };
  }
}

describe("the streaming JSON reader", () => {
  const size = fc.integer({ min: 1, max: 40 });

  it("accepts what JSON.parse accepts, with the same value, for any window", () => {
    const damage = fc.constantFrom("", "", "", ...'"{}[],: \t1');
    const property = fc.property(fc.jsonValue(), fc.nat(), damage, size, (value, at, extra, window) => {
      const sound = JSON.stringify(value, null, at % 3);
      const text = sound.slice(0, at % sound.length) + extra + sound.slice(at % sound.length);
      assert.deepEqual(read(text, window, at % 4).value, parsePlainValue(text));
    });
    fc.assert(property, { seed: 5, numRuns: 1000 });
  });

  it("blames the last character of a text that is cut off, however much white space follows", () => {
    const { fault } = read(`{ "a": [1,${" ".repeat(100)}`, 8);
    assert.deepEqual([fault.start, fault.end, /cut off/.test(fault.message)], [9, 10, true]);
    assert.match(read(" \n ", 2).fault.message, /empty/);
  });

  it("refuses a value that nests too deep", () =>
    assert.match(read("[".repeat(200) + "]".repeat(200), 1000).fault.message, /nests deeper/));
});

describe("the tokens of half-typed JSON", () => {
  it("end an open string with its line, and leave out comments", () =>
    assert.deepEqual(
      [...jsonTokens(`{ "a\\"": 'b c', # [\n "open: [\r\n /* { */ x/y // }\n}`)].map(({ text }) => text),
      ["{", '"a\\""', ":", "'b c'", ",", '"open: [', "x/y", "}"],
    ));
});
