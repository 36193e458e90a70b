// The findings that an entry of the base still covers although their code was edited, and whether the change has
// reviewed them again.

import { groupBy } from "../../base/groups";
import type { Location } from "../../core/results";
import type { Base } from "../../core/revision";
import { awaited, type Steps } from "../../base/steps";
import { locationOf, nounOf, reasonOf, type FiledEntry, type SuppressionEntry } from "../files/entries";
import type { RecommendedAction } from "../files/finding";
import { selectorKey } from "../files/selector-file";
import { ruleActionOf, type PlacedFinding } from "../findings/evidence";
import { directiveBehind } from "../findings/silenced";
import { suppressorsOf, type Audit, type AuditedFinding, type Verdict } from "../verdicts/audit";
import { changeOfAction } from "./action-change";
import { ChangedFile } from "./edited";
import type { EntryFollower } from "./followed-entries";
import { startOf, type Loosening, type NewlyHidden } from "./loosening";
import { withoutSecretsOf } from "./wording";

export interface EditedFinding extends NewlyHidden {
  /** The change has added an entry that covers it, or given one a new reason. */
  readonly isReviewed: boolean;
  /** Its action without the entries that vouch for its file. It is "log" under a waiver without a path. */
  readonly bareAction: RecommendedAction;
  /** What hid or downgraded it in the base. */
  readonly cover: Cover;
  /** Where it is: on the new text, or else at the start of its file. */
  readonly location: Location;
}

interface Cover extends Location {
  /** Such as "waiver". */
  readonly noun: string;
  readonly reason: string | undefined;
}

/** `covered` has, by file, the findings that both our `audit` and the base's entries (`before`) hide or downgrade. */
export function* editedFindings(
  covered: ReadonlyMap<string, readonly PlacedFinding[]>,
  audit: Audit,
  before: Audit,
  base: Base,
  follower: EntryFollower,
): Steps<EditedFinding[]> {
  const { snapshot } = audit.evidence.local;
  const found: EditedFinding[] = [];
  // Sorted, because the base's snapshot prefetches files in the order of git's tree.
  for (const path of [...covered.keys()].sort()) {
    yield 0;
    const formerPath = follower.formerPaths.get(path);
    const changed = yield* awaited(() => ChangedFile.at(snapshot, base, path, formerPath));
    for (const reported of changed || formerPath ? (covered.get(path) ?? []) : []) {
      yield 0;
      const was = before.verdictOn(reported);
      const isHidden = !audit.isExposed(reported);
      const comparison = changed?.editOf(reported.finding);
      const formerEntries = entriesOf(was, isHidden);
      if (!comparison && !follower.hasMovedUnder(formerEntries, reported)) continue;
      const audited = audit.on(reported);
      const cover = yield* awaited(() => (isHidden ? hiderOf(audited, was) : downgraderOf(audited)));
      if (!cover) continue;
      const start = startOf(path, snapshot.read(path));
      found.push({
        ...audited,
        comparison,
        cover,
        formerAction: isHidden ? undefined : ruleActionOf(reported),
        isReviewed: isRenewed(entriesOf(audited.verdict, isHidden), formerEntries),
        bareAction: bareActionOf(audited),
        location: { ...start, span: comparison?.firstAdded ?? start.span },
      });
    }
  }
  return found;
}

/** One for each file and entry. */
export function editedLoosenings(edited: readonly EditedFinding[]): Loosening[] {
  const keyOf = ({ location, cover }: EditedFinding): string =>
    [location.file.path, cover.file.path, cover.span.start].join("\0");
  return [...groupBy(edited, keyOf).values()].map((findings) => {
    const [{ cover, formerAction, comparison, location }] = findings as [EditedFinding];
    const effect = `${cover.noun} ${formerAction ? "downgrades" : "hides"}`;
    const what = comparison
      ? `An old ${effect} new text.`
      : `This file has moved to where an old ${effect} its findings.`;
    return {
      kind: "edited",
      message: findings.every(({ isReviewed }) => isReviewed) ? `${what} The change accepts that.` : what,
      reason: cover.reason,
      isOfOneRule: true,
      findings,
      oldEntry: () => cover,
      location: () => location,
    };
  });
}

/** The waivers and baseline entries of a hidden finding, or the override of a downgraded one. */
function entriesOf({ waivers, pins, override }: Verdict, isHidden: boolean): SuppressionEntry[] {
  return isHidden ? [...waivers, ...pins] : [override ?? []].flat();
}

/** Whether there is one more entry, one of another kind, or a new reason. Another path or expiry is no review. */
function isRenewed(entries: readonly SuppressionEntry[], former: readonly SuppressionEntry[]): boolean {
  const wordsOf = (entry: SuppressionEntry): string =>
    `${"fingerprint" in entry} ${entry.reason?.replace(/\s+/g, " ").trim()}`;
  const reasons = new Set(former.map(wordsOf));
  return entries.length > former.length || entries.some((entry) => !reasons.has(wordsOf(entry)));
}

/** An entry without a path is a standing decision, and so is a record of dispositions. */
function bareActionOf({ reported, verdict }: AuditedFinding): RecommendedAction {
  const { waivers, override, demoted, action } = verdict;
  if (demoted || waivers.some(({ artifactPath }) => artifactPath === undefined)) return "log";
  return override?.artifactPath === undefined || action === "block" ? action : ruleActionOf(reported);
}

/** `was` is the verdict under the base's entries. Undefined for a directive that has been edited away since the scan. */
function hiderOf(audited: AuditedFinding, was: Verdict): Cover | undefined {
  const { audit, reported } = audited;
  const entries = suppressorsOf(audited);
  const oldKeys = new Set(was.waivers.map(selectorKey));
  const isOld = ({ entry }: FiledEntry): boolean =>
    "fingerprint" in entry ? was.pins.length > 0 : oldKeys.has(selectorKey(entry));
  const old = entries.find(isOld) ?? (reported.silencedBy?.namesRule ? undefined : entries[0]);
  if (old) return { ...locationOf(old), noun: nounOf(old.owner), reason: reasonOf(old, reported.finding) };
  const { snapshot } = audit.evidence.local;
  const directive = directiveBehind(snapshot, reported);
  const file = snapshot.read(reported.where?.file ?? "");
  if (!file || (!directive && file.encoding !== "utf-16")) return undefined;
  const reason = directive?.reason && withoutSecretsOf([reported], directive.reason);
  return { file, span: directive?.span ?? { start: 0, end: 0 }, noun: "directive", reason };
}

function downgraderOf(audited: AuditedFinding): Cover | undefined {
  const change = changeOfAction(audited);
  return change && { ...change, noun: audited.verdict.demoted ? "record of dispositions" : "override" };
}
