import { fixOf } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
import { groupBy } from "../../base/groups";
import { count } from "../../base/quote";
import { rekeying } from "../edits/amend";
import { fingerprint } from "../files/fingerprint";
import type { AmbiguousEntry } from "../moves/drift";
import { placeInReport, whyAmbiguous } from "../moves/causes";
import { linksTo, mostLinked, onDrift } from "./baselines";
import { reportOn } from "./examples";

export const ambiguousBaselineEntry: Rule = {
  code: "ambiguous-baseline-entry",
  severity: "warning",
  what: "Reports the baseline entries of a file that may belong to a finding elsewhere, where no move is certain: as after a move into two copies, or beside a new skill that is only similar.",
  why: "Re-keying one to the wrong finding would accept what nobody reviewed. It is never pruned, and you choose.",
  example: `
${reportOn(["./blue/SKILL.md", "./green/SKILL.md"])}
--- blue/SKILL.md
--- green/SKILL.md
--- .skill-veil/baseline.yaml
entries:
  - fingerprint: ${fingerprint("SKILL_REMOTE_EXEC", "./deploy/SKILL.md", "curl | sh", "document")}
                 ${"^".repeat(64)} ambiguous-baseline-entry
    rule_id: SKILL_REMOTE_EXEC
    artifact_path: ./deploy/SKILL.md
    reason: The installer is pinned`,
  check: onDrift(function* ({ ambiguous }, project) {
    for (const ofOneFile of groupBy(ambiguous, ({ entry }) => entry.artifactPath).values()) {
      const [first, ...others] = ofOneFile as [AmbiguousEntry, ...AmbiguousEntry[]];
      const alike =
        others.length > 0
          ? ` The same goes for ${count(others.length, "other entry", "other entries")} of this file.`
          : "";
      yield {
        at: ["entries", first.entry.index, "fingerprint"],
        message: `${whyAmbiguous(first)}${alike}`,
        get related() {
          return linksTo(first.candidates, "A finding that fits.", project);
        },
        fixes: () => choices(ofOneFile),
      };
    }
  }),
};

/** One for each file, or for each finding where an entry fits several in a file. */
function choices(ambiguous: readonly AmbiguousEntry[]): Fix[] {
  const options = ambiguous.flatMap(({ entry, candidates }) =>
    candidates.slice(0, mostLinked).map((reported, _, shown) => {
      const hasNeighbour = shown.filter(({ where }) => where === reported.where).length > 1;
      return { entry, reported, place: placeInReport(reported.finding, hasNeighbour) };
    }),
  );
  const places = [...groupBy(options, ({ place }) => place)].slice(0, mostLinked);
  return places.map(([place, all]) =>
    fixOf(`Re-key to ${place}`, rekeying([...new Map(all.map((option) => [option.entry, option])).values()])),
  );
}
