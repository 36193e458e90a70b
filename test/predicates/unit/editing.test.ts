import fc from "fast-check";
import assert from "node:assert/strict";
import { readAs } from "../../../server/src/core/read";
import { OpenDocument } from "../../../server/src/lsp/open-document";
import { databaseFormat } from "../../../server/src/predicates";
import { Workspace } from "../../support/fixture";
import { database, entry } from "../../support/samples";

describe("a backend's name", () => {
  const own = database(
    entry("a", { Here: ["VALID", 1], 'Odd "$1}': ["VALID", 1] }),
    entry("b", { Taken: ["VALID", 1] }),
  );
  const offers = async (marked: string) => {
    const workspace = new Workspace({ "run/db.json": marked.replace("|", "") });
    return databaseFormat.complete(workspace.subject("run/db.json") as never, workspace.snapshot, marked.indexOf("|"));
  };

  it("completes as NeuroB's usual ones in a file without results", async () => {
    const all = await offers(database(entry("a", {})).replace('"results":{', '"results":{"|"'));
    assert.deepEqual(
      all.map(({ label }) => label.replace(/\[.*/, "")),
      ["ProB", "Kodkod", "Z3", "SMT_SUPPORTED_INTERPRETER"],
    );
  });

  it("completes from the file, without those that the entry has", async () => {
    const all = await offers(own.replaceAll("2500000000", "77").replace('"Taken"', '"|""Taken"'));
    assert.deepEqual(
      all.map(({ label }) => label),
      ["Here", 'Odd "$1}'],
    );
    assert.ok(all[1].text.startsWith(String.raw`"Odd \\"\$1\}": {`));
    assert.match(all[0].text, /^"Here": \{[^]*"timeout-in-ns": \$\{3:77\}\n\},$/);
  });

  for (const typed of ['"|', '"He|', '"He[|', '"He[|]'])
    it(`leaves the next key its quote, after typing ${typed}`, async () => {
      const marked = own.replace('"Taken"', `${typed}"Taken"`);
      const [{ span, text }, ...others] = await offers(marked);
      assert.equal(marked.replace("|", "").slice(span.start, span.end), typed.replace("|", ""));
      assert.match(text, /^"Here": \{[^]*\},$/);
      assert.ok(others.every(({ label }) => label !== "Taken"));
    });

  it("replaces only the key where the result is there, and never offers what is being typed", async () => {
    const all = await offers(own.replace('"Taken"', '"He|"'));
    assert.deepEqual([all[0].text, all.filter(({ label }) => label === "He")], ['"Here"', []]);
  });
});

describe("the outline during a syntax error", () => {
  it("keeps the entries before it", () => {
    const text = database(entry("a"), entry("b"), entry("c"));
    const colons = [...text.matchAll(/":/g)].map(({ index }) => index + 1);
    const property = fc.property(fc.constantFrom(...colons), fc.constantFrom("", ",,", '"'), (at, inserted) => {
      const buffer = new OpenDocument({ uri: "untitled:a", languageId: "json", version: 0, text });
      const { snapshot } = new Workspace({});
      const read = () => (snapshot.setBuffer(buffer.path, buffer.file), readAs(snapshot, "predicates", buffer.path));
      read();
      const [start, end] = [at, at + 1].map((character) => ({ line: 0, character }));
      buffer.update([{ range: { start, end }, text: inserted }], 1);
      const children = databaseFormat.outline(read() as never).flatMap((machine) => machine.children);
      assert.deepEqual(
        children.map(({ name, span }) => [
          name,
          buffer.file.text.slice(span.start, span.end).replace(/(?<=^.{12}).*(?=.{3}$)/, ""),
        ]),
        [..."abc"]
          .filter((name) => text.indexOf("}}}", text.indexOf(`"${name}"`)) < at)
          .map((name) => [name, '{"predicate"}}}']),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
