import assert from "node:assert/strict";
import { safeEditOf } from "../../../server/src/core/actions";
import { validate } from "../../../server/src/schema/validate";
import { parseJson } from "../../../server/src/syntax/json";
import { root, Workspace } from "../../support/fixture";
import { database, entry, json, policyFile, sample, waiversFile } from "../../support/samples";

const name = "ground-truth.json";
const good = json(sample());

function fixed(file: string, text: string, title: RegExp) {
  const workspace = new Workspace({ [file]: text });
  assert.equal(
    safeEditOf(workspace.snapshot.read(`${root}/${file}`), workspace.diagnostics(file)),
    undefined,
    "nothing here is fixed in bulk",
  );
  const fixes = workspace.fixes(file);
  const fix = fixes.find((each) => title.test(each.title));
  assert.ok(fix, fixes.map((each) => each.title).join());
  return workspace.after(fix.edit()).files[file];
}

describe("JSON that does not parse", () => {
  const slips: [string, string, RegExp][] = [
    ['"annotator": "tests"', '"annotator": "tests",', /Remove the comma/],
    ['"confidence": 0.8,', '"confidence": 0.8', /Add the missing comma/],
    ['"sym:java:main",\n', '"sym:java:main"\n', /Add the missing comma/],
  ];
  for (const [right, wrong, title] of slips) {
    for (const lineBreak of ["\n", "\r\n"]) {
      it(`is mended at ${JSON.stringify(wrong + lineBreak)}`, () => {
        const [broken, expected] = [good.replace(right, wrong), good].map((text) => text.replaceAll("\n", lineBreak));
        assert.equal(fixed(name, broken, title), expected);
      });
    }
  }

  it("is mended in a database, within and between records", () => {
    const text = database(entry("a"), entry("b"));
    assert.equal(fixed("db.json", text.replace('},{"predicate"', '}{"predicate"'), /missing comma/), text);
    assert.equal(fixed("db.json", text.replace("}]", "},]"), /Remove the comma/), text);
  });
});

describe("missing keys", () => {
  it("are added in their place, with each value to choose from", () =>
    assert.equal(fixed(name, good.replace(/ *"bucket".*\n/, ""), /"bucket": "direct"/), good));

  it("are added together, and what the author must say stays marked", () => {
    const text = fixed(policyFile, "overrides:\n  - rule_id: R\n", /Add "action" and "reason"/);
    assert.equal(text, 'overrides:\n  - rule_id: R\n    action: ""\n    reason: ""\n');
    assert.deepEqual(new Workspace({ [policyFile]: text }).codes(), ["schema-violation"]);
  });

  it("are added before a machine's entries", () => {
    const text = database(entry("a"));
    assert.equal(
      JSON.stringify(JSON.parse(fixed("db.json", text.replace('"formalism":"CLASSICALB",', ""), /CLASSICALB/))),
      text,
    );
  });
});

describe("a value that its schema marks as secret", () => {
  it("is named by its type, and never repeated", () => {
    const messages = (secret: boolean) =>
      validate(parseJson('{ "pin": 4711 }'), {
        type: "object",
        properties: { pin: { type: "string", secret } },
      }).violations.map(({ message }) => message);
    assert.deepEqual([true, false].flatMap(messages), [
      '"pin" must be a string, not a number.',
      '"pin" must be a string, not 4711.',
    ]);
  });
});

describe("a key that lacks a word", () => {
  it("is reported as standing for the whole one", () => {
    const text = good.replace("expectedGateDecisions", "gateDecisions");
    assert.deepEqual(new Workspace({ [name]: text }).codes(), ["unknown-property"]);
    assert.equal(fixed(name, text, /Rename/), good);
    assert.match(fixed(waiversFile, "waivers:\n  - rule: R\n    reason: x\n", /Rename/), /rule_id: R/);
  });

  it("is left alone beside the whole one", () =>
    assert.deepEqual(new Workspace({ [name]: json(sample({ gateDecisions: [] })) }).codes(), []));
});
