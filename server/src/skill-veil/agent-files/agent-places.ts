// Where agents look for instructions, commands, rules, hooks and servers, by their vendors' docs and by rulesync.
// Paths are from the project's root, with a leading slash. Case is ignored, as on macOS and Windows.

import { folderOf, resolveFrom } from "../../core/paths";
import { cached, type Snapshot } from "../../core/snapshot";
import { parseJson } from "../../syntax/json";
import { itemsOf, recordOf, stringOf, valueAt } from "../../syntax/tree";
import { textOnDisk } from "./content";

/** Each NAME stands for all in the folder ".NAME", and for ".NAMErules" and ".NAMEignore". */
const agents = `
  agents ai aiassistant amazonq amp antigravity augment bob claude cline codebuddy codeium codex commandcode continue
  copilot cortex crush cursor deepagents devin dsh factory gemini goose grok hermes junie kilo kilocode kimi-code kiro
  openclaw opencode pi poolside qwen reasonix roo rovodev rulesync tabnine takt vibe warp windsurf zcode zed`;

/** In any folder. "*" stands for any text, and a name that ends in "/" for all that the folder holds. */
const places = `
  AGENTS.md AGENTS.*.md CLAUDE.md CLAUDE.local.md CODEBUDDY.md CODEBUDDY.local.md CRUSH.md CRUSH.local.md GEMINI.md
  QWEN.md QWEN.local.md REASONIX.md TABNINE.md WARP.md AmazonQ.md .hermes.md copilot-instructions.md
  *.instructions.md *.prompt.md *.agent.md *.chatmode.md *.mdc
  .rules .goosehints .roomodes .augment-guidelines .warpindexingignore
  mcp.json .mcp.json hooks.json crush.json .crush.json kilo.json kilo.jsonc opencode.json opencode.jsonc openclaw.json
  reasonix.toml rulesync.jsonc .vscode/settings.json .plugin/ .*-plugin/
  .github/instructions/ .github/prompts/ .github/agents/ .github/chatmodes/ .github/hooks/ .github/skills/
  .github/plugin/ .github/copilot/`;

const anyOf = (names: string): string =>
  names.trim().replaceAll(".", "\\.").replaceAll("*", "[^/]*").replace(/\s+/g, "|");
const ownFolder = String.raw`\.(${anyOf(agents)})(/|(rules|ignore)(/|$))`;
/** The next agent will have a hidden folder too. */
const hiddenPage = String.raw`\.[^/]+/.*\.(md|mdx|markdown)$`;
export const agentPlace = new RegExp(`/(${ownFolder}|${hiddenPage}|(${anyOf(places)})($|(?<=/)))`, "is");
/** These have names that an application's docs use too. A plugin needs no manifest, so its pages are among them. */
export const placeAtTop =
  /^\/((AGENT|DESIGN|replit)\.md|marketplace\.json)$|(^|\/plugins\/[^/]+)\/(commands|agents|output-styles)\/.*\.(md|toml)$/is;

export const soul = /\/soul\.md$/i;
/** What OpenClaw reads beside a SOUL.md, from that folder. */
export const besideSoul = /^\/((TOOLS|HEARTBEAT|IDENTITY|USER|BOOT|BOOTSTRAP|MEMORY)|memory\/.*)\.md$/is;

/** Removing the match from a manifest's path leaves the folder that it speaks for. */
const pluginManifest =
  /\/((\.([\w-]+-)?plugin\/|\.github\/plugin\/|openclaw\.)?plugin|(gemini|qwen)-extension|hooks\/hooks)\.json$/i;
const marketplaceManifest = /\/(\.([\w-]+-)?plugin\/|\.github\/plugin\/|\.agents\/plugins\/)?marketplace\.json$/i;

/** A folder of such a name holds skills, plugins or other agent files, so a link to it must be followed. */
export const mayHoldAgentFiles = /\/((skills|plugins)(\/[^/]+)?|commands|agents|\.github|\.vscode)$/i;

/** The folders that the file at `name` makes plugins of. `file` is where its text lies. */
export function pluginsOf(snapshot: Snapshot, root: string, name: string, file: string): string[] {
  if (marketplaceManifest.test(name))
    return sourcesIn(snapshot, file).map((source) => resolveFrom(name.replace(marketplaceManifest, ""), source));
  const folder = name.replace(pluginManifest, "");
  // A project's own hooks make no plugin of the application around them.
  if (name === `${folder}/hooks/hooks.json` && (folder === root || folder.endsWith("/.github")))
    return [folderOf(name)];
  return folder === name || (name === `${folder}/plugin.json` && isOtherProgramsOwn(snapshot, file)) ? [] : [folder];
}

const sourcesIn = cached((snapshot, marketplace): string[] => {
  const { value } = parseJson(textOnDisk(snapshot, marketplace));
  const pluginRoot = stringOf(valueAt(value, ["metadata", "pluginRoot"])) ?? ".";
  return itemsOf(recordOf(value).plugins).flatMap((entry) => {
    const { source } = recordOf(entry);
    const { path, url, repo } = recordOf(source);
    const local = stringOf(url || repo ? undefined : (path ?? source));
    return local === undefined ? [] : [local, `${pluginRoot}/${local}`];
  });
});

/** Grafana and others have a plugin.json too. Theirs gives an id, and names none of an agent's parts. */
const isOtherProgramsOwn = cached((snapshot, manifest) => {
  const text = textOnDisk(snapshot, manifest);
  return /"id"\s*:/i.test(text) && !/"(agents|skills|commands|hooks|mcpServers|lspServers)"|agent-plugins/.test(text);
});
