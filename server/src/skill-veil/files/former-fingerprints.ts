// The fingerprints that a finding would have had under another path, or in another checkout.
import type { Finding } from "./finding";
import { fingerprint } from "./fingerprint";

/** Why a former fingerprint differs from today's, apart from the path. */
export type Difference = "line ends" | "unicode";

/** The finding as it would be reported if its file were spelled `path`, with the fingerprint recomputed. */
export function withPath<F extends Finding>(finding: F, path: string): F {
  const { ruleId, artifactPath, matchValue } = finding;
  if (path === artifactPath) return finding;
  const matchedOn = matchedOnAt(finding, path);
  return { ...finding, artifactPath: path, matchedOn, fingerprint: fingerprint(ruleId, path, matchValue, matchedOn) };
}

/** The fingerprint that the finding would have if its file were spelled `path`. */
export function fingerprintAt(finding: Finding, path: string | undefined): string {
  return fingerprint(finding.ruleId, path, finding.matchValue, matchedOnAt(finding, path));
}

export function* fingerprintsInOtherCheckouts(finding: Finding, path?: string): Generator<[string, Difference]> {
  const { ruleId, matchValue } = finding;
  const matchedOn = matchedOnAt(finding, path);
  // A pattern that runs to the end of a line takes the carriage return along.
  const lf = matchValue.replace(/\r(?=\n|$)/g, "");
  const crlf = lf.replaceAll("\n", "\r\n");
  for (const value of new Set([lf, crlf, `${crlf}\r`]))
    if (value !== matchValue) yield [fingerprint(ruleId, path, value, matchedOn), "line ends"];
  for (const value of [matchValue.normalize("NFC"), matchValue.normalize("NFD")])
    if (value !== matchValue) yield [fingerprint(ruleId, path, value, matchedOn), "unicode"];
}

/** A finding in a supporting file has that file's path twice. */
function matchedOnAt({ matchedOn, artifactPath }: Finding, path = ""): string {
  return matchedOn === `file:${artifactPath}` ? `file:${path}` : matchedOn;
}
