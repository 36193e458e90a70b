// The files that a scan of the base reads, and that still exist but are no longer read.

import { isInside, nameOf, folderOf } from "../../core/paths";
import { isExcludedBy, isIncludedBy } from "../../core/projects";
import { awaited, type Steps } from "../../base/steps";
import { addTo, groupBy } from "../../base/groups";
import { count, quote, someOf } from "../../base/quote";
import { natureOf } from "../agent-files/content";
import { whyUnscannable } from "../findings/unscanned";
import { agentFilesAt } from "../agent-files/agent-files";
import { targetsUnder } from "../agent-files/targets";
import type { Project } from "../verdicts/project";
import type { Base } from "../../core/revision";
import { startOf, wideChange, type Loosening } from "./loosening";

/** What a scan is given, under every name that leads to it. */
export function* filesToScan({ snapshot, root }: Project): Steps<Set<string>> {
  const { files } = yield* awaited(() => agentFilesAt(snapshot, root));
  const paths = new Set(yield* awaited(() => targetsUnder(snapshot, root)));
  for (const [file, { names }] of files) for (const path of [file, ...names]) paths.add(path);
  return paths;
}

/** `wasScanned` has the base's files to scan. What "exclude" or "include" newly leaves out is listed with them. */
export function* lostCoverage(
  project: Project,
  base: Base,
  wasScanned: ReadonlySet<string>,
  folder: string,
): Steps<Loosening[]> {
  const { snapshot, root } = project;
  const isToScan = yield* filesToScan(project);
  const renames = groupBy(base.renames, ({ from }) => from);
  const { excluded } = yield* awaited(() => agentFilesAt(snapshot, root));
  const formerFiles = yield* awaited(() => agentFilesAt(base.snapshot, root).files);
  // Git sees no rename where a file was also rewritten.
  const newlyExcluded = groupBy(
    excluded.filter((path) => !base.snapshot.kind(path)),
    tailOf,
  );
  const causeFor = (from: string, path: string): string | undefined => {
    const unscannable = whyUnscannable(snapshot, root, path);
    if (unscannable !== undefined) return unscannable;
    if (snapshot.kind(path) !== "file") return undefined;
    if (isToScan.has(path)) return natureOf(snapshot, path) === "binary" ? "now looks binary" : undefined;
    if (isExcludedBy(snapshot, root, path))
      return path === from ? undefined : 'has moved to a place that "exclude" leaves out';
    if (path === from && isIncludedBy(base.snapshot, root, path) && !isIncludedBy(snapshot, root, path))
      return undefined;
    if (path !== from) return "has moved out of every skill, and of the places where agents look";
    return base.tracked.has(path) ? "is no longer part of a skill, or loaded by an agent" : "is no longer in git";
  };
  const lost = new Map<string, string[]>();
  for (const from of wasScanned) {
    if (!isInside(folder, from)) continue;
    const isGone = !isToScan.has(from) && !snapshot.kind(from);
    const elsewhere = renames.get(from)?.map(({ to }) => to) ?? (isGone ? newlyExcluded.get(tailOf(from)) : undefined);
    for (const path of [from, ...(elsewhere ?? [])]) {
      const cause = yield* awaited(() => causeFor(from, path));
      if (cause === undefined || natureOf(base.snapshot, from) !== "text") continue;
      const [skill = from] = formerFiles.get(from)?.loaders ?? [];
      addTo(lost, JSON.stringify([cause, skill]), path);
    }
    yield 0;
  }
  return [...lost].map(([key, paths]) => {
    const [[cause], [first = ""]] = [JSON.parse(key) as string[], paths];
    const others = [...new Set(paths)].slice(1).map((path) => project.nameOf(path));
    const alike =
      others.length > 0 ? ` The same goes for ${count(others.length, "more file")}: ${someOf(others, quote)}.` : "";
    const message = `This file was scanned and no longer is: it ${cause}.${alike}`;
    return wideChange("unscanned", message, () => startOf(first, snapshot.read(first)));
  });
}

/** The last two names of a path, such as "deploy/SKILL.md". */
function tailOf(path: string): string {
  return `${nameOf(folderOf(path))}/${nameOf(path)}`;
}
