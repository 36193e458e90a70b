// Why baseline entries match nothing, and the changes that give them their findings back.

import type { Change } from "../../syntax/change";
import { groupBy } from "../../syntax/groups";
import { count, listOf, quote } from "../../syntax/quote";
import type { BaselineEntry } from "../files/baseline";
import type { Finding } from "../files/finding";
import { namesOf } from "../files/paths";
import type { Doubt, Drift, Proof, StaleEntry } from "./drift";
import { moveBetween } from "./fits";
import type { Difference } from "./former-fingerprints";

export interface Rekeying {
  readonly entry: BaselineEntry;
  readonly finding: Finding;
}

const differences: Record<Difference, string> = {
  "line ends": "the file has other line ends (CRLF or LF) than when the baseline was made",
  unicode: "the matched text has another Unicode normalisation than when the baseline was made",
  formula: "an earlier scanner made the baseline, with another formula",
};

/** The proofs that have one cause, in the order of the file. */
export function proofsByCause({ proofs }: Drift): Proof[][] {
  const causeKey = (proof: Proof): string => {
    const { entry, reported, moved, difference } = proof;
    if (moved) return `${moveOf(proof).join("\0")}\0${difference}`;
    const [before = "", after = ""] = [entry.artifactPath, reported.finding.artifactPath];
    return `${hasPathChanged(proof)} ${differInNormalisation(before, after)} ${difference}`;
  };
  // Entries that repeat each other stay together, or mending one cause would leave the other a duplicate.
  return [...groupBy(proofs.values(), ([first]) => causeKey(first as Proof)).values()].map((group) =>
    group.flat().sort((a, b) => a.entry.index - b.entry.index),
  );
}

export function hasPathChanged({ entry: { artifactPath }, reported }: Proof): boolean {
  return artifactPath !== undefined && artifactPath !== reported.finding.artifactPath;
}

/** A clause, in lower case. */
export function causeOfDrift(proof: Proof): string {
  const { difference } = proof;
  return [
    ...(hasPathChanged(proof) ? [causeInPath(proof)] : []),
    ...(difference ? [differences[difference]] : []),
  ].join(", and ");
}

export function whyAmbiguous({ candidates }: Doubt): string {
  const places = candidates.slice(0, 3).map(({ finding }) => placeInReport(finding, true));
  if (candidates.length === 0)
    return "This entry is ambiguous: its file is gone, and too many findings lack an entry to try them all. Deal with the other entries first.";
  if (candidates.length === 1)
    return `This entry is ambiguous: it fits the finding in ${places[0]}, but another entry may as well.`;
  return `This entry is ambiguous: it fits ${count(candidates.length, "finding")} equally, in ${listOf(candidates.length > 3 ? [...places, "more"] : places, "and")}.`;
}

export function whyStale({ entry, isFileGone, successors }: StaleEntry): string {
  const cause = isFileGone
    ? "its file does not exist"
    : successors.length > 0
      ? "the rule now reports other text in this file. If that is the same matter, accept it with this entry's reason"
      : "it was fixed, or the scanner no longer reports it";
  return `No ${quote(entry.ruleId ?? "")} finding has this fingerprint: ${cause}.`;
}

export function placeInReport({ artifactPath = "", line }: Finding, withLine: boolean): string {
  return quote(artifactPath) + (withLine && line !== undefined ? ` line ${line}` : "");
}

export function rekeyingOf({ entry, reported }: Proof): Rekeying {
  return { entry, finding: reported.finding };
}

/** Of several entries that lead to one finding, the first is kept. The `dead` are removed in the same change. */
export function changesFor(rekeyings: readonly Rekeying[], dead: readonly BaselineEntry[] = []): Change[] {
  const taken = new Set<string>();
  const removed = dead.map(({ index }) => index);
  const changes = rekeyings.flatMap(({ entry, finding }): Change[] => {
    if (taken.size === taken.add(finding.fingerprint).size) {
      removed.push(entry.index);
      return [];
    }
    const set = (key: string, value: string | null): Change => ({
      kind: "set",
      path: ["entries", entry.index, key],
      value,
    });
    const keepsPath = entry.artifactPath === undefined || entry.artifactPath === finding.artifactPath;
    return [
      set("fingerprint", finding.fingerprint),
      ...(keepsPath ? [] : [set("artifact_path", finding.artifactPath ?? null)]),
    ];
  });
  return removed.length > 0 ? [...changes, { kind: "remove", list: ["entries"], indexes: removed }] : changes;
}

function causeInPath(proof: Proof): string {
  const [before = "", after = ""] = [proof.entry.artifactPath, proof.reported.finding.artifactPath];
  if (differInNormalisation(before, after))
    return `the baseline and the report spell ${quote(after)} in different Unicode normalisations (composed and decomposed)`;
  if (proof.moved) return moveOf(proof).map(quote).join(" has moved to ");
  return `the baseline spells the path ${quote(before)} and the report ${quote(after)}`;
}

function differInNormalisation(a: string, b: string): boolean {
  const isComposed = (text: string): boolean => text === text.normalize("NFC");
  return isComposed(a) !== isComposed(b) && namesOf(a.normalize()).join("/") === namesOf(b.normalize()).join("/");
}

export function moveOf({ entry, reported }: Proof): [from: string, to: string] {
  return moveBetween(entry.artifactPath ?? "", reported.finding.artifactPath ?? "");
}
