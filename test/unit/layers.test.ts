import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const mayImport = {
  syntax: /^syntax\//,
  formats: /^(syntax|formats)\/|\.schema\.json$/,
  workspace: /^(syntax|formats|workspace)\//,
  rules: /^(syntax|formats|workspace|rules)\//,
  analysis: /^(syntax|formats|workspace|rules|analysis)(\/|$)/,
  host: /^(analysis$|host\/)/,
  lsp: /^(analysis$|analysis\/view-data$|host\/|lsp\/)|package\.json$/,
  cli: /^(analysis$|host\/|cli\/)|package\.json$/,
};
const pure = ["syntax", "formats", "workspace", "rules", "analysis"];

function sourcesOf(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  return names.map((name) => {
    const text = readFileSync(`${folder}/${name}`, "utf8");
    return {
      name: name.replaceAll("\\", "/"),
      text,
      imports: [...text.matchAll(/ from "([^"]+)";$/gm)].map(([, target]) => target),
    };
  });
}

describe("the layers", () => {
  const sources = sourcesOf("server/src");

  for (const [layer, allowed] of Object.entries(mayImport)) {
    it(`${layer} imports only what lies below it`, () => {
      const own = sources.filter(({ name }) => name.startsWith(`${layer}/`));
      const targets = own.flatMap(({ name, imports }) =>
        imports.filter((target) => target.startsWith(".")).map((target) => posix.join(posix.dirname(name), target)),
      );
      assert.ok(targets.length > 0);
      assert.deepEqual(
        targets.filter((target) => !allowed.test(target)),
        [],
      );
    });
  }

  it("the analysis has no disk, clock or protocol", () => {
    const impure = /"node:(?!crypto|path|util)|"vscode-languageserver|Date\.now|new Date\(\)|process\./;
    assert.deepEqual(
      sources
        .filter(({ name, text }) => pure.includes(name.split("/")[0]) && impure.test(text))
        .map(({ name }) => name),
      [],
    );
  });

  it("nothing can open a network connection", () => {
    const networked = /"(node:)?(net|tls|https?|http2|dgram|dns)"|\bfetch\(|WebSocket|XMLHttpRequest/;
    assert.deepEqual(
      [...sources, ...sourcesOf("client")].filter(({ text }) => networked.test(text)).map(({ name }) => name),
      [],
    );
  });
});
