// Reads a disposition overlay: analysts' verdicts, by which the scanner lowers a noisy rule to "log".

import schema from "../../../../schemas/dispositions.schema.json";
import type { Steps } from "../../base/steps";
import { groupBy } from "../../base/groups";
import type { SourceFile } from "../../syntax/source";
import { itemsOf, recordOf } from "../../syntax/tree";
import { load, type Loaded } from "./load";
import { parseTimestamp } from "./timestamp";

export interface Dispositions extends Loaded {
  readonly format: "dispositions";
  readonly rejected: boolean;
  /** The rules that the overlay lowers to "log": from the exact rule id to the index of that rule's last record. */
  readonly demoted: ReadonlyMap<string, number>;
}

export function* readDispositions(file: SourceFile): Steps<Dispositions> {
  const loaded = yield* load(file, schema, "records");
  const records = itemsOf(recordOf(loaded.value).records).map((item, index) => ({ index, fields: recordOf(item) }));
  const badDates = records.flatMap(({ index, fields: { recorded_at: date } }) =>
    typeof date === "string" && !parseTimestamp(date)
      ? {
          path: ["records", index, "recorded_at"],
          message: "The scanner needs a real date, a time with seconds, and a zone.",
        }
      : [],
  );
  const rejected = !loaded.wellFormed || badDates.length > 0;
  const demoted = new Map<string, number>();
  for (const [rule, own] of rejected ? [] : groupBy(records, ({ fields }) => fields.rule_id as string)) {
    // Where a finding has several records, only the last one counts.
    const verdicts = [
      ...new Map(own.map(({ fields }) => [fields.finding_fingerprint, fields.analyst_disposition])).values(),
    ];
    const confirmed = verdicts.filter((verdict) => verdict === "true_positive").length;
    // The scanner computes this rate in 32-bit floats, so we round as it does.
    const rate = Math.fround((confirmed + 1) / (verdicts.length + 2));
    if (verdicts.length - confirmed >= 8 && rate < Math.fround(0.15)) demoted.set(rule, own.at(-1)?.index ?? 0);
  }
  return { ...loaded, violations: [...loaded.violations, ...badDates], format: "dispositions", rejected, demoted };
}
