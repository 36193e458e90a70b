// Counts what graphs say of samples, and keeps each miss with its proof.

import schema from "../../../schemas/ground-truth.schema.json";
import { relativeTo } from "../core/paths";
import { remembered } from "../base/groups";
import { linesOf } from "../syntax/lines";
import { spanOf } from "../syntax/region";
import type { Judgement } from "./judge";
import { languageOf, type GroundTruth, type Target } from "./sample";
import type { Counts, Rated, Score, ScoredTarget, ScoreMiss } from "./view-data";

export class ScoreTally {
  private readonly counts = noCounts();
  private readonly languages = new Map<string, Counts>();
  private readonly misses: ScoreMiss[] = [];
  private readonly unknowns: Score["unknowns"] = [];
  private readonly covered = new Map<string, number>();

  constructor(private readonly base: string) {}

  /** There is a judgement for each of the sample's targets. */
  add(sample: GroundTruth, judgements: readonly Judgement[], nameOf: (id: string) => string): void {
    const language = remembered(this.languages, languageOf(sample), noCounts);
    sample.targets.forEach((target, index) => {
      const { outcome, reason, path = [] } = judgements[index] as Judgement;
      for (const key of [`state ${target.state}`, `bucket ${target.bucket}`])
        this.covered.set(key, (this.covered.get(key) ?? 0) + 1);
      this.counts[outcome]++;
      language[outcome]++;
      if (outcome === "truePositives" || outcome === "trueNegatives") return;
      const place = this.place(sample, target, nameOf);
      if (outcome === "unknown") this.unknowns.push({ ...place, reason: reason ?? "" });
      else {
        const kind = outcome === "falsePositives" ? "falsePositive" : "falseNegative";
        const steps = path.map(({ id, ...rest }) => ({ id, name: nameOf(id), ...rest }));
        this.misses.push({ ...place, kind, reason, path: steps });
      }
    });
  }

  score(): Pick<Score, "total" | "languages" | "misses" | "unknowns" | "states" | "buckets"> {
    const { misses, unknowns } = this;
    const { latticeState, bucket } = schema.properties.targets.items.properties.expected.properties;
    const coverage = (kind: string, { enum: names, enumDescriptions }: typeof bucket): Score["states"] =>
      names.map((name, index) => ({
        name,
        meaning: enumDescriptions[index] ?? "",
        targets: this.covered.get(`${kind} ${name}`) ?? 0,
      }));
    return {
      total: withRates(this.counts),
      languages: [...this.languages]
        .map(([name, counts]) => ({ name, ...withRates(counts) }))
        .sort((a, b) => (a.name < b.name ? -1 : 1)),
      misses,
      unknowns,
      states: coverage("state", latticeState),
      buckets: coverage("bucket", bucket),
    };
  }

  private place(
    sample: GroundTruth,
    { at, symbolId = "", state }: Target,
    nameOf: (id: string) => string,
  ): ScoredTarget {
    const { start, end } = spanOf(sample, [...at, "symbolId"]);
    const { line, character } = linesOf(sample.file).positionAt(start);
    return {
      file: relativeTo(this.base, sample.file.path),
      line: line + 1,
      column: character + 1,
      language: languageOf(sample),
      symbolId,
      name: nameOf(symbolId),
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
