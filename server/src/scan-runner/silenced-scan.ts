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
  const targets = [...(await copy.scan()).values()].map((target) => ({ ...target, silenced_findings: [] }));
  if (targets.every((target) => inlineCountOf(target) === 0)) return targets;
  const texts = copy.textsWithDirectives();
  const letter = unusedLetter(texts);
  const all = (text: string): string => disarmed(text, "all", letter);
  const nameless = (text: string): string => disarmed(text, "nameless", letter);
  const scanOf = (rewrite: (text: string) => string): Promise<Reports> =>
    copy.rewritten(rewrite).scan((text) => rearmed(text, letter));
  // The second tells what the directives that name no rule hide by themselves.
  const hasNameless = texts.some((text) => nameless(text) !== text);
  const [withoutAny, withoutNameless] = await Promise.all([scanOf(all), hasNameless ? scanOf(nameless) : undefined]);
  /** The true text and the misspelt one, with every finding silenced and so counted. */
  let counts: Promise<Reports[]> | undefined;

  async function withSilenced(target: RawTarget): Promise<RawTarget> {
    const own = (reports: Reports | undefined): RawTarget | undefined => reports?.get(target.skill_path);
    const bare = own(withoutAny);
    const silenced = silencedFindingsOf(target, bare, own(withoutNameless), (path) => copy.textAt(path));
    let unexplained = inlineCountOf(bare ?? target);
    // Fewer come back than were counted where a finding is repeated, but also where its rule matches the very word
    // that was misspelt. Only then does the scanner count fewer findings in the misspelt text than in the true one.
    if (bare && silenced.length + unexplained < inlineCountOf(target)) {
      counts ??= Promise.all([scanOf(silencedWhole), scanOf((text) => silencedWhole(all(text)))]);
      const [before = Infinity, after = 0] = (await counts).map(own).map((each) => each && totalOf(each));
      const lostButKnown = findingsOnlyIn(target, bare.findings).length;
      unexplained += Math.min(inlineCountOf(target), Math.max(0, before - after - lostButKnown));
    }
    return { ...target, silenced_findings: silenced, silenced_unexplained: unexplained };
  }
  return Promise.all(targets.map(async (target) => (inlineCountOf(target) > 0 ? withSilenced(target) : target)));
}

function totalOf(target: RawTarget): number {
  return inlineCountOf(target) + target.findings.length;
}
