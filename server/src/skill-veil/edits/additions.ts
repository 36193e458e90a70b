// Waives findings or adds them to the baseline: one or many, for the editor and the command alike.

import { editOf } from "../../core/actions";
import { checkoutAround } from "../../core/checkout";
import { isFailure } from "../../core/host";
import { isInside } from "../../core/paths";
import type { FileEdit, Refusal } from "../../core/results";
import type { Change } from "../../syntax/change";
import { groupBy, remembered } from "../../base/groups";
import { parseJson } from "../../syntax/json";
import { count, printable, someOf } from "../../base/quote";
import type { Entry } from "../../syntax/spelling";
import { applyEdits } from "../../syntax/text";
import { parses } from "../../syntax/tree";
import { parseYaml } from "../../syntax/yaml";
import type { SuppressionFile } from "../files/entries";
import { isNova } from "../files/finding";
import { isBlank, schemaVersion } from "../files/load";
import { selectorKey, type Selector } from "../files/selector-file";
import type { PlacedFinding, ReportedPath } from "../findings/evidence";
import type { SuppressionFormat } from "../project/project-files";
import { wholeSpelling } from "../verdicts/narrowest";
import type { Project } from "../verdicts/project";
import { skillOf } from "../verdicts/skills";
import { setting } from "./amend";
import { insertions } from "./order";
import { planRenewal, type Renewal } from "./renewals";

export type Destination = "waivers" | "baseline";

export interface Acceptance {
  readonly into: Destination;
  /** Without one, a baseline entry has the finding's own, as the scanner's have. */
  readonly reason?: string;
  /** For waivers. Those that already hide one of the findings are renewed until then. */
  readonly expiresAt?: string;
  /** One waiver for each rule, without a path. */
  readonly everywhere?: boolean;
}

export interface Addition {
  /** Undefined where there was nothing to do. */
  readonly edit?: FileEdit;
  /** How many were written, or brought back after their expiry. */
  readonly entries: number;
  /** The waivers that still applied, and now end later. */
  readonly renewal?: Renewal;
  readonly hidden: readonly PlacedFinding[];
  /** A waiver cannot name a line, so it hides the rule's other findings in the file too. */
  readonly alsoHidden: readonly PlacedFinding[];
  /** Those that no entry can hide, and why. */
  readonly left: readonly { readonly reported: PlacedFinding; readonly cause: string }[];
  /** Among all the findings that it hides: how many block, and which of their skills the scanner calls malicious. */
  readonly accepted: { readonly blocking: number; readonly malicious: readonly string[] };
}

type Planned = Omit<Addition, "edit" | "accepted"> & { readonly changes: readonly Change[] };

type WaiverPlan = Pick<Planned, "hidden" | "alsoHidden" | "left"> & { readonly selectors: readonly Selector[] };

export const needsReason = { refusal: "The scanner needs a reason." };
const listKeys = { waivers: "waivers", baseline: "entries", policy: "overrides" };

/** Adds no entry for a finding that has such an entry already. */
export function suppress(
  project: Project,
  findings: readonly PlacedFinding[],
  decision: Acceptance,
): Addition | Refusal {
  const { into } = decision;
  const reason = decision.reason?.trim().toWellFormed();
  if (reason !== undefined && isBlank(reason)) return needsReason;
  const refusal = whyUnwritable(project, into);
  if (refusal) return { refusal };
  const { audit, baselineMatch } = project;
  const fresh = findings.filter((each) =>
    into === "waivers" ? audit.stateOf(each) !== "waived" : !baselineMatch.pins[each.id],
  );
  const wanted = fresh.filter(({ finding }) => !isNova(finding));
  const { changes, ...planned } =
    into === "waivers" ? waiving(project, findings, wanted, { ...decision, reason }) : pinning(project, wanted, reason);
  if (into === "waivers" && reason === undefined && planned.entries > 0) return needsReason;
  const cause = "The scanner applies no entry to a NOVA finding.";
  const left = [...planned.left, ...fresh.flatMap((reported) => (isNova(reported.finding) ? { reported, cause } : []))];
  const edit = changes.length > 0 ? editOrCreate(project, into, changes) : undefined;
  if (edit && "refusal" in edit) return edit;
  return { ...planned, left, edit, accepted: gravestOf(project, [...planned.hidden, ...planned.alsoHidden]) };
}

function gravestOf({ audit, evidence }: Project, findings: readonly PlacedFinding[]): Addition["accepted"] {
  const skills = new Set(findings.map((reported) => skillOf(evidence, reported)));
  return {
    blocking: findings.filter((reported) => audit.actionOf(reported) === "block").length,
    malicious: [...skills].filter(({ verdict }) => verdict === "malicious").map(({ name }) => name),
  };
}

