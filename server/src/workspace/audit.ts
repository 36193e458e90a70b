// The one join of findings and entries, in the scanner's order: overrides, waivers, baseline.
import type { BaselineEntry } from "../formats/skill-veil/baseline";
import { findingSeverities, isNova, type Action, type FindingSeverity } from "../formats/skill-veil/finding";
import { isExpired, specificity, type SelectorEntry, type SelectorFile } from "../formats/skill-veil/selector-file";
import { addTo } from "../syntax/groups";
import type { BaselineMatch } from "./baseline-match";
import type { Evidence, Reported } from "./evidence";
import type { Selections } from "./selection";

export type State = "active" | "waived" | "baselined";

export interface Verdict {
  readonly state: State;
  readonly action: Action;
  readonly override?: SelectorEntry;
  readonly waivers: readonly SelectorEntry[];
  readonly pins: readonly BaselineEntry[];
  /** Waivers that would cover the finding, had they not expired. */
  readonly expired: readonly SelectorEntry[];
  readonly drifted: readonly BaselineEntry[];
}

const none: readonly never[] = [];

export class Audit {
  /** Each by finding id. */
  private readonly waiving: (SelectorEntry[] | undefined)[];
  private readonly expired = new Map<number, SelectorEntry[]>();
  private readonly overrides = new Map<number, SelectorEntry>();

  constructor(
    readonly evidence: Evidence,
    selections: Selections,
    private readonly baseline: BaselineMatch,
    waivers: SelectorFile | undefined,
    private readonly policy: SelectorFile | undefined,
    now: number,
  ) {
    this.waiving = new Array<undefined>(evidence.findings.length);
    for (const entry of waivers?.entries ?? []) {
      if (!entry.sound) continue;
      const expired = isExpired(entry, now);
      for (const { id } of selections.of(entry).matches) {
        if (expired) addTo(this.expired, id, entry);
        else (this.waiving[id] ??= []).push(entry);
      }
    }
    for (const entry of policy?.entries ?? []) {
      if (!entry.sound || isExpired(entry, now)) continue;
      for (const { id } of selections.of(entry).matches) {
        // The later entry wins a tie.
        const rival = this.overrides.get(id);
        if (!rival || specificity(entry) >= specificity(rival)) this.overrides.set(id, entry);
      }
    }
  }

  stateOf({ id }: Reported): State {
    return this.waiving[id] ? "waived" : this.baseline.pins[id] ? "baselined" : "active";
  }

  actionOf({ id, finding, scan }: Reported): Action {
    if (!this.policy) return finding.action;
    // The scan may have applied an override that the policy has lost since.
    const applied = scan.target.overridden.get(finding.fingerprint);
    return (
      this.overrides.get(id)?.action ?? (applied?.effective === finding.action ? applied.original : finding.action)
    );
  }

  verdictOn(reported: Reported): Verdict {
    const { id } = reported;
    return {
      state: this.stateOf(reported),
      action: this.actionOf(reported),
      override: this.overrides.get(id),
      waivers: this.waiving[id] ?? none,
      pins: this.baseline.pins[id] ?? none,
      expired: this.expired.get(id) ?? none,
      drifted: this.baseline.driftedByFinding.get(reported) ?? none,
    };
  }

  /** The scanner's failure rule. */
  fails(reported: Reported, threshold: FindingSeverity): boolean {
    if (this.stateOf(reported) !== "active" || isNova(reported.finding)) return false;
    const action = this.actionOf(reported);
    const severe = findingSeverities.indexOf(reported.finding.severity) >= findingSeverities.indexOf(threshold);
    return action === "block" || (action !== "log" && severe);
  }

  /** The files whose active findings may read differently than in an earlier audit of the same evidence. */
  filesChangedSince(earlier: Audit): Set<string> {
    const files = new Set<string>();
    const { findings } = this.evidence;
    const add = (reported: Reported | undefined): void =>
      void (reported?.where?.file && files.add(reported.where.file));
    for (const reported of findings) if (this.stateOf(reported) !== earlier.stateOf(reported)) add(reported);
    if (this.policy !== earlier.policy || this.overrides.size !== earlier.overrides.size || this.overrides.size > 0) {
      for (const reported of findings) if (this.actionOf(reported) !== earlier.actionOf(reported)) add(reported);
    }
    // These point at entries, which any edit can move.
    for (const audit of [this, earlier]) {
      for (const id of audit.expired.keys()) add(findings[id]);
      if (this.baseline !== earlier.baseline)
        for (const reported of audit.baseline.driftedByFinding.keys()) add(reported);
    }
    return files;
  }
}
