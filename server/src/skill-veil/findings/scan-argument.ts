// The path that the scanner is given. It decides how every path in a report is spelled.

import { isInside, resolveFrom } from "../../core/paths";
import { isAbsolute, isFromDot, namesOf } from "../files/paths";
import type { ProjectFiles } from "../project/project-files";

/** The argument with which a scan spells paths as the baseline does, so that the baseline's fingerprints match. */
export function scanArgumentOf({ snapshot, settings, baseline, root, local }: ProjectFiles): string {
  if (settings.scanPath !== undefined) return settings.scanPath;
  const paths = baseline?.entries.flatMap(({ artifactPath }) => artifactPath ?? []) ?? [];
  const first = paths.find((path) => !isFromDot(path));
  if (first === undefined) return ".";
  if (isAbsolute(first)) return first === paths[0] && isInside(root, resolveFrom(root, first)) ? root : ".";
  const [top = ".", next] = namesOf(first);
  if (top === "..") return first === paths[0] && local.resolve(`../${next}`) === root ? `../${next}` : ".";
  // Without a leading dot, the argument was a folder's name, or the one file. Such a scan spells the agent files outside
  // that folder from ".".
  const isInTop = (path: string): boolean => namesOf(path)[0] === top;
  const fits = paths.find(isInTop) === first && paths.every((path) => isFromDot(path) || isInTop(path));
  return fits && snapshot.kind(resolveFrom(root, top)) ? top : ".";
}
