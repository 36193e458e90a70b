// What a suppression file shows about its entries.

import type { FileLink, Lens, Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import type { Suggestion } from "../../schema/offers";
import { count } from "../../base/quote";
import { spanOf } from "../../syntax/region";
import { cursorAt, type Path } from "../../syntax/tree";
import { asciiLower } from "../files/fingerprint";
import { isExpired } from "../files/selector-file";
import { expiryAfter, offeredTermsInDays } from "../files/timestamp";
import { filesOf } from "../findings/evidence";
import { wholeSpelling } from "../verdicts/narrowest";
import { findingsOf, projectOf, scannerProjects, type Project } from "../verdicts/project";
import { driftOf } from "../moves/drift";
import { reachOf } from "../moves/dead-entries";
import { unmatchedEntriesOf } from "../moves/unused";
import { filed, locationOf, type FiledEntry, type SuppressionFile } from "../files/entries";
import { whereIs } from "../findings/locate";

const mostEntries = 5000;
const mostSuggestions = 200;

export function lensesOf(owner: SuppressionFile, snapshot: Snapshot): Lens[] {
  const project = projectOf(snapshot, owner.file.path);
  if (!project.uses(owner) || project.evidence.scans.length === 0) return [];
  const sound = owner.entries.slice(0, mostEntries).filter((entry) => entry.sound);
  const fates = fatesOf(owner, project);
  return filed(owner, sound).map((entry) => ({
    span: locationOf(entry).span,
    title: titleOf(entry, project, snapshot.now, fates),
    hasReferences: findingsOf(entry, project).length > 0,
  }));
}

/** What the lenses of the open documents say. */
export function openLensTitles(snapshot: Snapshot): string[] {
  const owners = scannerProjects(snapshot).flatMap(entryFilesOf);
  const lenses = owners.flatMap((owner) => (snapshot.buffer(owner.file.path) ? lensesOf(owner, snapshot) : []));
  return lenses.map(({ title }) => title);
}

/** How many entries have lost a finding that Repair can lead them to, or can offer. */
export function countRepairable(project: Project): number {
  return entryFilesOf(project).reduce((sum, owner) => sum + fatesOf(owner, project).size, 0);
}

export function findingsHiddenAt(owner: SuppressionFile, snapshot: Snapshot, offset: number): Location[] {
  const [key, index] = cursorAt(owner.document.root, offset)?.path ?? [];
  const entry = key === owner.listKey ? owner.entries[Number(index)] : undefined;
  const project = projectOf(snapshot, owner.file.path);
  const hidden = entry ? findingsOf({ owner, entry }, project) : [];
  return hidden.slice(0, mostEntries).map((reported) => whereIs(reported, snapshot));
}

export function entryLinks(owner: SuppressionFile, snapshot: Snapshot): FileLink[] {
  const { coverage } = projectOf(snapshot, owner.file.path);
  return owner.entries.slice(0, mostEntries).flatMap(({ artifactPath, index }) => {
    const target = artifactPath && coverage.onlyFileMeantBy(artifactPath);
    return target ? [{ target, span: spanOf(owner, [owner.listKey, index, "artifact_path"]) }] : [];
  });
}

export function entryValues(
  snapshot: Snapshot,
  owner: SuppressionFile,
  [, index, key]: Path,
  typed: string,
): Suggestion[] {
  if (key === "expires_at")
    return offeredTermsInDays.map((days) => ({
      value: expiryAfter(days, snapshot.now),
      detail: `in ${days} days`,
      kind: "value",
    }));
  const project = projectOf(snapshot, owner.file.path);
  const { byRule, paths } = project.evidence;
  if (key === "rule_id") {
    return [...byRule.values()].map((found) => ({
      value: found[0]?.finding.ruleId ?? "",
      detail: count(found.length, "finding"),
      kind: "symbol",
    }));
  }
  if (key !== "artifact_path") return [];
  // With another rule's file, the entry would match nothing.
  const ofRule = byRule.get(asciiLower(owner.entries[index as number]?.ruleId ?? ""));
  const candidates = (ofRule ? [...new Set(ofRule.flatMap(({ where }) => where ?? []))] : paths).filter(
    ({ findings, path }) => findings.length > 0 && path.text.toLowerCase().includes(typed.toLowerCase()),
  );
  return candidates.slice(0, mostSuggestions).flatMap((where) => {
    // A baseline has no suffixes: its path is a label, in the report's own spelling.
    const value = owner.format === "baseline" ? where.path.text : wholeSpelling(where, project);
    const detail = count(where.findings.length, "finding");
    return value === undefined ? [] : { value, detail, kind: "file", isPartOfMore: true, filterText: where.path.text };
  });
}

function entryFilesOf({ waivers, baseline, policy }: Project): SuppressionFile[] {
  return [waivers, baseline, policy].filter((owner) => owner !== undefined);
}

/** By the entry's index. */
function fatesOf(owner: SuppressionFile, project: Project): Map<number, string> {
  const fates = new Map<number, string>();
  if (owner.format === "baseline") {
    const { drifted, ambiguous } = driftOf(project);
    for (const repeats of drifted.values())
      for (const { entry } of repeats) fates.set(entry.index, "it has drifted, and can be re-keyed");
    for (const { entry } of ambiguous) fates.set(entry.index, "it is ambiguous");
  } else {
    for (const { entry, newPath, candidates } of unmatchedEntriesOf(owner, project).unused)
      if (newPath !== undefined) fates.set(entry.index, "its file has moved");
      else if (candidates.length > 0) fates.set(entry.index, "its file may have moved");
  }
  return fates;
}

function titleOf(filedEntry: FiledEntry, project: Project, now: number, fates: Map<number, string>): string {
  const { owner, entry } = filedEntry;
  const matches = findingsOf(filedEntry, project);
  const isPolicy = owner.format === "policy";
  if (matches.length === 0) {
    const fate = fates.get(entry.index);
    if (fate) return `hides nothing: ${fate}`;
    const reach = reachOf(project, entry.artifactPath, entry.ruleId);
    if (reach.kind === "unknown") return `unknown: ${reach.cause}`;
    return isPolicy ? "overrides nothing" : "hides nothing";
  }
  const extent = `${count(matches.length, "finding")} in ${count(filesOf(matches).length, "file")}`;
  if ("at" in entry && isExpired(entry, now)) return `expired: no longer ${isPolicy ? "overrides" : "hides"} ${extent}`;
  if (!isPolicy) return `hides ${extent}`;
  const won = matches.filter((reported) => project.audit.verdictOn(reported).override === entry).length;
  return won === matches.length ? `overrides ${extent}` : `overrides ${won} of ${extent}`;
}
