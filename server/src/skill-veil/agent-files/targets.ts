// The files that the scanner's folder scan starts from. Each gets a report of its own.

import { entriesIn } from "../../core/discovery";
import { childOf, foldersUpTo, nameOf } from "../../core/paths";
import { boundaryOf, isExcludedBy, rootOf } from "../../core/projects";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited } from "../../base/steps";
import { sameItems } from "../../base/groups";
import { listingUnder } from "./listing";

const entryName = /\/((SKILL|AGENTS|CLAUDE|SYSTEM|PERSONA|SOUL)\.md|mcp\.(json|ya?ml)|[^/]*\.(skill|prompt)\.md)$/i;
const prompt = /\/prompts\/[^/]*\.md$/i;
const manifestName =
  /\/(package(-lock)?\.json|npm-shrinkwrap\.json|\.?mcp\.json|mcp\.ya?ml|claude_desktop_config\.json|requirements\.txt|pyproject\.toml|cargo\.toml|dockerfile|docker-compose\.ya?ml|(gnu)?makefile|\.npmrc|pip\.conf|(cargo|poetry|pipfile|uv|yarn)\.lock|pnpm-lock\.yaml)$/i;
export const skippedFolder =
  /(^|\/)(node_modules|vendor|\.git|dist|build|target|\.?venv|__pycache__|\.yarn|\.pnpm-store|\.next|\.turbo|coverage)\//i;

/** Paths are from the project's root, with a leading slash. Names ignore case, but their extensions do not. */
export function isEntryFile(path: string): boolean {
  return /\.(md|json|ya?ml)$/.test(path) && (entryName.test(path) || (prompt.test(path) && !skippedFolder.test(path)));
}

export function isManifest(path: string): boolean {
  return manifestName.test(path) && !skippedFolder.test(path);
}

export function isTarget(path: string): boolean {
  return isEntryFile(path) || isManifest(path);
}

/** The targets among a project's files, without links and without what is excluded. */
export const targetsUnder = cachedInSteps<readonly string[]>(function* (snapshot, root) {
  const { files } = yield* awaited(() => listingUnder(snapshot, [root, root]));
  return files.filter((path) => isTarget(path.slice(root.length)) && !isExcludedBy(snapshot, root, path));
}, sameItems);

/**
 * Whether a project's root lies among the skills of another project: in a skill, or in a folder named "skills" or
 * "plugins" that is no repository of its own. Whoever adds a skill can write there, so it must not set the gate.
 */
export function liesAmongSkills(snapshot: Snapshot, root: string): boolean {
  if (snapshot.roots.includes(root) || boundaryOf(snapshot, root) === root) return false;
  if (/^(skills|plugins)$/.test(nameOf(root)) && !snapshot.kind(childOf(root, ".git"))) return true;
  const outer = rootOf(snapshot, root);
  const isSkill = (folder: string): boolean =>
    entriesIn(snapshot, folder).some(({ name }) => /(^|\.)skill\.md$/i.test(name));
  return [...foldersUpTo(root, outer)].slice(0, -1).some(isSkill) || liesAmongSkills(snapshot, outer);
}
