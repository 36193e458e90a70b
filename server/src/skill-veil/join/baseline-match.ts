// Joins a baseline to the findings by exact fingerprint.

import type { Baseline, BaselineEntry } from "../files/baseline";
import { isNova } from "../files/finding";
import type { Evidence, PlacedFinding } from "./evidence";

export class BaselineMatch {
  /** By finding id. */
  readonly pins: (BaselineEntry[] | undefined)[];
  readonly unmatched: BaselineEntry[] = [];

  constructor(
    readonly baseline: Baseline | undefined,
    private readonly evidence: Evidence,
  ) {
    this.pins = new Array<undefined>(evidence.findings.length);
    for (const entry of baseline?.entries ?? []) {
      if (!entry.sound) continue;
      const found = evidence.byFingerprint.get(entry.fingerprint ?? "");
      if (!found) this.unmatched.push(entry);
      else for (const { id, finding } of found) if (!isNova(finding)) (this.pins[id] ??= []).push(entry);
    }
  }

  /** Whether only reasons and layout tell the two apart. */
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
