// Scores call graphs against samples. Positive means reachable.

import schema from "../../../schemas/ground-truth.schema.json";
import type { Failure } from "../core/host";
import { folderOf, isInside, relativeTo, resolveFrom } from "../core/paths";
import { readAs } from "../core/read";
import type { Snapshot } from "../core/snapshot";
import { asPart, awaited, type Steps } from "../core/steps";
import { remembered } from "../syntax/groups";
import { linesOf } from "../syntax/lines";
import { spanOf } from "../syntax/region";
import { parses } from "../syntax/tree";
import { comparisonWith, readableName, type Comparison, type TargetInGraph } from "./comparison";
import { graphPathIn } from "./graph/files";
import type { GraphVerdict } from "./join";
import { languageOf, type GroundTruth, type Target } from "./sample";
import { staticStates } from "./tables";
import type { Counts, Rated, Score, ScoredTarget, ScoreMiss } from "./view-data";

const whyUnknown: Record<Exclude<GraphVerdict, "reachable" | "unreachable">, string> = {
  absent: "the graph lacks the symbol",
  guessed: "only a heuristic or unresolved call reaches it",
  "no entry point": "the graph has no entry point",
};

interface Placed {
  readonly sample: GroundTruth;
  readonly graphPath: string | undefined;
}

/** Without `graphs`, each sample's own graph is scored. Files are named relative to `base`. */
export function* scoreOf(snapshot: Snapshot, found: readonly string[], base: string, graphs?: string): Steps<Score> {
  // The analyser's folder may have begun as a copy of the samples'.
  const outside = found.filter((path) => graphs === undefined || !isInside(graphs, path));
  const paths = outside.length > 0 ? outside : found;
  const tally = new Tally(base);
  const folderFor = graphs === undefined ? folderOf : yield* mirrorIn(snapshot, graphs, paths);
  for (const [index, path] of paths.entries()) {
    const subject = yield* awaited(() => readAs(snapshot, "ground-truth", path));
    if (subject?.format === "ground-truth" && parses(subject.document) && !subject.isBlank) {
      const graphPath = graphPathIn(snapshot, folderFor(path));
      const asked = awaited(() => (graphPath === undefined ? undefined : comparisonWith(snapshot, subject, graphPath)));
      tally.add({ sample: subject, graphPath }, yield* asPart(asked, index, paths.length));
    } else tally.omit(path, subject && "cause" in subject ? subject.cause : "The file does not parse.");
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

class Tally {
  private readonly counts = noCounts();
  private readonly languages = new Map<string, Counts>();
  private readonly misses: ScoreMiss[] = [];
  private readonly unknowns: Score["unknowns"] = [];
  private readonly omissions: string[] = [];
  private readonly covered = new Map<string, number>();
  private samples = 0;
  private graphs = 0;

  constructor(private readonly base: string) {}

  omit(path: string, cause: string): void {
    this.omissions.push(`${relativeTo(this.base, path)}: ${cause}`);
  }

  add({ sample, graphPath }: Placed, compared: Comparison | Failure | undefined): void {
    const comparison = compared && "targets" in compared ? compared : undefined;
    if (compared && "failure" in compared)
      this.omit(graphPath ?? "", `The call graph cannot be read: ${compared.failure}.`);
    this.samples++;
    if (comparison) this.graphs++;
    const language = remembered(this.languages, languageOf(sample), noCounts);
    sample.targets.forEach((target, index) => {
      for (const key of [`state ${target.state}`, `bucket ${target.bucket}`])
        this.covered.set(key, (this.covered.get(key) ?? 0) + 1);
      const outcome = comparison
        ? this.judge(sample, comparison, comparison.targets[index] as TargetInGraph)
        : this.unknown(sample, target, compared ? "its graph cannot be read" : "the sample has no graph");
      this.counts[outcome]++;
      language[outcome]++;
    });
  }

  score(): Score {
    const { samples, graphs, misses, unknowns, omissions } = this;
    const { latticeState, bucket } = schema.properties.targets.items.properties.expected.properties;
    const coverage = (kind: string, { enum: names, enumDescriptions }: typeof bucket): Score["states"] =>
      names.map((name, index) => ({
        name,
        meaning: enumDescriptions[index] ?? "",
        targets: this.covered.get(`${kind} ${name}`) ?? 0,
      }));
    return {
      samples,
      graphs,
      total: withRates(this.counts),
      languages: [...this.languages]
        .map(([name, counts]) => ({ name, ...withRates(counts) }))
        .sort((a, b) => (a.name < b.name ? -1 : 1)),
      misses,
      unknowns,
      states: coverage("state", latticeState),
      buckets: coverage("bucket", bucket),
      omissions,
    };
  }

  private judge(sample: GroundTruth, comparison: Comparison, found: TargetInGraph): keyof Counts {
    const { target, verdict, claim, proof, missingSteps } = found;
    if (claim === undefined) {
      const isStatic = !target.state || staticStates.includes(target.state);
      const reason = isStatic ? "the target has an error" : `a graph cannot contradict the state ${target.state}`;
      return this.unknown(sample, target, reason);
    }
    if (verdict !== "reachable" && verdict !== "unreachable") return this.unknown(sample, target, whyUnknown[verdict]);
    if (claim === (verdict === "reachable")) return claim ? "truePositives" : "trueNegatives";
    const path = (proof ?? target.path ?? []).map((id, index) => ({
      id,
      name: readableName(id, sample, comparison),
      lacks: !comparison.symbols.has(id)
        ? ("symbol" as const)
        : missingSteps.includes(index)
          ? ("call" as const)
          : undefined,
    }));
    this.misses.push({
      ...this.place(sample, target, comparison),
      kind: claim ? "falseNegative" : "falsePositive",
      path,
    });
    return claim ? "falseNegatives" : "falsePositives";
  }

  private unknown(sample: GroundTruth, target: Target, reason: string): "unknown" {
    this.unknowns.push({ ...this.place(sample, target), reason });
    return "unknown";
  }

  private place(sample: GroundTruth, { at, symbolId = "", state }: Target, comparison?: Comparison): ScoredTarget {
    const { start, end } = spanOf(sample, [...at, "symbolId"]);
    const { line, character } = linesOf(sample.file).positionAt(start);
    return {
      file: relativeTo(this.base, sample.file.path),
      line: line + 1,
      column: character + 1,
      language: languageOf(sample),
      symbolId,
      name: readableName(symbolId, sample, comparison),
      state: state ?? null,
      link: { file: sample.file.path, start, end },
    };
  }
}

function noCounts(): Counts {
  return { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0, unknown: 0 };
}

function withRates(counts: Counts): Rated {
  const { truePositives, falsePositives, falseNegatives } = counts;
  const share = (others: number): number | null =>
    truePositives + others > 0 ? truePositives / (truePositives + others) : null;
  return { ...counts, precision: share(falsePositives), recall: share(falseNegatives) };
}
