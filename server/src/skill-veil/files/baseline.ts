// Reads a baseline. Its entries match by exact fingerprint alone; the other fields are labels.
import schema from "../../../../schemas/baseline.schema.json";
import { mapInSteps, type Steps } from "../../base/steps";
import type { SourceFile } from "../../syntax/source";
import { itemsOf, recordOf, stringOf, type Document } from "../../syntax/tree";
import { isBlank, load, type Loaded } from "./load";

export interface BaselineEntry {
  readonly index: number;
  readonly fingerprint?: string;
  readonly ruleId?: string;
  readonly artifactPath?: string;
  readonly reason?: string;
  /** False where the entry would make the scanner reject the file. Such an entry suppresses nothing. */
  readonly sound: boolean;
}

export interface Baseline extends Loaded {
  readonly format: "baseline";
  readonly entries: readonly BaselineEntry[];
  readonly rejected: boolean;
}

export function* readBaseline(file: SourceFile, previous?: Document): Steps<Baseline> {
  const loaded = yield* load(file, schema, "entries", previous);
  const entries = yield* mapInSteps(itemsOf(recordOf(loaded.value).entries), (item, index): BaselineEntry => {
    const raw = recordOf(item);
    const [fingerprint, ruleId, reason] = [stringOf(raw.fingerprint), stringOf(raw.rule_id), stringOf(raw.reason)];
    const filled = !isBlank(fingerprint ?? "") && !isBlank(ruleId ?? "") && !isBlank(reason ?? "");
    return {
      index,
      fingerprint,
      ruleId,
      artifactPath: stringOf(raw.artifact_path),
      reason,
      sound: filled && !loaded.malformedEntries.has(index),
    };
  });
  return {
    ...loaded,
    format: "baseline",
    entries,
    rejected: !loaded.wellFormed || entries.some(({ sound }) => !sound),
  };
}
