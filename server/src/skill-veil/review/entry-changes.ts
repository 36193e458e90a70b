// Applies the base's suppressions and ours to the same findings, and names the change behind each difference.

import { isInside, resolveFrom } from "../../core/paths";
import type { Base } from "../../core/revision";
import { awaited, mapInSteps, type Steps } from "../../base/steps";
import { addTo } from "../../base/groups";
import { oneLine } from "../../base/quote";
import { locationOf } from "../files/entries";
import { strictness } from "../files/finding";
import type { SelectorEntry } from "../files/selector-file";
import { ruleActionOf, type PlacedFinding } from "../findings/evidence";
import { Audit } from "../verdicts/audit";
import { BaselineMatch } from "../verdicts/baseline-match";
import { nowFor, projectAt, type Project } from "../verdicts/project";
import { lastRecordOf } from "./action-change";
import { compareAround, type TextComparison } from "./comparison";
import { editedFindings, type EditedFinding } from "./edited-findings";
import { EntryFollower, type FollowedEntry } from "./followed-entries";
import type { InlineChanges } from "./inline-changes";
import { startOf, wideChange, type Loosening } from "./loosening";
import { OverrideChanges } from "./overrides";
import { profileLoosenings } from "./profiles";
import { blameWaivers, SelectorChanges } from "./selector-changes";
import { selectorInWords, withoutSecretsOf } from "./wording";

export interface EntryChanges {
  readonly loosenings: readonly Loosening[];
  readonly followed: readonly FollowedEntry[];
  readonly edited: readonly EditedFinding[];
}

/** Adds the findings in `folder` to the loosenings that hide them, those of `inline` included. */
export function* entryChanges(
  project: Project,
  base: Base,
  formerPaths: ReadonlyMap<string, string>,
  inline: InlineChanges,
  folder: string | undefined,
): Steps<EntryChanges> {
  const former = projectAt(base.snapshot, project.root);
  const audit = yield* awaited(() => project.audit);
  const { evidence, selections } = audit;
  const now = nowFor(project.snapshot, audit.waivers, audit.policy);
  const follower = yield* EntryFollower.of(project, formerPaths);
  const before = yield* auditUnder(former, follower, audit, now);
  const policyFile = startOf(project.pathOf("policy"), audit.policy?.file);

  const waivers = yield* SelectorChanges.between(audit.waivers, before.waivers, selections, now);
  yield* blameWaivers(waivers);
  const policy = yield* SelectorChanges.between(audit.policy, before.policy, selections, now);
  const overrides = new OverrideChanges(policy, evidence, policyFile);
  yield* overrides.blameAll();
  const pins = yield* newPins(audit, before);
  const demotions = newDemotions(audit, before);
  // A report can hold the milder action of an override that its scan was given, which only a policy of ours undoes.
  const undone = "With a policy file, overrides that the scan itself applied no longer count.";
  const policyItself = wideChange("policy", undone, () => policyFile);

  const rekeyed = yield* rekeyedText(audit, before, former, formerPaths);
  const covered = new Map<string, PlacedFinding[]>();
  for (const reported of evidence.findings) {
    yield 0;
    const file = reported.where?.file;
    if (folder === undefined || !isInside(folder, file ?? folder)) continue;
    const [is, was] = [yield* awaited(() => audit.verdictOn(reported)), before.verdictOn(reported)];
    const directive = inline.behind.get(reported);
    const wasHidden = was.waivers.length + was.pins.length > 0 || (reported.silencedBy?.namesRule && !directive);
    const { fingerprint, ruleId } = reported.finding;
    const [waiver] = is.waivers;
    const pinOrDirective = is.pins.length > 0 ? pins.get(fingerprint) : directive;
    const hider = !wasHidden && (waiver ? waivers.blame(waiver) : pinOrDirective);
    if (hider) {
      const comparison = hider.kind === "baseline" ? rekeyed(reported) : undefined;
      hider.findings.push({ audit, reported, verdict: is, comparison });
    } else if (!wasHidden && strictness[is.action] < strictness[was.action]) {
      const cause = is.demoted ? demotions.get(ruleId) : overrides.blame(is.override, was.override);
      (cause ?? policyItself).findings.push({ audit, reported, verdict: is, formerAction: was.action });
    } else if (file && (!audit.isExposed(reported) || strictness[is.action] < strictness[ruleActionOf(reported)]))
      addTo(covered, file, reported);
  }
  return {
    loosenings: [
      ...waivers.found.values(),
      ...pins.values(),
      ...policy.found.values(),
      ...(policyItself.findings.length > 0 ? [policyItself] : []),
      ...profileLoosenings(audit.policy, before.policy, policyFile),
      ...demotions.values(),
    ],
    followed: follower.followed.filter(
      ({ entry }) => ![waivers, policy].some(({ found }) => found.has(entry as SelectorEntry)),
    ),
    edited: yield* editedFindings(covered, audit, before, base, follower),
  };
}

