// Counts what graphs say of samples, and lists each miss with its proof.

import schema from "../../../schemas/ground-truth.schema.json";
import { relativeTo } from "../core/paths";
import { groupBy } from "../base/groups";
import { linesOf } from "../syntax/lines";
import { spanOf } from "../syntax/region";
import type { Judgement, TargetOutcome } from "./judge";
import type { GroundTruth, Target } from "./sample";
import type { Rated, Score, ScoredTarget } from "./view-data";

export interface JudgedTarget extends Judgement {
  readonly target: Target;
  readonly language: string;
}

export function tallyOf(judged: readonly JudgedTarget[]): Pick<Score, "total" | "languages" | "states" | "buckets"> {
  const { latticeState, bucket } = schema.properties.targets.items.properties.expected.properties;
  const coverage = (field: "state" | "bucket", { enum: names, enumDescriptions }: typeof bucket): Score["states"] =>
    names.map((name, index) => ({
      name,
      meaning: enumDescriptions[index] ?? "",
      targets: judged.filter(({ target }) => target[field] === name).length,
    }));
  return {
    total: ratesOf(judged),
    languages: [...groupBy(judged, ({ language }) => language)]
      .map(([name, own]) => ({ name, ...ratesOf(own) }))
      .sort((a, b) => (a.name < b.name ? -1 : 1)),
    states: coverage("state", latticeState),
    buckets: coverage("bucket", bucket),
  };
}

/** The targets of one sample that the graph does not have right. Its file is named relative to `base`. */
export function listsOf(
  sample: GroundTruth,
  judged: readonly JudgedTarget[],
  base: string,
  nameOf: (id: string) => string,
): Pick<Score, "misses" | "unknowns"> {
  const lists: Pick<Score, "misses" | "unknowns"> = { misses: [], unknowns: [] };
  for (const { target, language, outcome, reason, path = [] } of judged) {
    if (outcome === "truePositive" || outcome === "trueNegative") continue;
    const { at, symbolId = "", state = null } = target;
    const { start, end } = spanOf(sample, [...at, "symbolId"]);
    const { line, character } = linesOf(sample.file).positionAt(start);
    const listed: ScoredTarget = {
      file: relativeTo(base, sample.file.path),
      line: line + 1,
      column: character + 1,
      language,
      symbolId,
      name: nameOf(symbolId),
      state,
      link: { file: sample.file.path, start, end },
    };
    const steps = path.map(({ id, ...rest }) => ({ id, name: nameOf(id), ...rest }));
    if (outcome === "unknown") lists.unknowns.push({ ...listed, reason: reason ?? "" });
    else lists.misses.push({ ...listed, kind: outcome, reason, path: steps });
  }
  return lists;
}

function ratesOf(judged: readonly Judgement[]): Rated {
  const having = (wanted: TargetOutcome): number => judged.filter(({ outcome }) => outcome === wanted).length;
  const truePositives = having("truePositive");
  const share = (others: number): number | null =>
    truePositives + others > 0 ? truePositives / (truePositives + others) : null;
  return {
    truePositives,
    falsePositives: having("falsePositive"),
    falseNegatives: having("falseNegative"),
    trueNegatives: having("trueNegative"),
    unknown: having("unknown"),
    precision: share(having("falsePositive")),
    recall: share(having("falseNegative")),
  };
}
