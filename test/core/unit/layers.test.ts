import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const domains = ["ground-truth", "predicates", "skill-veil"];
const below = String.raw`^(base|syntax|schema|core)/|\.schema\.json$`;
/** A domain is entered through its index, or for the data that its views draw. */
const above = String.raw`${below}|^analysis$|^host/|^scan-runner/|^(${domains.join("|")})(/view-data)?$|package\.json$`;
const mayImport = {
  base: /^base\//,
  syntax: /^(base|syntax)\//,
  schema: /^(base|syntax|schema)\//,
  core: new RegExp(below),
  ...Object.fromEntries(domains.map((domain) => [domain, new RegExp(`${below}|^${domain}/`)])),
  host: new RegExp(`${below}|^host/`),
  "scan-runner": new RegExp(`${below}|^host/|^scan-runner/|^skill-veil$`),
  lsp: new RegExp(`${above}|^lsp/`),
  cli: new RegExp(`${above}|^cli/`),
};
const pure = ["base", "syntax", "schema", "core", ...domains, "analysis.ts"];

/** Each imports only from itself and from those before it. */
const scannerLayers = [
  "files",
  "agent-files",
  "project",
  "findings",
  "verdicts",
  "moves",
  "edits",
  "review",
  "scan",
  "rules",
  "editor",
];

/** Imports of our own files are given from `folder`, and without an extension. */
function sourcesOf(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  return names.map((written) => {
    const name = written.replaceAll("\\", "/");
    const text = readFileSync(`${folder}/${name}`, "utf8");
    const statements = [...text.matchAll(/^(?:import|export) (type )?(?:[^;"]* from )?"([^"]+)";$/gm)];
    const own = statements
      .filter(([, , target]) => target.startsWith("."))
      .map(([, isType, target]) => ({ isType, target: posix.join(posix.dirname(name), target) }));
    return {
      name,
      text,
      imports: statements.map(([, , target]) => target),
      ownImports: own.map(({ target }) => target),
      runTimeImports: own.filter(({ isType }) => !isType).map(({ target }) => target),
    };
  });
}

/** The first circle that a walk from each file finds, as the files on it. */
function cycleIn(edges: Map<string, string[]>): string[] | undefined {
  const cleared = new Set<string>();
  const walk = (trail: string[], file: string): string[] | undefined => {
    if (trail.includes(file)) return trail.slice(trail.indexOf(file));
    if (cleared.has(file)) return undefined;
    const cycle = (edges.get(file) ?? []).reduce((found, next) => found ?? walk([...trail, file], next), undefined);
    cleared.add(file);
    return cycle;
  };
  return [...edges.keys()].reduce((found, file) => found ?? walk([], file), undefined);
}

describe("the layers", () => {
  const sources = sourcesOf("server/src");
  const importsIn = (folder: string) => {
    const own = sources.filter(({ name }) => name.startsWith(`${folder}/`));
    assert.ok(own.length > 0, `${folder} has no files`);
    return own.flatMap(({ name, ownImports }) => ownImports.map((target) => ({ name, target })));
  };

  for (const [layer, allowed] of Object.entries(mayImport)) {
    it(`${layer} imports only what lies below it`, () =>
      assert.deepEqual(
        importsIn(layer).filter(({ target }) => !allowed.test(target)),
        [],
      ));
  }

  it("every folder of the scanner's domain is a layer", () => {
    const folders = sources.flatMap(({ name }) => /^skill-veil\/([^/]+)\//.exec(name)?.[1] ?? []);
    assert.deepEqual(new Set(folders), new Set(scannerLayers));
  });

  scannerLayers.forEach((layer, index) => {
    it(`skill-veil/${layer} imports only the layers before it`, () => {
      const isAbove = (target: string) =>
        target.startsWith("skill-veil") && !scannerLayers.slice(0, index + 1).includes(target.split("/")[1]);
      assert.deepEqual(
        importsIn(`skill-veil/${layer}`).filter(({ target }) => isAbove(target)),
        [],
      );
    });
  });

  it("the server enters a domain only in the files that serve that domain's views", () =>
    assert.deepEqual(
      importsIn("lsp").filter(({ name, target }) => {
        const [domain] = target.split("/");
        return domains.includes(domain) && !name.includes(`/${domain}`);
      }),
      [],
    ));

  it("nothing below the domains knows the scanner's names, except in comments and rules' examples", () => {
    const below = sources.filter(({ name }) => /^(base|syntax|schema|core|host)\//.test(name));
    const knows = ({ text }) =>
      /skill-veil|match_value/.test(text.replace(/example: `[^]*?`,\n|^ *(\/\/|\/?\*).*/gm, ""));
    assert.deepEqual(
      below.filter(knows).map(({ name }) => name),
      [],
    );
  });

  it("no files import each other in a circle at run time", () => {
    const fileAt = (path: string) => (existsSync(`${path}.ts`) ? `${path}.ts` : `${path}/index.ts`);
    const edges = ["server/src", "client", "bench", "scripts", "test"].flatMap((folder) =>
      sourcesOf(folder).map(({ name, runTimeImports }): [string, string[]] => [
        `${folder}/${name}`,
        runTimeImports.map((target) => fileAt(posix.join(folder, target))),
      ]),
    );
    assert.equal(cycleIn(new Map(edges)), undefined);
    // The check itself must be able to fail.
    const circle = new Map([...edges, ["server/src/core/paths.ts", ["server/src/analysis.ts"]]]);
    assert.ok(cycleIn(circle)?.includes("server/src/core/paths.ts"));
  });

  it("the analysis has no disk, clock or protocol", () => {
    const impure = /"node:(?!crypto|path|util)|"vscode-languageserver|Date\.now|new Date\(\)|process\./;
    assert.deepEqual(
      sources
        .filter(({ name, text }) => pure.includes(name.split("/")[0]) && impure.test(text))
        .map(({ name }) => name),
      [],
    );
  });

  it("only the host and the scan runner touch the disk", () =>
    assert.deepEqual(
      sources
        .filter(
          ({ name, imports }) =>
            !/^(host|scan-runner)\//.test(name) && imports.some((target) => target.startsWith("node:fs")),
        )
        .map(({ name }) => name),
      [],
    ));

  it("no two types share a name", () => {
    const names = sources.flatMap(({ text }) =>
      [...text.matchAll(/^export (?:interface|type|class) (\w+)/gm)].map(([, name]) => name),
    );
    assert.deepEqual(
      names.filter((name, index) => names.indexOf(name) !== index),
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
