// Which patterns of one list match more than another list does: a wider "exclude", or a formerly wider "include".

import ignore from "ignore";
import type { Steps } from "../../base/steps";
import { addTo, sameItems } from "../../base/groups";

/** A private-use character for made-up paths. Only a wildcard matches it. */
const odd = "\ue000";

/**
 * The patterns to blame, each with the files that `former` does not match. To find those that have no such file yet,
 * every pattern of both lists is tried on made-up paths that it matches.
 */
export function* widerPatterns(
  patterns: readonly string[],
  former: readonly string[],
  files: readonly string[],
): Steps<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  if (sameItems(patterns, former)) return found;
  const [ours, theirs] = [patterns, former].map((list) =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add([...list]),
  );
  const culpritFor = (path: string): string | undefined =>
    ours?.ignores(path) && !theirs?.ignores(path) ? (ours.checkIgnore(path).rule?.pattern ?? "") : undefined;
  for (const path of files) {
    const culprit = culpritFor(path);
    if (culprit !== undefined) addTo(found, culprit, path);
    yield 0;
  }
  const known = new Set(former);
  for (const pattern of new Set([...patterns, ...former])) {
    // No path is made up for a class or an escape, so a new one of these is taken to be wider.
    const isOpaque = /^[^!#].*[[\\]|^[[\\]/.test(pattern) && !known.has(pattern);
    for (const culprit of isOpaque ? [pattern] : pathsMatching(pattern).map(culpritFor))
      if (culprit !== undefined && !found.has(culprit)) found.set(culprit, []);
    yield 0;
  }
  return found;
}

function pathsMatching(pattern: string): string[] {
  const body = pattern.replace(/^!/, "").trimEnd();
  const starts = /\/./.test(body) ? [""] : ["", `${odd}/${odd}/`];
  const filled = [`${odd}/${odd}`, odd].map((folders) =>
    body
      .replace(/^\//, "")
      .replace(/(?<=^|\/)\*\*(?=\/|$)/g, folders)
      .replaceAll("?", odd)
      .replaceAll("*", odd.repeat(9))
      .replace(/\/$/, `/${odd}`),
  );
  return starts.flatMap((start) => filled.map((path) => start + path)).filter(Boolean);
}
