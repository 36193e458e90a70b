// Where a finding's rule and text are accepted in another file of the project.

import { groupBy, oncePer } from "../../base/groups";
import { filed, reasonOf, type FiledEntry } from "../files/entries";
import type { Finding } from "../files/finding";
import { asciiLower } from "../files/fingerprint";
import { fingerprintAt } from "../files/former-fingerprints";
import { isExpired } from "../files/selector-file";
import type { Evidence } from "../findings/evidence";
import { occursIn } from "../findings/locate";
import { suppressorsOf, type AuditedFinding } from "../verdicts/audit";

export interface Precedent {
  readonly file: string;
  /** Safe to show. */
  readonly reason: string;
}

const equalsIn = oncePer(({ findings }: Evidence) => groupBy(findings, ({ finding }) => likenessOf(finding)));

/** The same for findings with one rule and one text. */
export function likenessOf({ ruleId, matchValue }: Finding): string {
  return `${ruleId}\0${asciiLower(matchValue)}`;
}

export function precedentOf(audited: AuditedFinding): Precedent | undefined {
  const { finding, where } = audited.reported;
  for (const [file, entry] of acceptancesLike(audited))
    if (file && entry && file !== where?.file) return { file, reason: reasonOf(entry, finding) };
  return undefined;
}

function* acceptancesLike({ audit, reported }: AuditedFinding): Generator<[string | undefined, FiledEntry?]> {
  const { evidence, baseline, waivers } = audit;
  const { local } = evidence;
  const { finding } = reported;
  for (const other of equalsIn(evidence).get(likenessOf(finding)) ?? [])
    if (!audit.isExposed(other)) yield [other.where?.file, suppressorsOf(audit.on(other))[0]];

  // A partial scan does not report the other skills, so there the entries must tell.
  const fileOf = (written: string | undefined): string | undefined => {
    const path = written === undefined ? undefined : local.resolve(written);
    return path !== undefined && local.snapshot.kind(path) === "file" ? path : undefined;
  };
  const pins = audit.baselineMatch.unmatched.filter(({ ruleId }) => ruleId === finding.ruleId);
  for (const entry of pins)
    if (entry.fingerprint === fingerprintAt(finding, entry.artifactPath))
      yield [fileOf(entry.artifactPath), filed(baseline, [entry])[0]];
  for (const entry of waivers?.entries ?? []) {
    if (entry.ruleId !== finding.ruleId || !entry.sound || isExpired(entry, local.snapshot.now)) continue;
    const path = audit.selections.of(entry).matches.length === 0 ? fileOf(entry.artifactPath) : undefined;
    const file = path === undefined ? undefined : local.snapshot.read(path);
    if (file && occursIn(file, finding)) yield [path, filed(waivers, [entry])[0]];
  }
}