/**
 * The base's entries, applied to today's findings. Expiry is judged at the present time on both sides, so that time
 * passing is not listed as a change.
 */
function* auditUnder(former: Project, follower: EntryFollower, ours: Audit, now: number): Steps<Audit> {
  const { evidence, selections } = ours;
  const theirs = yield* awaited(() => {
    const { waivers, baseline, policy, dispositions } = former;
    return { waivers, baseline, policy, dispositions };
  });
  const waivers = yield* follower.selectors(theirs.waivers, ours.waivers);
  const policy = yield* follower.selectors(theirs.policy, ours.policy);
  const pins = yield* BaselineMatch.join(yield* follower.baseline(theirs.baseline, ours.baseline), evidence);
  const overlay = theirs.dispositions?.format === "dispositions" ? theirs.dispositions : undefined;
  return new Audit(evidence, selections, pins, waivers, policy, overlay, now);
}

/** Gives old text against new for a finding whose rule and file had an entry in the base that no longer fits. */
function* rekeyedText(
  { evidence }: Audit,
  before: Audit,
  former: Project,
  formerPaths: ReadonlyMap<string, string>,
): Steps<(reported: PlacedFinding) => TextComparison | undefined> {
  const lost = new Set(
    yield* mapInSteps(
      before.baselineMatch.unmatched,
      ({ ruleId, artifactPath = "" }) => `${ruleId}\0${resolveFrom(former.root, artifactPath)}`,
    ),
  );
  return ({ finding, where }) => {
    const path = where?.file ?? "";
    const formerPath = formerPaths.get(path) ?? path;
    if (!lost.has(`${finding.ruleId}\0${formerPath}`)) return undefined;
    const [old, file] = [former.snapshot.read(formerPath), evidence.local.snapshot.read(path)];
    return old && file && compareAround(finding, old.text.slice(0), file);
  };
}

/** By fingerprint. An entry's other fields are labels, so what it pins is told from the finding where there is one. */
function* newPins({ baseline: owner, evidence }: Audit, before: Audit): Steps<Map<string, Loosening>> {
  const [known, found] = [new Set<string | undefined>(), new Map<string, Loosening>()];
  for (const { sound, fingerprint } of before.baseline?.entries ?? []) {
    if (sound) known.add(fingerprint);
    yield 0;
  }
  for (const entry of owner?.entries ?? []) {
    yield 0;
    const { fingerprint = "" } = entry;
    if (!owner || !entry.sound || known.has(fingerprint) || found.has(fingerprint)) continue;
    const pinned = evidence.byFingerprint.get(fingerprint) ?? [];
    const [first] = pinned;
    if (first && pinned.every((each) => before.verdictOn(each).waivers.some(({ expiry }) => !expiry))) continue;
    const message = first
      ? `New baseline entry: ${selectorInWords(first.finding)}.`
      : `New baseline entry for a finding that no report has. It is labelled ${oneLine(entry.ruleId ?? "", 100)}.`;
    found.set(fingerprint, {
      kind: "baseline",
      message,
      reason: withoutSecretsOf(pinned, entry.reason ?? ""),
      isPinpointed: true,
      isOfOneRule: true,
      findings: [],
      location: () => locationOf({ owner, entry }),
    });
  }
  return found;
}

/** By rule id. */
function newDemotions({ dispositions }: Audit, before: Audit): Map<string, Loosening> {
  const found = new Map<string, Loosening>();
  for (const rule of dispositions?.demoted.keys() ?? []) {
    if (!dispositions || before.dispositions?.demoted.has(rule)) continue;
    const message = `The dispositions now lower ${oneLine(rule, 100)} to log in every file.`;
    const change = wideChange("dispositions", message, () => lastRecordOf(dispositions, rule));
    found.set(rule, change);
  }
  return found;
}
