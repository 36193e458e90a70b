// Bundles the extension, the server, the command and the views into dist/.
import { build } from "esbuild";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const debugging = process.argv.includes("--debug");
const common = { bundle: true, minify: !debugging, sourcemap: debugging, metafile: true, legalComments: "none" };

rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...common,
    entryPoints: {
      extension: "client/src/extension.ts",
      server: "server/src/lsp/main.ts",
      cli: "server/src/cli/main.ts",
    },
    outdir: "dist",
    platform: "node",
    target: "node20",
    external: ["vscode"],
    // The JSON language service's default build finds its own files only at run time.
    mainFields: ["module", "main"],
    // The build for Node looks at the environment for every token, and prints them all if it finds LOG_TOKENS.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
  }),
  build({
    ...common,
    entryPoints: [
      "client/views/call-paths.ts",
      "client/views/score.ts",
      "client/views/statistics.ts",
      "client/views/views.css",
    ],
    outdir: "dist/views",
    format: "iife",
    target: "es2022",
  }),
]);
chmodSync("dist/cli.js", 0o755);

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", [...packages].sort().map(noticeOf).join("\n\n"));

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const texts = readdirSync(folder).filter((file) => /^licen[sc]e/i.test(file));
  return [
    `== ${name} ${version} (${license})`,
    ...texts.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim()),
  ].join("\n\n");
}
