// Joins a baseline to the findings by exact fingerprint, and proves which entries only drifted.

import type { Change } from "../../syntax/change";
import { addTo, groupBy } from "../../syntax/groups";
import type { Baseline, BaselineEntry } from "../files/baseline";
import { isNova, type Finding } from "../files/finding";
import { fingerprint } from "../files/fingerprint";
import { namesOf } from "../files/paths";
import type { Coverage } from "./coverage";
import type { Evidence, PlacedFinding, ReportedPath } from "./evidence";
import { isAbsolute } from "./placement";

export class BaselineMatch {
  /** By finding id. */
  readonly pins: (BaselineEntry[] | undefined)[];
  readonly unmatched: BaselineEntry[] = [];
  /** The finding that an unmatched entry was made from, under another spelling of its path. */
  readonly drift = new Map<BaselineEntry, PlacedFinding>();
  readonly driftedByFinding = new Map<PlacedFinding, BaselineEntry[]>();

  constructor(
    readonly baseline: Baseline | undefined,
    private readonly evidence: Evidence,
    private readonly coverage: Coverage,
  ) {
    this.pins = new Array<undefined>(evidence.findings.length);
    for (const entry of baseline?.entries ?? []) {
      if (!entry.sound) continue;
      const found = evidence.byFingerprint.get(entry.fingerprint ?? "");
      if (!found) this.unmatched.push(entry);
      else for (const { id, finding } of found) if (!isNova(finding)) (this.pins[id] ??= []).push(entry);
    }
    if (evidence.findings.length === 0) return;
    for (const [path, entries] of groupBy(this.unmatched, ({ artifactPath }) => artifactPath)) {
      if (path !== undefined) this.proveDrift(path, entries);
    }
  }

  findingsOf(entry: BaselineEntry): readonly PlacedFinding[] {
    const found = entry.sound ? this.evidence.byFingerprint.get(entry.fingerprint ?? "") : undefined;
    return found?.filter(({ finding }) => !isNova(finding)) ?? [];
  }

  private proveDrift(entryPath: string, entries: readonly BaselineEntry[]): void {
    const respelled = new Map<string, PlacedFinding[]>();
    for (const where of this.otherSpellingsOf(entryPath)) {
      for (const reported of where.findings) addTo(respelled, fingerprintAt(entryPath, reported.finding), reported);
    }
    for (const entry of entries) {
      const [reported, ...others] = respelled.get(entry.fingerprint ?? "") ?? [];
      // The same text in two namesakes proves nothing about either.
      if (!reported || others.some(({ where }) => where?.file !== reported.where?.file)) continue;
      // With an entry of its own, the finding has no use for this one.
      if (this.pins[reported.id]) continue;
      this.drift.set(entry, reported);
      addTo(this.driftedByFinding, reported, entry);
    }
  }

  /** Re-keying to another file's finding would accept what nobody reviewed, so only the same file counts. */
  private otherSpellingsOf(entryPath: string): ReportedPath[] {
    const { pathIndex, pathsByFile } = this.evidence;
    const files = this.coverage.filesMeantBy(entryPath);
    const { items, shared } = pathIndex.closest(entryPath);
    const alike = isAbsolute(entryPath) && shared > 1 ? items : pathIndex.related(entryPath);
    const unplaced = alike.filter(({ file, path }) => !file && sameFileName(path.text, entryPath));
    const spellings = new Set([...files.flatMap((file) => pathsByFile.get(file) ?? []), ...unplaced]);
    return [...spellings].filter(({ path }) => path.text !== entryPath);
  }
}

export function rekeying({ index }: BaselineEntry, finding: Finding): Change[] {
  return [
    { kind: "set", path: ["entries", index, "fingerprint"], value: finding.fingerprint },
    { kind: "set", path: ["entries", index, "artifact_path"], value: finding.artifactPath ?? null },
  ];
}

function sameFileName(a: string, b: string): boolean {
  return namesOf(a).at(-1) === namesOf(b).at(-1);
}

/** The fingerprint that the finding has in a scan which spells its path so. */
function fingerprintAt(path: string, { ruleId, artifactPath = "", matchValue, matchedOn }: Finding): string {
  const inner = matchedOn.startsWith("file:") ? `file:${respell(matchedOn.slice(5), artifactPath, path)}` : matchedOn;
  return fingerprint(ruleId, path, matchValue, inner);
}

/** Changes a path's beginning and slashes as they changed from `before` to `after`. */
function respell(path: string, before: string, after: string): string {
  if (path === before) return after;
  const forward = (text: string): string => text.replaceAll("\\", "/");
  const [from, to] = [forward(before), forward(after)];
  let common = 0;
  while (common < Math.min(from.length, to.length) && from.at(-1 - common) === to.at(-1 - common)) common++;
  const prefix = from.slice(0, from.length - common);
  if (!forward(path).startsWith(prefix)) return path;
  const rest = forward(path).slice(prefix.length);
  return after.slice(0, after.length - common) + (after.includes("\\") ? rest.replaceAll("/", "\\") : rest);
}
