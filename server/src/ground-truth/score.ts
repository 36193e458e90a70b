// Scores call graphs against samples. Positive means reachable.

import { folderOf, isInside, relativeTo, resolveFrom } from "../core/paths";
import { readAs } from "../core/read";
import type { Snapshot } from "../core/snapshot";
import { asPart, awaited, type Steps } from "../core/steps";
import { parses } from "../syntax/tree";
import { comparisonWith } from "./comparison";
import { graphPathIn } from "./graph/files";
import { ScoreTally } from "./tally";
import type { Score } from "./view-data";

/** A view can outlive what it was opened on. */
const gone = "It has been renamed, moved or deleted.";

/** Without `graphs`, each sample's own graph is scored. Files are named relative to `base`. */
export function* scoreOf(snapshot: Snapshot, found: readonly string[], base: string, graphs?: string): Steps<Score> {
  // The analyser's folder may have begun as a copy of the samples'.
  const outside = found.filter((path) => graphs === undefined || !isInside(graphs, path));
  const paths = outside.length > 0 ? outside : found;
  const tally = new ScoreTally(base);
  if (graphs !== undefined && snapshot.kind(graphs) !== "folder") tally.omit(graphs, gone);
  const folderFor = graphs === undefined ? folderOf : yield* mirrorIn(snapshot, graphs, paths);
  for (const [index, path] of paths.entries()) {
    const subject = yield* awaited(() => readAs(snapshot, "ground-truth", path));
    if (subject?.format === "ground-truth" && parses(subject.document) && !subject.isBlank) {
      const graphPath = graphPathIn(snapshot, folderFor(path));
      const asked = awaited(() => (graphPath === undefined ? undefined : comparisonWith(snapshot, subject, graphPath)));
      tally.add(subject, graphPath, yield* asPart(asked, index, paths.length));
    } else if (!snapshot.kind(path)) tally.omit(path, gone);
    else tally.omit(path, subject && "cause" in subject ? subject.cause : "The file is empty, or does not parse.");
  }
  return {
    ...tally.score(),
    graphsFolder: graphs && (isInside(base, graphs) ? relativeTo(base, graphs) || "." : graphs),
  };
}

/** `graphs` stands for one folder that holds all the samples: the one that gives the most of them a graph. */
function* mirrorIn(snapshot: Snapshot, graphs: string, paths: readonly string[]): Steps<(path: string) => string> {
  let common = folderOf(paths[0] ?? graphs);
  for (const path of paths) while (!isInside(common, path) && folderOf(common) !== common) common = folderOf(common);
  const mirror = (top: string) => (path: string) => resolveFrom(graphs, relativeTo(top, folderOf(path)));
  let best = { top: common, found: 0 };
  for (let top = common; folderOf(top) !== top; top = folderOf(top)) {
    let found = 0;
    for (const path of paths) {
      if (graphPathIn(snapshot, mirror(top)(path)) !== undefined) found++;
      yield 0;
    }
    if (found >= best.found) best = { top, found };
  }
  return mirror(best.top);
}
