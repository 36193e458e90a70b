// The one join of findings and entries, in the scanner's order: overrides, waivers, baseline.

import type { Baseline, BaselineEntry } from "../files/baseline";
import type { Dispositions } from "../files/dispositions";
import { filed, type FiledEntry } from "../files/entries";
import {
  findingSeverities,
  isNova,
  type Finding,
  type FindingSeverity,
  type RecommendedAction,
} from "../files/finding";
import type { SilencedBy } from "../files/report";
import { isExpired, specificity, type SelectorEntry, type SelectorFile } from "../files/selector-file";
import type { BaselineMatch } from "./baseline-match";
import { ruleActionOf, type Evidence, type PlacedFinding } from "../findings/evidence";
import type { Selections } from "./selection";

/** A finding is silenced where only inline text hides it. */
export const findingStates = ["active", "silenced", "waived", "baselined"] as const;
export type State = (typeof findingStates)[number];

export interface Verdict {
  readonly state: State;
  readonly action: RecommendedAction;
  readonly override?: SelectorEntry;
  /** The disposition overlay lowers its rule to "log". */
  readonly demoted: boolean;
  /** Inline text hides it from the scanner, whatever its state. */
  readonly silencedBy?: SilencedBy;
  readonly waivers: readonly SelectorEntry[];
  /** The baseline entries with its fingerprint. Throughout the code, such an entry is said to "pin" the finding. */
  readonly pins: readonly BaselineEntry[];
  /** Waivers that would cover the finding, had they not expired. */
  readonly expired: readonly SelectorEntry[];
}

/** A finding with its verdict. The files that hold the verdict's entries are in `audit`. */
export interface AuditedFinding {
  readonly audit: Audit;
  readonly reported: PlacedFinding;
  readonly verdict: Verdict;
}

const none: readonly never[] = [];

export class Audit {
  /** Each by finding id. */
  private readonly waiving: (readonly SelectorEntry[] | undefined)[];
  private readonly expired: (readonly SelectorEntry[] | undefined)[];
  private readonly overrides = new Map<number, SelectorEntry>();

  constructor(
    readonly evidence: Evidence,
    readonly selections: Selections,
    readonly baselineMatch: BaselineMatch,
    readonly waivers: SelectorFile | undefined,
    readonly policy: SelectorFile | undefined,
    readonly dispositions: Dispositions | undefined,
    now: number,
    /** False for a skill that is not the user's, whose author could name any rule. */
    readonly acceptsDirectives = true,
  ) {
    const sound = waivers?.entries.filter((entry) => entry.sound) ?? [];
    this.waiving = selections.entriesByFinding(sound.filter((entry) => !isExpired(entry, now)));
    this.expired = selections.entriesByFinding(sound.filter((entry) => isExpired(entry, now)));
    for (const entry of policy?.entries ?? []) {
      if (!entry.sound || isExpired(entry, now)) continue;
      for (const { id } of selections.of(entry).matches) {
        // The later entry wins a tie.
        const rival = this.overrides.get(id);
        if (!rival || specificity(entry) >= specificity(rival)) this.overrides.set(id, entry);
      }
    }
  }

  get baseline(): Baseline | undefined {
    return this.baselineMatch.baseline;
  }

  on(reported: PlacedFinding): AuditedFinding {
    return { audit: this, reported, verdict: this.verdictOn(reported) };
  }

  stateOf({ id, silencedBy }: PlacedFinding): State {
    return this.waiving[id] ? "waived" : this.baselineMatch.pins[id] ? "baselined" : silencedBy ? "silenced" : "active";
  }

  /** Whether the gate counts the finding: no entry hides it, and no directive that names its rule. */
  isExposed(reported: PlacedFinding): boolean {
    const state = this.stateOf(reported);
    return state === "active" || (state === "silenced" && !(this.acceptsDirectives && reported.silencedBy?.namesRule));
  }

  actionOf(reported: PlacedFinding): RecommendedAction {
    const { id, finding } = reported;
    if (this.demotes(finding)) return "log";
    // The scan may have been given another policy. If the project has a policy, that replaces it. If not, the scan's
    // override is kept only where it made the action stricter.
    const original = ruleActionOf(reported);
    const stricter = original === "block" || finding.action === "log" ? original : finding.action;
    return this.overrides.get(id)?.action ?? (this.policy ? original : stricter);
  }

  private demotes(finding: Finding): boolean {
    return this.dispositions?.demoted.has(finding.ruleId) === true && !isNova(finding);
  }

  verdictOn(reported: PlacedFinding): Verdict {
    const { id } = reported;
    return {
      state: this.stateOf(reported),
      action: this.actionOf(reported),
      override: this.overrides.get(id),
      demoted: this.demotes(reported.finding),
      silencedBy: reported.silencedBy,
      waivers: this.waiving[id] ?? none,
      pins: this.baselineMatch.pins[id] ?? none,
      expired: this.expired[id] ?? none,
    };
  }

  fails(reported: PlacedFinding, threshold: FindingSeverity): boolean {
    return this.isExposed(reported) && trips(reported.finding, this.actionOf(reported), threshold);
  }
}

/** The scanner's failure rule, for a finding that nothing hides. */
export function trips(finding: Finding, action: RecommendedAction, threshold: FindingSeverity): boolean {
  const severe = findingSeverities.indexOf(finding.severity) >= findingSeverities.indexOf(threshold);
  return !isNova(finding) && (action === "block" || (action !== "log" && severe));
}

/** Waivers first, as the scanner applies them. */
export function suppressorsOf({ verdict, audit }: AuditedFinding): FiledEntry[] {
  return [...filed(audit.waivers, verdict.waivers), ...filed(audit.baseline, verdict.pins)];
}
