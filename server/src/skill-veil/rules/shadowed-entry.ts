import { groupBy } from "../../base/groups";
import type { Rule } from "../../core/rule";
import { asciiLower } from "../files/fingerprint";
import { andWider, pathScopes } from "../files/path-scopes";
import { endOf, isExpired, specificity, type SelectorEntry } from "../files/selector-file";
import { onFiles, removal } from "./entries";

const messages = {
  waivers: "Another waiver covers everything that this one does, for at least as long.",
  policy: "A later override wins wherever this one applies.",
};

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
    const byScope = groupBy(live, ({ artifactPath }) => scopeOf(artifactPath));
    const byScopeAndRule = new Map([...byScope].map(([scope, entries]) => [scope, groupBy(entries, ruleOf)]));
    const outdoes = (other: SelectorEntry, entry: SelectorEntry): boolean => {
      if (other === entry || endOf(other) < endOf(entry) || (other.context ?? entry.context) !== entry.context)
        return false;
      if (file.format === "policy") return other.index > entry.index && specificity(other) === specificity(entry);
      const isEqual =
        specificity(other) === specificity(entry) && scopeOf(other.artifactPath) === scopeOf(entry.artifactPath);
      // Of two equals, only the later is redundant.
      return !isEqual || endOf(other) > endOf(entry) || other.index < entry.index;
    };
    for (const [scope, entries] of byScope) {
      const around = Array.from(andWider(scope), (each) => byScopeAndRule.get(each)).filter(
        (each) => each !== undefined,
      );
      for (const entry of entries) {
        let broader: SelectorEntry | undefined;
        for (const rule of [ruleOf(entry), undefined])
          for (const byRule of around) broader ??= byRule.get(rule)?.find((other) => outdoes(other, entry));
        if (!broader) continue;
        yield {
          at: entry.at,
          part: "head",
          message: messages[file.format],
          unnecessary: true,
          related: [{ at: broader.at, part: "head", message: `The other ${file.noun}.` }],
          fixes: () => [removal(file, entry)],
        };
      }
    }
  }),
};

function ruleOf({ ruleId }: SelectorEntry): string | undefined {
  return ruleId && asciiLower(ruleId);
}
