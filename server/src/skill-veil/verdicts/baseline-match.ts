// Joins a baseline to the findings by exact fingerprint.

import { mapInSteps, type Steps } from "../../base/steps";
import type { Baseline, BaselineEntry } from "../files/baseline";
import { isNova } from "../files/finding";
import type { Evidence, PlacedFinding } from "../findings/evidence";

export class BaselineMatch {
  /** By finding id, the entries that have that finding's fingerprint. */
  readonly pins: (BaselineEntry[] | undefined)[];
  readonly unmatched: BaselineEntry[] = [];

  static *join(baseline: Baseline | undefined, evidence: Evidence): Steps<BaselineMatch> {
    const match = new BaselineMatch(baseline, evidence);
    yield* mapInSteps(baseline?.entries ?? [], (entry) => {
      const found = entry.sound ? evidence.byFingerprint.get(entry.fingerprint ?? "") : [];
      if (!found) match.unmatched.push(entry);
      for (const { id, finding } of found ?? []) {
        if (isNova(finding)) continue;
        // Nearly every finding has one entry, and V8 reserves spare room on the first push to an empty array.
        if (match.pins[id]) match.pins[id].push(entry);
        else match.pins[id] = [entry];
      }
    });
    return match;
  }

  private constructor(
    readonly baseline: Baseline | undefined,
    private readonly evidence: Evidence,
  ) {
    this.pins = new Array<undefined>(evidence.findings.length);
  }

  /** Whether both join the same findings to baselines that differ at most in reasons and layout. */
  isLike({ evidence, baseline }: BaselineMatch): boolean {
    const [ours, theirs] = [this.baseline?.entries ?? [], baseline?.entries ?? []];
    const isAlike = (a: BaselineEntry, b: BaselineEntry | undefined): boolean =>
      a.fingerprint === b?.fingerprint &&
      a.artifactPath === b?.artifactPath &&
      a.ruleId === b?.ruleId &&
      a.sound === b?.sound;
    return (
      evidence === this.evidence &&
      ours.length === theirs.length &&
      ours.every((each, index) => isAlike(each, theirs[index]))
    );
  }

  findingsOf(entry: BaselineEntry): readonly PlacedFinding[] {
    const found = entry.sound ? this.evidence.byFingerprint.get(entry.fingerprint ?? "") : undefined;
    return found?.filter(({ finding }) => !isNova(finding)) ?? [];
  }
}
