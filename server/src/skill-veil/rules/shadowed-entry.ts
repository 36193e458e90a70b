import type { Rule } from "../../core/rule";
import { addTo, remembered } from "../../base/groups";
import { asciiLower } from "../files/fingerprint";
import { andWider, pathScopes, type PathScope } from "../files/path-scopes";
import { isExpired, specificity, type SelectorEntry } from "../files/selector-file";
import { onFiles, removal } from "./entries";

type EntriesByRule = Map<string | undefined, SelectorEntry[]>;

export const shadowedEntry: Rule = {
  code: "shadowed-entry",
  severity: "info",
  what: "Reports a waiver that a broader one covers for at least as long, and an override that a later one always beats.",
  why: "The entry has no effect, so removing or editing it does not do what one expects.",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    reason: All installers are pinned
  - rule_id: SKILL_REMOTE_EXEC
    ^^^^^^^^^^^^^^^^^^^^^^^^^^ shadowed-entry
    artifact_path: ./deploy/SKILL.md
    reason: The installer is pinned`,
  check: onFiles(function* ({ file, now }) {
    const live = file.entries.filter((entry) => entry.sound && !isExpired(entry, now));
    const scopeOf = pathScopes();
    const placed = live.map((entry) => ({ entry, rule: ruleOf(entry), own: scopeOf(entry.artifactPath) }));
    const entriesAt = new Map<PathScope, EntriesByRule>();
    for (const { entry, rule, own } of placed) {
      const byRule = remembered(entriesAt, own, (): EntriesByRule => new Map());
      addTo(byRule, rule, entry);
    }
    // Many entries can share a long path, so the way up from it is walked once.
    const covering = new Map<PathScope, PathScope[]>();
    for (const { entry, rule, own } of placed) {
      const scopes = remembered(covering, own, () => [...andWider(own)].filter((scope) => entriesAt.has(scope)));
      const outdoes = (other: SelectorEntry, equallyWide: boolean): boolean => {
        if (other === entry || end(other) < end(entry) || (other.context ?? entry.context) !== entry.context)
          return false;
        if (file.format === "policy") return other.index > entry.index && specificity(other) === specificity(entry);
        // Of two equals, only the later is redundant.
        return !equallyWide || other.context !== entry.context || end(other) > end(entry) || other.index < entry.index;
      };
      let broader: SelectorEntry | undefined;
      for (const otherRule of [rule, undefined]) {
        for (const scope of scopes) {
          broader ??= entriesAt
            .get(scope)
            ?.get(otherRule)
            ?.find((other) => outdoes(other, otherRule === rule && scope === own));
        }
      }
      if (!broader) continue;
      yield {
        at: entry.at,
        part: "head",
        message:
          file.format === "policy"
            ? "A later override wins wherever this one applies."
            : "Another waiver covers everything that this one does, for at least as long.",
        unnecessary: true,
        related: [{ at: broader.at, part: "head", message: `The other ${file.noun}.` }],
        fixes: () => [removal(file, entry)],
      };
    }
  }),
};

function end({ expiry }: SelectorEntry): number {
  return expiry?.milliseconds ?? Infinity;
}

function ruleOf({ ruleId }: SelectorEntry): string | undefined {
  return ruleId && asciiLower(ruleId);
}
