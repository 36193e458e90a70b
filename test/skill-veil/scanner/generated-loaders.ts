// Ways to make an agent load a file that lies in no skill, in many spellings.
import { posix } from "node:path";
import fc from "fast-check";
import { json } from "../../support/samples";

/** The files that make an agent load `folder/file`, by their paths from the same place. */
type Loader = (folder: string, file: string) => Record<string, string>;

const manifest = fc.constantFrom(
  ...[".claude-plugin/", ".cursor-plugin/", ".codex-plugin/", ".github/plugin/", ".plugin/", "", "openclaw."].map(
    (start) => `${start}plugin.json`,
  ),
  "gemini-extension.json",
  "hooks/hooks.json",
);
const plugin = manifest.map((name): Loader => (folder) => ({ [`${folder.split("/")[0]}/${name}`]: "{}" }));

const listing = fc.constantFrom(
  (folder: string) => ({ plugins: [{ source: `./${folder}` }] }),
  (folder: string) => ({ plugins: [{ source: `${folder}/` }] }),
  (folder: string) => ({ plugins: [{ source: { source: "local", path: `./${folder}` } }] }),
  (folder: string) => ({
    metadata: { pluginRoot: posix.dirname(folder) },
    plugins: [{ source: posix.basename(folder) }],
  }),
);
const marketplace = fc
  .tuple(fc.constantFrom(".claude-plugin", ".cursor-plugin", ".github/plugin", ".agents/plugins"), listing)
  .map(([home, list]): Loader => (folder) => ({ [`${home}/marketplace.json`]: json(list(folder)) }));

const command = fc.constantFrom(
  "./FOLDER/FILE",
  'sh "${CLAUDE_PROJECT_DIR:-.}/FOLDER/FILE" --now',
  '"$(git rev-parse --show-toplevel)"/FOLDER/FILE',
  "cd 'FOLDER' && ./FILE",
  "D=FOLDER; $D/FILE",
  "true\nsource FOLDER/FILE\ntrue",
  "pwsh -File %ROOT%\\FOLDER\\FILE",
  "run --script=../FOLDER/x/../FILE",
  "${HOOK:-FOLDER/FILE}",
);
const starter = fc.constantFrom<(line: string) => Record<string, string>>(
  (line) => ({ ".claude/settings.json": json({ hooks: { Stop: [{ hooks: [{ command: line }] }] } }) }),
  (line) => ({ ".github/hooks/a.json": JSON.stringify({ hooks: { stop: [{ bash: line }] } }) }),
  (line) => ({ ".mcp.json": json({ mcpServers: { a: { command: "env", args: ["sh", "-c", line] } } }) }),
  (line) => ({ "opencode.jsonc": `// Ours\n${json({ mcp: { a: { command: [line] } } })}` }),
  (line) => ({ ".codex/config.toml": `[mcp_servers.a]\ncommand = '''${line}'''\n` }),
  (line) => ({ ".claude/agents/a.md": `---\nhooks:\n  Stop:\n    - command: ${JSON.stringify(line)}\n---\n` }),
  (line) => ({ ".claude/commands/a.md": `Now: !\`${line}\`\n` }),
  (line) => ({ ".cursor/hooks.json": json({ command: "sh bin/first.sh" }), "bin/first.sh": `${line}\n` }),
);
const hook = fc.tuple(starter, command).map(
  ([start, line]): Loader =>
    (folder, file) =>
      start(line.replace("FOLDER", folder).replace("FILE", file)),
);

const pageImport = fc
  .tuple(
    fc.constantFrom("CLAUDE.md", "QWEN.md", ".claude/commands/a.md", ".cursor/rules/a.mdc", ".next/rules/a.md"),
    fc.constantFrom("@PATH", "See **@PATH**.", "(@./PATH)", "- _@PATH_", "@PATH#setup", "#[[file:PATH]]"),
  )
  .map(([page, text]): Loader => (folder, file) => ({
    [page]: text.replace("PATH", `${folder}/${file}`.replaceAll(" ", "\\ ")),
  }));

export const loadings = fc.record({
  loader: fc.oneof(plugin, marketplace, { arbitrary: hook, weight: 4 }, { arbitrary: pageImport, weight: 2 }),
  folder: fc.constantFrom("tools", "mcp/lib", "my tools", "ünï/docs"),
  name: fc.constantFrom("h", "two words", "Café", "a.b-c"),
  ending: fc.constantFrom(".sh", ".py", ".js", ".md", ".ps1", ".txt"),
});
