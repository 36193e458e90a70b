// The files that an agent file makes an agent load, wherever they lie: imports, hook scripts and a plugin's own paths.

import { folderOf, resolveFrom } from "../../core/paths";
import { cached } from "../../core/snapshot";
import { sameItems } from "../../base/groups";
import { pluginOfManifest } from "./agent-places";
import { textOnDisk } from "./content";

const instructions = /\/((CLAUDE|AGENTS|GEMINI)(\.local|\.override)?|copilot-instructions)\.md$/i;
/** Matches a file that configures hooks. Removing the match from its path leaves the folder that the hooks run in. */
const hookConfiguration =
  /(\/\.(claude|cursor|codex|gemini)\/(settings(\.local)?\.json|hooks\.json|config\.toml)|\/\.github\/hooks\/[^/]*\.json|\/hooks\/hooks\.json)$/i;
const hookCommand = /\b(?:command|bash|powershell)"?\s*[:=]\s*(?:"((?:\\.|[^"\\]){1,4096})"|'([^']{1,4096})')/g;

export function mayLoadOthers(path: string): boolean {
  return instructions.test(path) || hookConfiguration.test(path) || /\/(plugin|gemini-extension)\.json$/.test(path);
}

/** The existing files and folders that the file at `path` makes an agent load. */
export const loadedBy = cached<readonly string[]>((snapshot, path) => {
  const text = textOnDisk(snapshot, path);
  const existing = (base: string, names: readonly string[], kinds = ["file"]): string[] =>
    [...new Set(names)]
      .map((name) => resolveFrom(base, `./${name}`))
      .filter((found) => found !== base && kinds.includes(snapshot.kind(found) ?? ""));
  if (!/\.(json|toml)$/i.test(path)) return existing(folderOf(path), importsIn(text));
  const base = pluginOfManifest(path) ?? path.replace(hookConfiguration, "");
  const declared = hookConfiguration.test(path) ? [] : declaredPathsIn(text);
  return [...existing(base, wordsOfHooksIn(text)), ...existing(base, declared, ["file", "folder"])];
}, sameItems);

/** "@docs/style.md" is an import, except in code. */
function importsIn(text: string): string[] {
  const prose = text.replace(/^```[^]*?^```|`[^`\n]*`/gm, "");
  return [...prose.matchAll(/(?<=^|\s)@(\S{1,1024})/g)].flatMap(([, name = ""]) => [
    name,
    name.replace(/[.,;:)]$/, ""),
  ]);
}

/** A variable such as $CLAUDE_PROJECT_DIR or ${CLAUDE_PLUGIN_ROOT} stands for the folder that the hook runs in. */
function wordsOfHooksIn(text: string): string[] {
  return [...text.matchAll(hookCommand)].flatMap(([, quoted, literal = ""]) =>
    (quoted ?? literal)
      .replace(/\\"|'/g, "")
      .replace(/\$(\w+|\{\w+\}|\([^()]*\))\//g, "./")
      .split(/[\s;&|()]+/),
  );
}

function declaredPathsIn(text: string): string[] {
  const declared = text.matchAll(/"(\.\/[^"]{1,1024})"|"contextFileName"\s*:\s*"([^"]{1,1024})"/g);
  return [...declared].map(([, path, contextFile = ""]) => path ?? contextFile);
}
