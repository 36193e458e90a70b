// Counts what graphs say of samples, and keeps each miss with its proof.

import schema from "../../../schemas/ground-truth.schema.json";
import type { Failure } from "../core/host";
import { relativeTo } from "../core/paths";
import { remembered } from "../syntax/groups";
import { linesOf } from "../syntax/lines";
import { spanOf } from "../syntax/region";
import { readableName, type GraphComparison, type TargetInGraph } from "./comparison";
import type { GraphVerdict } from "./join";
import { languageOf, type GroundTruth, type Target } from "./sample";
import { staticStates } from "./tables";
import type { Counts, Rated, Score, ScoredTarget, ScoreMiss } from "./view-data";

const whyUnknown: Record<Exclude<GraphVerdict, "reachable" | "unreachable">, string> = {
  absent: "the graph lacks the symbol",
  guessed: "only a heuristic or unresolved call reaches it",
  "no entry point": "the graph has no entry point",
  "entry point absent": "the graph does not reach it, but lacks one of the sample's entry points",
};

export class ScoreTally {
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

  add(sample: GroundTruth, graphPath: string | undefined, compared: GraphComparison | Failure | undefined): void {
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

  private judge(sample: GroundTruth, comparison: GraphComparison, found: TargetInGraph): keyof Counts {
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

  private place(sample: GroundTruth, { at, symbolId = "", state }: Target, comparison?: GraphComparison): ScoredTarget {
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
