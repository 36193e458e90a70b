// Which project a path belongs to, and that project's settings.

import ignore from "ignore";
import { isDeepStrictEqual } from "node:util";
import { oncePer } from "../base/groups";
import { filesNamedBy, settingsOf, type Config } from "./config";
import { entriesIn, firstNameOf } from "./discovery";
import type { Domain } from "./domain";
import { childOf, folderOf, isInside, nameOf, relativeTo } from "./paths";
import { readAs } from "./read";
import { cached, type Query, type Snapshot } from "./snapshot";

/** A folder that holds one of these names is a project's root. */
export const projectMarkersOf = oncePer((domains: readonly Domain[]): readonly string[] => [
  "plumbline.json",
  ...domains.flatMap(({ projectFolder }) => projectFolder ?? []),
]);

/**
 * For a folder inside a domain's project folder, such as a/.skill-veil/b, gives the project's root, a. So a marker in
 * there starts no project of its own. Any other folder is returned as it is.
 */
export function aboveProjectFolder(domains: readonly Domain[], folder: string): string {
  return domains.reduce((above, { projectFolder }) => {
    const start = projectFolder && above.includes(projectFolder) ? `${above}/`.indexOf(`/${projectFolder}/`) : -1;
    return start < 0 ? above : above.slice(0, start) || "/";
  }, folder);
}

/** The root of the project that holds a folder. A folder outside the workspace is its own root. */
export const rootAround = cached((snapshot, folder): string => {
  const start = aboveProjectFolder(snapshot.domains, folder);
  const markers = projectMarkersOf(snapshot.domains);
  const isRoot =
    snapshot.roots.includes(start) ||
    boundaryOf(snapshot, start) === start ||
    entriesIn(snapshot, start).some(({ name }) => markers.includes(name));
  return isRoot ? start : rootAround(snapshot, folderOf(start));
});

export function rootOf(snapshot: Snapshot, file: string): string {
  return rootAround(snapshot, folderOf(file));
}

/** The outermost workspace folder that holds a folder. No path in a file leads out of it. */
export function boundaryOf(snapshot: Snapshot, folder: string): string {
  return snapshot.roots.reduce((outer, root) => (isInside(root, outer) ? root : outer), folder);
}

/** What a view calls a path. No two get the same name. Among several folders, it begins with its own. */
export function nameInWorkspace(snapshot: Snapshot, path: string): string {
  const { roots } = snapshot;
  const root = roots.find((each) => isInside(each, path));
  if (root === undefined || roots.some((each) => each !== root && nameOf(each) === nameOf(root))) return path;
  const inRoot = relativeTo(root, path);
  if (roots.length > 1) return inRoot ? `${nameOf(root)}/${inRoot}` : nameOf(root);
  return inRoot || (snapshot.kind(`${root}/${nameOf(root)}`) ? root : nameOf(root));
}

/** Undefined where a project has no plumbline.json, or it cannot be read. */
export function configAt(snapshot: Snapshot, root: string): Config | undefined {
  const config = readAs(snapshot, "config", childOf(root, "plumbline.json"));
  return config?.format === "config" ? config : undefined;
}

export const settingsAt = cached(
  (snapshot, root) => ({
    ...(configAt(snapshot, root)?.settings ?? settingsOf(snapshot)),
    ...snapshot.overridesOf(root),
  }),
  isDeepStrictEqual,
);

/**
 * The files whose format is settled without a look at their content, by path: those that the settings name, and the
 * targets of links with a conventional name, such as .skill-veil/waivers.yaml.
 */
export const filesNamedAt = cached((snapshot, root) => {
  const linksIn = (folder: string): string[] =>
    entriesIn(snapshot, folder).flatMap(({ name, isLink }) => (isLink ? childOf(folder, name) : []));
  const links = snapshot.domains
    .flatMap(({ projectFolder }) => (projectFolder ? linksIn(childOf(root, projectFolder)) : []))
    .flatMap((path) => {
      const format = snapshot.formats.find(({ recognition }) => recognition.name?.test(path))?.name;
      return format ? { path, format } : [];
    });
  const named = [...links, ...filesNamedBy(snapshot, settingsAt(snapshot, root), root)];
  return new Map(named.map(({ path, format }) => [firstNameOf(snapshot, path), format]));
}, isDeepStrictEqual);

/**
 * Whether the file's own project excludes it, or a project around that. No project can exclude its own plumbline.json.
 */
export function isExcluded(snapshot: Snapshot, path: string): boolean {
  return isExcludedBy(snapshot, rootOf(snapshot, path), path);
}

/** Like `isExcluded`, but ignores the settings of projects nested inside `root`. */
export function isExcludedBy(snapshot: Snapshot, root: string, path: string): boolean {
  return isInside(root, path) && exclusionsAt(snapshot, root).some((excludes) => excludes(path));
}

export function isIncludedBy(snapshot: Snapshot, root: string, path: string): boolean {
  return inclusionsAt(snapshot, root).some((includes) => includes(path));
}

const exclusionsAt = matchersOf("exclude");
const inclusionsAt = matchersOf("include");

/** One for a project, and one for each project around it. */
function matchersOf(key: "exclude" | "include"): Query<((path: string) => boolean)[]> {
  const matchersAt = cached((snapshot, root): ((path: string) => boolean)[] => {
    const outer = boundaryOf(snapshot, root) === root ? [] : matchersAt(snapshot, rootOf(snapshot, root));
    const written = settingsAt(snapshot, root)[key];
    if (written.length === 0) return outer;
    const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add([...written]);
    return [...outer, (path) => path !== childOf(root, "plumbline.json") && patterns.ignores(relativeTo(root, path))];
  }, isDeepStrictEqual);
  return matchersAt;
}