/**
 * Why no entry can be written to that file, if so. It must stay cheap, because it is asked at every move of the cursor.
 */
export function whyUnwritable(project: Project, into: Destination): string | undefined {
  const path = project.pathOf(into);
  const existing = project[into];
  if (project.local.resolve(path) === undefined) return `The ${into} file lies outside the workspace.`;
  if (!existing && project.snapshot.kind(path)) return `The ${into} file cannot be read. Mend it first.`;
  return existing ? whyBroken(project, existing) : whyNotCreated(project, into);
}

/** A file can be in git without being on the disk. A new one in its place would drop all of its entries. */
function whyNotCreated(project: Project, format: Destination): string | undefined {
  const { snapshot, root, settings } = project;
  const checkout = checkoutAround(snapshot, root);
  if (!checkout || isFailure(checkout)) return undefined;
  for (const path of settings[format] === undefined ? project.conventionalPaths(format) : [project.pathOf(format)]) {
    const name = project.nameOf(path);
    if (checkout.absentSubmodules.some((folder) => isInside(folder, path)))
      return `${name} belongs in a submodule that is not checked out. Check that out first.`;
    if (checkout.tracked.has(path) && !snapshot.kind(path))
      return `Git tracks ${name}, but it is not on the disk. Check it out, or use "git rm" to start a new one.`;
  }
  return undefined;
}

export function whyBroken(project: Project, owner: SuppressionFile | undefined): string | undefined {
  if (!owner || owner.wellFormed || isBlank(owner.document.text)) return undefined;
  return `${project.nameOf(owner.file.path)} ${parses(owner.document) ? "has errors" : "does not parse"}. Mend it first.`;
}

/** One waiver for each rule and file. */
export function planWaivers(project: Project, findings: readonly PlacedFinding[]): WaiverPlan {
  const wanted = new Set(findings);
  const { selections, audit } = project;
  const othersUnder = (selector: Selector): PlacedFinding[] =>
    selections.of(selector).matches.filter((each) => !wanted.has(each) && audit.isExposed(each));
  const selectors = new Map<string, Selector>();
  const spellings = new Map<ReportedPath, string>();
  const left: Addition["left"][number][] = [];
  for (const group of groupBy(findings, ({ finding }) => `${finding.ruleId}\0${finding.artifactPath}`).values()) {
    const { where, finding } = group[0] as PlacedFinding;
    const artifactPath = where && remembered(spellings, where, () => wholeSpelling(where, project) ?? "");
    if (!artifactPath) {
      const cause = "No path matches its file alone. Use the baseline instead.";
      for (const reported of group) left.push({ reported, cause });
      continue;
    }
    // A context is added only if the waiver then hides fewer findings that were not asked for.
    const contexts = finding.contexts.filter((context) =>
      group.every((each) => each.finding.contexts.includes(context)),
    );
    const plain: Selector = { ruleId: finding.ruleId, artifactPath };
    const narrowest = (othersUnder(plain).length > 0 ? contexts : [])
      .map((context) => ({ ...plain, context }))
      .reduce((best, selector) => (othersUnder(selector).length < othersUnder(best).length ? selector : best), plain);
    selectors.set(selectorKey(narrowest), narrowest);
  }
  for (const { reported } of left) wanted.delete(reported);
  const all = [...selectors.values()];
  return { selectors: all, hidden: [...wanted], alsoHidden: [...new Set(all.flatMap(othersUnder))], left };
}

/** One waiver for each rule that has none without a path. */
function planPathless({ audit, selections }: Project, findings: readonly PlacedFinding[]): WaiverPlan {
  const wanted = new Set(
    findings.filter((each) => !isNova(each.finding) && !audit.verdictOn(each).waivers.some(appliesEverywhere)),
  );
  const byKey = new Map([...wanted].map(({ finding: { ruleId } }) => [selectorKey({ ruleId }), { ruleId }]));
  const selectors = [...byKey.values()];
  const exposed = selectors.flatMap((each) => selections.of(each).matches).filter((each) => audit.isExposed(each));
  const hidden = exposed.filter((each) => wanted.has(each));
  return { selectors, hidden, alsoHidden: exposed.filter((each) => !wanted.has(each)), left: [] };
}

function appliesEverywhere({ artifactPath, context }: Selector): boolean {
  return artifactPath === undefined && context === undefined;
}

