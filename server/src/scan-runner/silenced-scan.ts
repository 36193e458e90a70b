// Finds what inline text has silenced. No flag turns directives off, so a copy without them is scanned as well.

import {
  disarmed,
  findingsOnlyIn,
  inlineCountOf,
  rearmed,
  silencedFindingsOf,
  silencedWhole,
  unusedLetter,
  type RawTarget,
} from "../skill-veil";
import type { PrivateCopy } from "./private-copy";

type Reports = ReadonlyMap<string, RawTarget>;

/** Scans a copy, and adds the silenced findings to its targets. */
export async function scanWithSilenced(copy: PrivateCopy): Promise<RawTarget[]> {
  const early = copy.isWorthScanningEagerly() ? variantsOf(copy) : undefined;
  const [reports] = await Promise.all([copy.scan(), early?.withoutAny(), early?.withoutNameless(), early?.counts()]);
  let variants = early;
  const completed = async (target: RawTarget): Promise<RawTarget> =>
    inlineCountOf(target) === 0
      ? { ...target, silenced_findings: [] }
      : withSilenced(target, copy, (variants ??= variantsOf(copy)));
  return Promise.all([...reports.values()].map(completed));
}

async function withSilenced(target: RawTarget, copy: PrivateCopy, variants: Variants): Promise<RawTarget> {
  const own = (reports: Reports | undefined): RawTarget | undefined => reports?.get(target.skill_path);
  const [withoutAny, withoutNameless] = (await Promise.all([variants.withoutAny(), variants.withoutNameless()])).map(
    own,
  );
  const silenced = silencedFindingsOf(target, withoutAny, withoutNameless, (path) => copy.textAt(path));
  let unexplained = inlineCountOf(withoutAny ?? target);
  // Fewer come back than were counted where a finding is repeated, but also where its rule matches the very word that
  // was misspelt. Only then does the scanner count fewer findings in the misspelt text than in the true one.
  if (withoutAny && silenced.length + unexplained < inlineCountOf(target)) {
    const [before = Infinity, after = 0] = (await variants.counts()).map(own).map((each) => each && totalOf(each));
    const lostButKnown = findingsOnlyIn(target, withoutAny.findings).length;
    unexplained += Math.min(inlineCountOf(target), Math.max(0, before - after - lostButKnown));
  }
  return { ...target, silenced_findings: silenced, silenced_unexplained: unexplained };
}

/** Each scans its copy when it is first called. The pool scans two that come out equal only once. */
interface Variants {
  withoutAny(): Promise<Reports>;
  /** Tells what the directives that name no rule hide by themselves. */
  withoutNameless(): Promise<Reports | undefined>;
  /** The true text and the misspelt one, with every finding silenced and so counted. */
  counts(): Promise<Reports[]>;
}

function variantsOf(copy: PrivateCopy): Variants {
  const texts = copy.textsWithDirectives();
  const letter = unusedLetter(texts);
  const all = (text: string): string => disarmed(text, "all", letter);
  const nameless = (text: string): string => disarmed(text, "nameless", letter);
  const scanOf = (rewrite: (text: string) => string): (() => Promise<Reports>) => {
    let reports: Promise<Reports> | undefined;
    return () => (reports ??= copy.rewritten(rewrite).scan((text) => rearmed(text, letter)));
  };
  const counted = [scanOf(silencedWhole), scanOf((text) => silencedWhole(all(text)))];
  const hasNameless = texts.some((text) => nameless(text) !== text);
  return {
    withoutAny: scanOf(all),
    withoutNameless: hasNameless ? scanOf(nameless) : () => Promise.resolve(undefined),
    counts: () => Promise.all(counted.map((scan) => scan())),
  };
}

function totalOf(target: RawTarget): number {
  return inlineCountOf(target) + target.findings.length;
}
