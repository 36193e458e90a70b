import { removalOf } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
import { isExpired, type SelectorEntry } from "../files/selector-file";
import { wholeSpelling } from "../verdicts/narrowest";
import { isShort, scannerPathOf } from "../verdicts/path-faults";
import { respelling } from "../edits/amend";
import { whyUnused } from "../moves/causes";
import { isPrunable, unmatchedEntriesOf } from "../moves/unused";
import { onFiles, removal, respellings } from "./entries";
import { reportOn } from "./examples";

export const unusedEntry: Rule = {
  code: "unused-entry",
  severity: "warning",
  what: "Reports a waiver or override that matches nothing, where its file has moved, a current scan with its rule has read the file, or neither git nor the disk has it.",
  why: "A forgotten entry can hide a later finding that nobody has reviewed.",
  example: `
${reportOn(["./deploy/SKILL.md"])}
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_OBFUSCATION
    ^^^^^^^^^^^^^^^^^^^^^^^^^^ unused-entry
    artifact_path: ./deploy/SKILL.md
    reason: A checksum, not a payload`,
  check: onFiles(function* (around) {
    const { file, project, now } = around;
    const isLeftToAnotherRule = (entry: SelectorEntry): boolean =>
      isExpired(entry, now) ||
      (project.selections.of(entry).nearMisses.length > 0 && isShort(scannerPathOf(entry.artifactPath ?? "", project)));
    const unused = unmatchedEntriesOf(file, project).unused.filter(({ entry }) => !isLeftToAnotherRule(entry));
    const dead = unused.filter(isPrunable).map(({ entry }) => entry);
    const removeAll = (): Fix[] =>
      dead.length > 1 ? [removalOf(`Remove all ${dead.length} unused ${file.noun}s`, file.listKey, dead)] : [];
    for (const each of unused) {
      const { entry, newPath, missed, candidates } = each;
      const joining = (): Fix[] => {
        if (newPath !== undefined) return [respelling(file, entry, newPath)];
        const paths = candidates.flatMap(({ where }) => (where && wholeSpelling(where, project)) ?? []);
        return missed ? respellings(entry, around) : paths.map((path) => respelling(file, entry, path));
      };
      yield {
        at: entry.at,
        part: "head",
        message: whyUnused(each, file.noun),
        unnecessary: newPath === undefined && !missed && candidates.length === 0,
        fixes: () => [...joining(), removal(file, entry), ...(isPrunable(each) ? removeAll() : [])],
      };
    }
  }),
};