function waiving(
  project: Project,
  findings: readonly PlacedFinding[],
  unwaived: readonly PlacedFinding[],
  { reason = "", expiresAt, everywhere }: Acceptance,
): Planned {
  const { selectors, ...outcome } = everywhere ? planPathless(project, findings) : planWaivers(project, unwaived);
  const renewal = planRenewal(project, findings, expiresAt, (entry) => !everywhere || appliesEverywhere(entry));
  // An existing entry with the same selectors must be expired or faulty. It is revived, because a second one could be a
  // duplicate, for which the scanner rejects the file.
  const twins = groupBy(project.waivers?.entries ?? [], selectorKey);
  const changes = [...renewal.changes];
  const items: Entry[] = [];
  const removed: number[] = [];
  for (const selector of selectors) {
    const { ruleId, artifactPath, context } = selector;
    const [twin, ...older] = twins.get(selectorKey(selector)) ?? [];
    if (twin) changes.push(setting([...twin.at, "reason"], reason), setting([...twin.at, "expires_at"], expiresAt));
    else
      items.push({ value: { rule_id: ruleId, artifact_path: artifactPath, context, reason, expires_at: expiresAt } });
    for (const { index } of older) removed.push(index);
  }
  if (removed.length > 0) changes.push({ kind: "remove", list: ["waivers"], indexes: removed });
  const adding = insertions(project.waivers?.value, "waivers", items);
  return { ...outcome, entries: selectors.length, renewal, changes: [...changes, ...adding] };
}

export function pinning(
  { baseline }: Project,
  findings: readonly PlacedFinding[],
  reason: string | undefined,
): Planned {
  const distinct = new Map(findings.map(({ finding }) => [finding.fingerprint, finding]));
  const items = [...distinct.values()]
    .sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1))
    .map(({ fingerprint, ruleId, artifactPath, reason: own }) => ({
      value: {
        fingerprint,
        rule_id: ruleId,
        artifact_path: artifactPath,
        reason: reason ?? (isBlank(own) ? ruleId : own),
      },
    }));
  const changes = insertions(baseline?.value, "entries", items);
  return { entries: items.length, hidden: findings, alsoHidden: [], left: [], changes };
}

export function editOrCreate(
  project: Project,
  into: SuppressionFormat,
  changes: readonly Change[],
): FileEdit | Refusal {
  const path = project.pathOf(into);
  const existing = project[into];
  if (existing && !isBlank(existing.document.text)) return editOf(existing, changes);
  const file = existing?.file ?? { path, text: "", encoding: "utf-8" };
  const document = path.endsWith(".json")
    ? parseJson(`{\n  "schema_version": "${schemaVersion}",\n  "${listKeys[into]}": []\n}\n`)
    : parseYaml(`schema_version: ${schemaVersion}\n${listKeys[into]}:\n`);
  const filled = editOf({ file, document }, changes);
  if ("refusal" in filled) return filled;
  const edits = [{ start: 0, end: file.text.length, text: applyEdits(document.text, filled.edits) }];
  return { file, edits, create: !existing };
}

/** Such as "3 findings with 2 waivers". */
export function extentOf(into: Destination, additions: readonly Addition[]): string {
  const findings = count(additions.flatMap(({ hidden }) => hidden).length, "finding");
  const entries = additions.reduce((sum, each) => sum + each.entries, 0);
  return into === "waivers" ? `${findings} with ${count(entries, "waiver")}` : findings;
}

/** What a person should know before they commit the change. */
export function remarksOn(additions: readonly Addition[]): string[] {
  const also = additions.flatMap(({ alsoHidden }) => alsoHidden).length;
  const left = additions.flatMap((each) => each.left);
  const longer = additions.flatMap(({ renewal }) => renewal?.others ?? []).length;
  return [
    ...remarkOnGravest(additions),
    ...(also > 0 ? [`That also hides ${count(also, "other finding")}, because a waiver cannot name a line.`] : []),
    ...(longer > 0 ? [`The renewal also covers ${count(longer, "other finding")}.`] : []),
    ...[...groupBy(left, ({ cause }) => cause)].map(
      ([cause, own]) => `${count(own.length, "finding")} left as before: ${cause}`,
    ),
  ];
}

function remarkOnGravest(additions: readonly Addition[]): string[] {
  const blocking = additions.reduce((sum, { accepted }) => sum + accepted.blocking, 0);
  const skills = additions.flatMap(({ accepted }) => accepted.malicious).sort();
  if (blocking + skills.length === 0) return [];
  const ofSkills =
    skills.length > 0
      ? `findings of ${count(skills.length, "malicious skill")}: ${someOf(skills, printable)}`
      : "nothing of a malicious skill";
  return [`That accepts ${count(blocking, "blocking finding")}, and ${ofSkills}.`];
}
