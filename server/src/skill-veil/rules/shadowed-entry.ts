import type { Rule } from "../../core/rule";
import { addTo, remembered } from "../../syntax/groups";
import { asciiLower } from "../files/fingerprint";
import { parsePath, suffixFloor } from "../files/paths";
import { isExpired, specificity, type SelectorEntry } from "../files/selector-file";
import { onFiles, removal } from "./entries";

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
    const byRule = new Map<string | undefined, Map<string | undefined, SelectorEntry[]>>();
    const keyed = live.map((entry) => {
      const rule = entry.ruleId === undefined ? undefined : asciiLower(entry.ruleId);
      const paths = pathsCovering(entry.artifactPath);
      const byPath = remembered(byRule, rule, () => new Map<string | undefined, SelectorEntry[]>());
      addTo(byPath, paths[0], entry);
      return { entry, rule, paths };
    });
    for (const { entry, rule, paths } of keyed) {
      const outdoes = (other: SelectorEntry, equallyWide: boolean): boolean => {
        if (other === entry || end(other) < end(entry) || (other.context ?? entry.context) !== entry.context)
          return false;
        if (file.format === "policy") return other.index > entry.index && specificity(other) === specificity(entry);
        // Of two equals, only the later is redundant.
        return !equallyWide || other.context !== entry.context || end(other) > end(entry) || other.index < entry.index;
      };
      let broader: SelectorEntry | undefined;
      for (const otherRule of [rule, undefined]) {
        const byPath = byRule.get(otherRule);
        for (const path of byPath ? paths : []) {
          broader ??= byPath?.get(path)?.find((other) => outdoes(other, otherRule === rule && path === paths[0]));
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

/** Keys for the path itself, then for each selector that matches all that it does. */
function pathsCovering(written: string | undefined): (string | undefined)[] {
  if (written === undefined) return [undefined];
  const { components, absolute, length } = parsePath(written);
  const keys = [absolute || length < suffixFloor ? `=${written}` : components.join("/")];
  for (let start = 1; start <= components.length - suffixFloor; start++) keys.push(components.slice(start).join("/"));
  return [...keys, undefined];
}
