// The quiet end-of-line labels: what hides a finding, and what an inline directive really covers.

import { isInside } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import { addTo, groupBy } from "../../base/groups";
import { linesOf } from "../../syntax/lines";
import { oneLine } from "../../base/quote";
import type { SourceFile } from "../../syntax/source";
import type { Span } from "../../syntax/text";
import { endOf } from "../files/selector-file";
import { timeLeft } from "../files/timestamp";
import { extentOf, type Directive } from "../files/directives";
import { directivesAt } from "../findings/silenced";
import { suppressorsOf } from "../verdicts/audit";
import { scannerProjects } from "../verdicts/project";
import { reasonOf } from "../files/entries";
import { locatedIn, silencerOf, type LocatedFinding } from "./findings";

export function labelsOf(snapshot: Snapshot, file: SourceFile): { line: number; text: string }[] {
  const lineOf = ({ span }: { span: Span }): number => linesOf(file).positionAt(span.start).line;
  const labels = new Map<number, string[]>();
  for (const [line, all] of groupBy(locatedIn(snapshot, file), lineOf)) {
    const hidden = all.filter(({ verdict }) => verdict.state !== "active");
    if (hidden.length > 0) addTo(labels, line, findingLabel(hidden, all, snapshot.now));
  }
  for (const [line, [first]] of groupBy(directivesShownIn(snapshot, file.path), lineOf))
    if (first) addTo(labels, line, `silences ${extentOf(first)}`);
  return [...labels].map(([line, texts]) => ({ line, text: texts.join(" · ") }));
}

function findingLabel(found: readonly LocatedFinding[], onLine: readonly LocatedFinding[], now: number): string {
  const first = found[0] as LocatedFinding;
  const { verdict, reported, outdated } = first;
  const [suppressor] = suppressorsOf(first);
  const silencer = suppressor ? undefined : silencerOf(first)?.directive;
  const why = suppressor ? reasonOf(suppressor, reported.finding) : silencer?.reason;
  const [longest] = verdict.waivers.toSorted((a, b) => endOf(b) - endOf(a));
  // Without its rule, the label would seem to excuse the line's other findings too.
  const isShared = onLine.some((each) => each !== first && each.audit.isExposed(each.reported));
  const state = isShared ? `${oneLine(reported.finding.ruleId)} ${verdict.state}` : verdict.state;
  const parts = [
    why ? `${state}: ${oneLine(why, 60)}` : silencer ? `${state} by line ${silencer.line}` : state,
    longest?.expiry && `${timeLeft(longest.expiry, now)} left`,
    (outdated || (!suppressor && !silencer)) && "outdated",
    found.length > 1 && `${found.length - 1} more`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Only where the scanner reads them. */
function directivesShownIn(snapshot: Snapshot, path: string): Directive[] {
  const isScanned = scannerProjects(snapshot).some(
    ({ root, coverage }) => isInside(root, path) && coverage.covers(path),
  );
  return isScanned ? directivesAt(snapshot, path).filter(({ isProse }) => !isProse) : [];
}
