// Findings as the command line presents them. The matched text is never among a row's fields.

import type { Location } from "../../core/results";
import {
  changeOfAction,
  distanceToSecret,
  evidenceLinks,
  isDataFlow,
  isFlowOfSecret,
  locate,
  locationOf,
  messageOf,
  occurrencesOf,
  reasonOf,
  secretsIn,
  silencerOf,
  suppressorsOf,
  withoutSecretsOf,
  type AuditedFinding,
  type PlacedFinding,
} from "../../skill-veil";
import type { SourceFile } from "../../syntax/source";
import type { PlaceInFile } from "../github";
import { lineRangeOf, type LineRange } from "../rows";
import { shown } from "../targets";

export interface FileLine {
  readonly file: string;
  readonly line: number;
}

/** A place in a source file that a finding is about. */
export interface Part extends Location {
  /** What it is, where it is not the finding's own place. */
  readonly message?: string;
  /** It came after the revision that was asked about. */
  readonly isNew: boolean;
}

/** Tells whether the text at a place was added since some revision. */
export type IsAdded = (location: Location) => boolean;

export interface FindingPlace {
  readonly artifactPath: string | null;
  readonly file: string | null;
  readonly line: number | null;
  readonly outdated: boolean;
  readonly range?: LineRange;
  /** The places of its matched text, new parts first. A finding about a whole file has no part in that file. */
  readonly parts: readonly Part[];
}

export interface FindingRow extends FindingPlace {
  readonly ruleId: string;
  readonly severity: string;
  readonly action: string;
  readonly fingerprint: string;
  readonly state: string;
  /** Nothing that the gate accepts hides it. */
  readonly exposed: boolean;
  readonly suppressedBy: readonly (FileLine & { readonly reason: string })[];
  readonly actionChangedBy:
    (FileLine & { readonly kind: string; readonly from: string; readonly reason: string }) | null;
  readonly reason: string;
  readonly message: string;
}

export function findingRowOf(audited: AuditedFinding, isAdded?: IsAdded): FindingRow {
  const { audit, reported, verdict } = audited;
  const { finding } = reported;
  const change = changeOfAction(audited);
  return {
    ruleId: finding.ruleId,
    ...placeOfFinding(audited, isAdded),
    severity: finding.severity,
    action: verdict.action,
    fingerprint: finding.fingerprint,
    state: verdict.state,
    exposed: audit.isExposed(reported),
    suppressedBy:
      verdict.state === "silenced"
        ? silencersOf(audited)
        : suppressorsOf(audited).map((entry) => ({
            ...fileLineOf(locationOf(entry)),
            reason: reasonOf(entry, finding),
          })),
    actionChangedBy: change
      ? { kind: change.kind, ...fileLineOf(change), from: change.from, reason: change.reason }
      : null,
    reason: finding.reason,
    message: messageOf(audited),
  };
}

export function placeOfFinding(audited: AuditedFinding, isAdded?: IsAdded): FindingPlace {
  const { reported } = audited;
  const { snapshot } = audited.audit.evidence.local;
  const { finding, where } = reported;
  const artifactPath = finding.artifactPath ?? null;
  const file = where?.file === undefined ? undefined : snapshot.read(where.file);
  if (!file) return { artifactPath, file: null, line: finding.line ?? null, outdated: false, parts: [] };
  const found = locate(file, finding);
  const places = [
    ...(found.matched ? [{ file, span: found.span }] : []),
    ...evidenceLinks(snapshot, file, reported, found),
  ];
  const parts = isAdded
    ? addedFirst(places, file, reported, isAdded)
    : places.map((place) => ({ ...place, isNew: false }));
  // A finding stays in its own file, even where a part in another is the new one.
  const own = parts.find((part) => part.file === file);
  const range = lineRangeOf(own ?? { file, span: found.span });
  const line = own ? range.line : (finding.line ?? null);
  return { artifactPath, file: range.file, line, outdated: found.outdated, range, parts };
}

/**
 * Marks the parts that are on added lines, and puts them first. If none is, a new repeat of the text or a new mention
 * of a secret stands in. If everything is new, nothing is marked.
 */
function addedFirst(places: readonly Location[], file: SourceFile, reported: PlacedFinding, isAdded: IsAdded): Part[] {
  const { finding } = reported;
  // Of the new parts, the address that is nearest to a secret comes first.
  const distanceOf = (part: Location): number => (isDataFlow(finding) ? distanceToSecret(part.file, part.span) : 0);
  const parts = places
    .map((place) => ({ ...place, isNew: isAdded(place) }))
    .sort((a, b) => Number(b.isNew) - Number(a.isNew) || distanceOf(a) - distanceOf(b));
  const repeats = places.length > 0 ? occurrencesOf(file, finding).flat() : [];
  const others = [...repeats, ...(isFlowOfSecret(finding) ? secretsIn(file) : [])].map((span) => ({ file, span }));
  if ([...places, ...others].every(isAdded)) return parts.map((part) => ({ ...part, isNew: false }));
  const other = parts[0]?.isNew ? undefined : others.find(isAdded);
  return other ? [{ ...other, isNew: true }, ...parts] : parts;
}

/** The parts beside the one that gives the finding its place. */
export function otherPartsOf({ parts, file }: FindingPlace): Part[] {
  const own = parts.find((part) => shown(part.file.path) === file);
  return parts.filter((part) => part !== own);
}

export function placeInWords({ file, artifactPath, line }: FindingPlace): string {
  return `${file ?? artifactPath ?? "(no path)"}${line === null ? "" : `:${line}`}`;
}

/** GitHub wants a file for everything. A finding without a path is put on the target that was scanned. */
export function nearestPlace(
  { reported: { scan } }: AuditedFinding,
  { range, artifactPath, line }: FindingPlace,
): PlaceInFile {
  if (range) return range;
  if (artifactPath) return { file: artifactPath.replaceAll("\\", "/"), line: line ?? undefined };
  return { file: shown(scan.file ?? scan.report.file.path) };
}

export function fileLineOf(location: Location): FileLine {
  const { file, line } = lineRangeOf(location);
  return { file, line };
}

/** Where the directive is that silences a finding. If it was removed after the scan, the report's line is used. */
function silencersOf(audited: AuditedFinding): FindingRow["suppressedBy"] {
  const { reported } = audited;
  const silencer = silencerOf(audited);
  if (silencer)
    return [{ ...fileLineOf(silencer), reason: withoutSecretsOf([reported], silencer.directive.reason ?? "") }];
  const file = reported.where?.file === undefined ? reported.finding.artifactPath : shown(reported.where.file);
  return file ? [{ file, line: reported.silencedBy?.line ?? 1, reason: "" }] : [];
}
