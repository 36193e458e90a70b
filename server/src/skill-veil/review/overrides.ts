// Which changes to overrides can give a finding a milder action. Only one override applies to a finding, so removing,
// narrowing or reordering can do that too.

import type { Location } from "../../core/results";
import type { Steps } from "../../base/steps";
import { remembered } from "../../base/groups";
import { strictness, type RecommendedAction } from "../files/finding";
import { specificity, type SelectorEntry } from "../files/selector-file";
import { ruleActionOf, type Evidence } from "../findings/evidence";
import { wideChange, type Loosening } from "./loosening";
import type { Scope, ScopedEntry, ScopeIndex } from "./scopes";
import { inWords, type SelectorChanges } from "./selector-changes";

export class OverrideChanges {
  private readonly actionsByRule = new Map<string, Set<RecommendedAction>>();

  constructor(
    private readonly changes: SelectorChanges,
    private readonly evidence: Evidence,
    /** Where a removal is shown. */
    private readonly policyFile: Location,
  ) {}

  /**
   * Finds every change that could make some finding's action milder, whether or not such a finding exists yet. A
   * finding's action is decided by one override on each side, or none. The same pair decides the scope that both match.
   * So it is enough to try each override's own scope, and the shared scope of each pair.
   */
  *blameAll(): Steps<void> {
    const { ours, former } = this.changes;
    for (const [side, other] of [
      [ours, former],
      [former, ours],
    ] as const) {
      for (const one of side.all.values()) {
        const isKept = other.has(one);
        if (!isKept) this.tryScope(one);
        for (const rival of other.overlapping(one)) {
          const isMilder = side === ours ? levelOf(one) < levelOf(rival) : levelOf(rival) < levelOf(one);
          const ranksAsBefore = isKept && specificity(one.entry) !== specificity(rival.entry) && side.has(rival);
          if (!isMilder || ranksAsBefore) continue;
          this.tryScope(sharedScope(one, rival));
          yield 0;
        }
        yield 0;
      }
    }
  }

  /**
   * Records the change that lets `entry` decide a finding's action where `formerEntry` did. Undefined stands for no
   * override.
   */
  blame(entry: SelectorEntry | undefined, formerEntry: SelectorEntry | undefined): Loosening | undefined {
    const { ours, former, found } = this.changes;
    const [winner, loser] = [entry && ours.all.get(entry), formerEntry && former.all.get(formerEntry)];
    const isEdit = winner && winner.selector === loser?.selector && !former.has(winner);
    if (loser && !ours.has(loser) && !isEdit) {
      const message = `Removed, narrowed or shortened override: ${inWords(loser)}.`;
      return remembered(found, loser.entry, () => wideChange("override", message, () => this.policyFile));
    }
    return winner && this.changes.blame(winner.entry, loser && !isEdit ? "Wins over a stricter override" : undefined);
  }

  private tryScope(scope: Scope): void {
    const [winner, loser] = [winnerOf(this.changes.ours, scope), winnerOf(this.changes.former, scope)];
    if (!winner && !loser) return;
    // On a side without an override, the rule's own action holds. Assume the worst, "log" now or "block" before, unless
    // the rule has findings and none has that action.
    const mayBe = (action: RecommendedAction): number =>
      strictness[this.mayRecommend(scope.rule, action) ? action : "require_approval"];
    if ((winner ? levelOf(winner) : mayBe("log")) < (loser ? levelOf(loser) : mayBe("block")))
      this.blame(winner?.entry, loser?.entry);
  }

  private mayRecommend(rule: string | undefined, action: RecommendedAction): boolean {
    const findings = rule === undefined ? undefined : this.evidence.byRule.get(rule);
    return (
      !findings || remembered(this.actionsByRule, rule ?? "", () => new Set(findings.map(ruleActionOf))).has(action)
    );
  }
}

function winnerOf(index: ScopeIndex, scope: Scope): ScopedEntry | undefined {
  return index
    .covering(scope)
    .sort((a, b) => specificity(b.entry) - specificity(a.entry) || b.entry.index - a.entry.index)[0];
}

function sharedScope(one: Scope, wider: Scope): Scope {
  return {
    rule: one.rule ?? wider.rule,
    path: one.path,
    contexts: [...one.contexts, ...wider.contexts],
    end: Math.min(one.end, wider.end),
  };
}

function levelOf({ entry }: ScopedEntry): number {
  return strictness[entry.action ?? "log"];
}
