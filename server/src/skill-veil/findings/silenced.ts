// What inline text has silenced. Our own scan knows the findings; a plain report only counts them.

import { isDeepStrictEqual } from "node:util";
import { cached, type Snapshot } from "../../core/snapshot";
import { addTo } from "../../base/groups";
import { quote, someOf } from "../../base/quote";
import { lastAtOrBefore } from "../../syntax/text";
import { asciiLower } from "../files/fingerprint";
import { pathsIn } from "../files/report";
import { evidenceAt, type Evidence, type PlacedFinding } from "./evidence";
import type { LocalFiles } from "../project/local-files";
import type { Scan } from "./newest-scans";
import { scannerRoots } from "../project/project-files";
import { sweptWith } from "../agent-files/sweep";
import { directivesIn, namesNoRule, type Directive } from "../files/directives";

/** What is known of a file whose target lost findings to inline text. */
export interface Silence {
  /** How many the scanner dropped from the target. */
  readonly count: number;
  /** The report has the silenced findings themselves. */
  readonly isKnown: boolean;
}

export const silencedFiles = cached<ReadonlyMap<string, Silence>, void>(
  (snapshot) => new Map(scannerRoots(snapshot).flatMap((root) => [...silencedAt(snapshot, root)])),
  isDeepStrictEqual,
);

export const silenceIn = cached((snapshot, path) => silencedFiles(snapshot).get(path), isDeepStrictEqual);

/**
 * A warning if text that names no rule may have silenced findings which no report lists, or else false. The gate would
 * count those findings.
 */
export const unseenSilencingWarning = cached((snapshot, root): string | false => {
  const scans = targetsSilencedBlindly(evidenceAt(snapshot, root));
  const names = someOf(scans, ({ target }) => quote(target.skillPath));
  const advice = scans.some(({ target }) => !target.silenced)
    ? "Use --scan, or Scan in the editor, to see what it hides."
    : "Remove that text.";
  return scans.length > 0 && `Inline text that may name no rule has silenced findings in ${names}. ${advice}`;
});

/** The targets in which text that names no rule may have hidden a finding that no report has. */
function targetsSilencedBlindly({ scans, local }: Evidence): Scan[] {
  return scans.filter((scan) => {
    const { inlineSuppressed, silenced, unexplained } = scan.target;
    if (inlineSuppressed === 0 || silenced) return unexplained > 0;
    const directives = filesReadFor(scan, local).flatMap((file) => directivesAt(local.snapshot, file));
    return directives.some(namesNoRule) || directives.every(({ isProse, covers }) => isProse || covers === undefined);
  });
}

/** The directive that silences a finding, wherever edits have moved it since the scan. */
export function directiveBehind(
  snapshot: Snapshot,
  { finding, where, silencedBy }: PlacedFinding,
): Directive | undefined {
  if (!silencedBy || !where?.file) return undefined;
  const line = silencedBy.line ?? 0;
  const own = directivesByRule(snapshot, where.file).get(silencedBy.namesRule ? asciiLower(finding.ruleId) : "*") ?? [];
  const index = lastAtOrBefore(own, line, (each) => each.line);
  const [above, below] = [own[index], own[index + 1]];
  return above && (!below || line - above.line <= below.line - line) ? above : below;
}

const directivesByRule = cached((snapshot, path) => {
  const byRule = new Map<string, Directive[]>();
  const live = directivesAt(snapshot, path).filter(({ covers }) => covers !== undefined);
  for (const each of live.toSorted((a, b) => a.line - b.line))
    for (const rule of namesNoRule(each) ? ["*"] : each.rules) addTo(byRule, asciiLower(rule), each);
  return byRule;
});

export const directivesAt = cached(
  (snapshot, path) => directivesIn(snapshot.read(path)?.text.slice(0) ?? ""),
  isDeepStrictEqual,
);

const silencedAt = cached((snapshot, root) => {
  const evidence = evidenceAt(snapshot, root);
  const files = new Map<string, Silence>();
  for (const scan of evidence.scans.filter(({ target }) => target.inlineSuppressed > 0)) {
    const { inlineSuppressed: count, silenced, unexplained } = scan.target;
    for (const file of filesReadFor(scan, evidence.local)) {
      const isKnown = silenced !== undefined && unexplained === 0;
      const hasNameless = evidence.findingsIn(file).some(({ silencedBy }) => silencedBy?.namesRule === false);
      if (!isKnown || (hasNameless && !files.has(file))) files.set(file, { count, isKnown });
    }
  }
  return files;
}, isDeepStrictEqual);

export function filesReadFor({ target, placement, file }: Scan, local: LocalFiles): string[] {
  const swept = file ? sweptWith(local.snapshot, file) : [];
  return [...new Set([...pathsIn(target).map(placement.place), ...swept])].filter((path) => local.has(path));
}
