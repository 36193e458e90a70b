// Where coding agents look for instructions, commands, subagents, rules, hooks and MCP servers, by their vendors' docs.

interface Places {
  /** In any folder of a project. */
  readonly files: readonly string[];
  /** Each makes the folder around it a plugin. */
  readonly pluginManifests: readonly string[];
}

/** "*" stands for any text, and a name that ends in "/" for all that the folder holds. */
const byAgent: Record<string, Places> = {
  "Claude Code": {
    files: ["CLAUDE.md", "CLAUDE.local.md", ".claude/", ".claude-plugin/", ".mcp.json"],
    pluginManifests: [".claude-plugin/plugin.json", ".claude-plugin/marketplace.json", "hooks/hooks.json"],
  },
  Copilot: {
    files: [
      ...["copilot-instructions.md", "*.instructions.md", "*.prompt.md", "*.agent.md", "*.chatmode.md", "mcp.json"],
      ...["instructions", "prompts", "agents", "chatmodes", "hooks", "skills", "plugin", "copilot"].map(
        (folder) => `.github/${folder}/`,
      ),
    ],
    pluginManifests: [".github/plugin/plugin.json"],
  },
  Cursor: {
    files: [".cursorrules", "*.mdc", ".cursor/", ".cursor-plugin/"],
    pluginManifests: [".cursor-plugin/plugin.json"],
  },
  Codex: {
    files: ["AGENTS.md", "AGENTS.override.md", ".agents/", ".codex/", ".codex-plugin/"],
    pluginManifests: [".codex-plugin/plugin.json"],
  },
  Gemini: {
    files: ["GEMINI.md", ".gemini/", "gemini-extension.json"],
    pluginManifests: ["gemini-extension.json"],
  },
};

/** A plugin needs no manifest, so these count at a project's root and in "plugins/NAME" too. */
const barePluginParts = ["commands/*.md", "commands/*.toml", "agents/*.md", "output-styles/*.md"];
const pluginParts = [
  ..."commands agents skills hooks rules scripts bin output-styles monitors policies reference references templates"
    .split(" ")
    .map((folder) => `${folder}/`),
  ...["settings.json", "hooks.json", ".lsp.json", ".app.json"],
];

const allPlaces = Object.values(byAgent);
const pluginManifests = allPlaces.flatMap((places) => places.pluginManifests);

/** Paths are from the project's root, with a leading slash. Case is ignored, as on macOS and Windows. */
export const isAgentPlace = matcherOf(
  "/",
  allPlaces.flatMap(({ files }) => files),
);
/** This and `isBarePluginPart` take a path from the plugin's folder, with a leading slash. */
export const isPluginPart = matcherOf("^/", pluginParts);
export const isBarePluginPart = matcherOf("^/", barePluginParts);

/** The folder of the plugin that an absolute path is a manifest of. */
export function pluginOfManifest(path: string): string | undefined {
  const manifest = path.endsWith(".json") && pluginManifests.find((name) => path.endsWith(`/${name}`));
  return manifest ? path.slice(0, -manifest.length - 1) : undefined;
}

/** Whether a folder of this name holds skills, plugins or other agent files, so that a link to it must be followed. */
export function mayHoldAgentFiles(path: string): boolean {
  return /\/((skills|plugins)(\/[^/]+)?|\.github|\.vscode)$/i.test(path);
}

function matcherOf(start: string, patterns: readonly string[]): (path: string) => boolean {
  const sources = patterns.map((pattern) => {
    const source = pattern.replaceAll(".", "\\.").replace(/^\*/, "[^/]*").replace("/*", "/.*");
    return pattern.endsWith("/") ? source : `${source}$`;
  });
  const expression = new RegExp(`${start}(${sources.join("|")})`, "is");
  return (path) => expression.test(path);
}
