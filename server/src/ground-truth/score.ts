// Scores call graphs against samples. Positive means reachable.

import { folderOf, isInside, relativeTo, resolveFrom } from "../core/paths";
import { readAs } from "../core/read";
import type { Snapshot } from "../core/snapshot";
import { asPart, awaited, type Steps } from "../core/steps";
import { listOf } from "../base/quote";
import { parses } from "../syntax/tree";
import { comparisonWith, displayOf, ownComparison, readableName, type GraphComparison } from "./comparison";
import { graphPathIn } from "./graph/files";
import { isHashed } from "./graph/names";
import { judge, type Judgement, type UselessGraph } from "./judge";
import type { GroundTruth } from "./sample";
import { ScoreTally } from "./tally";
import type { Score } from "./view-data";

/** A view can outlive what it was opened on. */
const gone = "It has been renamed, moved or deleted.";

/** Without `graphs`, each sample's own graph is scored. Files are named relative to `base`. */
export function* scoreOf(snapshot: Snapshot, found: readonly string[], base: string, graphs?: string): Steps<Score> {
  // The analyser's folder may have begun as a copy of the samples'.
  const outside = found.filter((path) => graphs === undefined || !isInside(graphs, path));
  const paths = outside.length > 0 ? outside : found;
  const shown = (path: string): string => (isInside(base, path) ? relativeTo(base, path) || "." : path);
  const [omissions, notes]: [string[], string[]] = [[], []];
  const omit = (path: string, cause: string): unknown => omissions.push(`${relativeTo(base, path)}: ${cause}`);
  if (graphs !== undefined && snapshot.kind(graphs) !== "folder") omit(graphs, gone);
  const foldersFor =
    graphs === undefined ? (path: string) => [folderOf(path)] : yield* mirrorIn(snapshot, graphs, paths, base);

  function graphFor(sample: GroundTruth): GraphComparison | UselessGraph {
    const folders = foldersFor(sample.file.path);
    const path = graphPathIn(snapshot, folders[0] as string);
    const compared = path === undefined ? undefined : comparisonWith(snapshot, sample, path);
    const name = relativeTo(base, sample.file.path);
    if (path === undefined || !compared) {
      if (graphs !== undefined) notes.push(`Found no call graph for ${name} in ${listOf(folders.map(shown))}.`);
      return "no graph";
    }
    if ("failure" in compared) {
      omit(path, `The call graph cannot be read: ${compared.failure}.`);
      return "unreadable";
    }
    if (sample.targets.length === 0 || sample.symbolUses.some(({ id }) => compared.symbols.has(id))) return compared;
    notes.push(`No symbol of ${name} is in ${shown(path)}: their ids differ, and no display name matches.`);
    return "other ids";
  }

  const pairs: { sample: GroundTruth; graph: GraphComparison | UselessGraph }[] = [];
  for (const [index, path] of paths.entries()) {
    const sample = yield* awaited(() => readAs(snapshot, "ground-truth", path));
    if (sample?.format === "ground-truth" && parses(sample.document) && !sample.isBlank) {
      const asked = awaited(() => graphFor(sample));
      pairs.push({ sample, graph: yield* asPart(asked, index, paths.length) });
    } else if (!snapshot.kind(path)) omit(path, gone);
    else omit(path, sample && "cause" in sample ? sample.cause : "The file is empty, or does not parse.");
  }

  // Where no graph fits any sample, the folder or the ids are wrong, and a recall of 0 would blame the analyser.
  const gapsAreMisses = graphs !== undefined && pairs.some(({ graph }) => typeof graph !== "string");
  const tally = new ScoreTally(base);
  for (const { sample, graph } of pairs) {
    const judgements = sample.targets.map((target) => judge(sample, target, graph, gapsAreMisses));
    tally.add(sample, judgements, yield* awaited(() => namesFor(snapshot, sample, graph, judgements)));
    yield 1;
  }
  return {
    ...tally.score(),
    samples: pairs.length,
    graphs: pairs.filter(({ graph }) => graph !== "no graph" && graph !== "unreadable").length,
    graphsFolder: graphs && shown(graphs),
    omissions,
    notes,
  };
}

/** The sample's own graph is read only if a hash that will be shown has no other name. */
function namesFor(
  snapshot: Snapshot,
  sample: GroundTruth,
  graph: GraphComparison | UselessGraph,
  judgements: readonly Judgement[],
): (id: string) => string {
  const scored = typeof graph === "string" ? undefined : graph;
  const isNameless = (id = ""): boolean => isHashed(id) && displayOf(id, sample, scored) === undefined;
  const needsNames = judgements.some(
    ({ outcome, path = [] }, index) =>
      !outcome.startsWith("true") &&
      (isNameless(sample.targets[index]?.symbolId) || path.some(({ id }) => isNameless(id))),
  );
  const own = needsNames ? ownComparison(snapshot, sample) : undefined;
  return (id) => readableName(id, sample, isNameless(id) ? own : scored);
}

/**
 * `graphs` stands for one folder that holds all the samples: the one that gives the most of them a graph. Returns where
 * a sample's graph is, or if no sample has one, the places up to `base` that were tried.
 */
function* mirrorIn(
  snapshot: Snapshot,
  graphs: string,
  paths: readonly string[],
  base: string,
): Steps<(path: string) => string[]> {
  let common = folderOf(paths[0] ?? graphs);
  for (const path of paths) while (!isInside(common, path) && folderOf(common) !== common) common = folderOf(common);
  const mirrored = (top: string, path: string): string => resolveFrom(graphs, relativeTo(top, folderOf(path)));
  let best = { tops: [common], found: 0 };
  for (let top = common; folderOf(top) !== top; top = folderOf(top)) {
    let found = 0;
    for (const path of paths) {
      if (graphPathIn(snapshot, mirrored(top, path)) !== undefined) found++;
      yield 0;
    }
    if (found > 0 && found >= best.found) best = { tops: [top], found };
    else if (best.found === 0 && top !== common && isInside(base, top)) best.tops.push(top);
  }
  return (path) => best.tops.map((top) => mirrored(top, path));
}
