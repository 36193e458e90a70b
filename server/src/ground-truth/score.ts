// Scores call graphs against samples. Positive means reachable.

import { formatAt } from "../core/identify";
import { folderOf, isInside, relativeTo, resolveFrom } from "../core/paths";
import { readAs } from "../core/read";
import type { Snapshot } from "../core/snapshot";
import { asPart, awaited, type Steps } from "../base/steps";
import { someOf } from "../base/quote";
import { linesOf } from "../syntax/lines";
import { comparisonWith, displayOf, ownComparison, readableName, type GraphComparison } from "./comparison";
import { filesIn, formatsRead, graphPathIn } from "./graph/files";
import { isHashed } from "./graph/names";
import { judge, type UselessGraph } from "./judge";
import { languageOf, type GroundTruth, type SymbolUse } from "./sample";
import { listsOf, tallyOf, type JudgedTarget } from "./tally";
import type { Score } from "./view-data";

interface Pair {
  readonly sample: GroundTruth;
  readonly graph: GraphComparison | UselessGraph;
}

/** A view can outlive what it was opened on. */
const gone = "It has been renamed, moved or deleted.";

/** Without `graphs`, each sample's own graph is scored. Files are named relative to `base`. */
export function* scoreOf(snapshot: Snapshot, found: readonly string[], base: string, graphs?: string): Steps<Score> {
  const paths = withoutCopiesIn(graphs === undefined ? [] : [graphs], found);
  const shown = (path: string): string => (isInside(base, path) ? relativeTo(base, path) || "." : path);
  const omissions: string[] = [];
  const notes: string[] = [];
  const omit = (path: string, cause: string): unknown => omissions.push(`${relativeTo(base, path)}: ${cause}`);
  if (graphs !== undefined && snapshot.kind(graphs) !== "folder") omit(graphs, gone);
  const graphFolderOf = graphs === undefined ? folderOf : yield* mirrorIn(snapshot, graphs, paths);

  function graphFor(sample: GroundTruth): GraphComparison | UselessGraph {
    const folder = graphFolderOf(sample.file.path);
    const path = graphPathIn(snapshot, folder);
    const name = relativeTo(base, sample.file.path);
    if (path === undefined) {
      if (graphs === undefined) return "no graph";
      const others = filesIn(snapshot, folder).filter((file) => !formatAt(snapshot, file));
      const passedOver = others.length > 0 ? ` Not read: ${someOf(others, shown)}. ${formatsRead}` : "";
      notes.push(`Found no call graph for ${name} in ${shown(folder)}.${passedOver}`);
      return "no graph";
    }
    const compared = comparisonWith(snapshot, sample, path);
    if ("failure" in compared) {
      omit(path, `The call graph cannot be read: ${compared.failure}. ${formatsRead}`);
      return "unreadable";
    }
    const isKnown = ({ id }: SymbolUse): boolean => compared.symbols.has(id) || compared.ambiguous.has(id);
    if (sample.targets.length === 0 || sample.symbolUses.some(isKnown)) return compared;
    notes.push(`No symbol of ${name} is in ${shown(path)}: their ids differ, and no display name matches.`);
    return "other ids";
  }

  /** One question, which starts over after a pause. So an edit meanwhile cannot part a sample from its comparison. */
  function pairAt(path: string): Pair | undefined {
    const sample = readAs(snapshot, "ground-truth", path);
    if (!snapshot.kind(path) && !snapshot.buffer(path)) return void omit(path, gone);
    if (sample?.format !== "ground-truth") return void omit(path, sample && "cause" in sample ? sample.cause : gone);
    const { faults, refusal } = sample.document;
    const [fault] = faults;
    if (fault) omit(`${path}:${linesOf(sample.file).positionAt(fault.start).line + 1}`, fault.message);
    else if (refusal || sample.isBlank) omit(path, refusal ?? "The file is empty.");
    else return { sample, graph: graphFor(sample) };
    return undefined;
  }

  const pairs: Pair[] = [];
  for (const [index, path] of paths.entries()) {
    const reading = awaited(() => pairAt(path));
    const pair = yield* asPart(reading, index, paths.length);
    if (pair) pairs.push(pair);
  }

  // Where no graph fits any sample, the folder or the ids are wrong, and a recall of 0 would blame the analyser.
  const gapsAreMisses = graphs !== undefined && pairs.some(({ graph }) => typeof graph !== "string");
  const judged: JudgedTarget[][] = [];
  const lists: Pick<Score, "misses" | "unknowns">[] = [];
  for (const { sample, graph } of pairs) {
    const language = languageOf(sample);
    const own = sample.targets.map((target) => ({ target, language, ...judge(sample, target, graph, gapsAreMisses) }));
    judged.push(own);
    lists.push(yield* awaited(() => listsOf(sample, own, base, (id) => nameOf(snapshot, { sample, graph }, id))));
    yield 1;
  }
  return {
    ...tallyOf(judged.flat()),
    misses: lists.flatMap(({ misses }) => misses),
    unknowns: lists.flatMap(({ unknowns }) => unknowns),
    samples: pairs.length,
    graphs: pairs.filter(({ graph }) => graph !== "no graph" && graph !== "unreadable").length,
    graphsFolder: graphs && shown(graphs),
    omissions,
    notes,
  };
}

/** An analyser's folder may have begun as a copy of the samples'. So those in it count only if there are no others. */
export function withoutCopiesIn(folders: readonly string[], samples: readonly string[]): readonly string[] {
  const outside = samples.filter((path) => !folders.some((folder) => isInside(folder, path)));
  return outside.length > 0 ? outside : samples;
}

/** The sample's own graph is read only for a hash that has no other name. */
function nameOf(snapshot: Snapshot, { sample, graph }: Pair, id: string): string {
  const scored = typeof graph === "string" ? undefined : graph;
  const isNameless = isHashed(id) && displayOf(id, sample, scored) === undefined;
  return readableName(id, sample, isNameless ? ownComparison(snapshot, sample) : scored);
}

/**
 * Gives the folder of a sample's graph. `graphs` stands for one folder that holds all the samples: the one that gives
 * the most of them a graph.
 */
function* mirrorIn(snapshot: Snapshot, graphs: string, paths: readonly string[]): Steps<(path: string) => string> {
  let common = folderOf(paths[0] ?? graphs);
  for (const path of paths) while (!isInside(common, path) && folderOf(common) !== common) common = folderOf(common);
  const mirrored = (top: string, path: string): string => resolveFrom(graphs, relativeTo(top, folderOf(path)));
  let best = { top: common, found: 0 };
  for (let top = common; folderOf(top) !== top; top = folderOf(top)) {
    let found = 0;
    for (const path of paths) {
      if (graphPathIn(snapshot, mirrored(top, path)) !== undefined) found++;
      yield 0;
    }
    if (found > 0 && found >= best.found) best = { top, found };
  }
  return (path) => mirrored(best.top, path);
}
