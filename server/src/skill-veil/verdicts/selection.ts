// Which findings a waiver or override selects. Paths match by suffix here, and never for a baseline.

import { groupBy, remembered } from "../../base/groups";
import { isNova } from "../files/finding";
import { asciiLower } from "../files/fingerprint";
import { parsePath, pathsMatch, unicodeFormsOf, type Platform, type ScannerPath } from "../files/paths";
import type { Selector, SelectorEntry } from "../files/selector-file";
import type { Evidence, PlacedFinding, ReportedPath } from "../findings/evidence";

export interface Selection {
  readonly matches: readonly PlacedFinding[];
  /** Findings whose path a person would take for the selector's, though the scanner does not. */
  readonly nearMisses: readonly PlacedFinding[];
}

interface PathsLike {
  readonly related: ReadonlySet<ReportedPath>;
  readonly matching: ReadonlySet<ReportedPath>;
}

type ByField<T> = Map<string | undefined, T>;

const newMap = <T>(): ByField<T> => new Map();

/** Finds and remembers the findings that each selector matches. Expiry plays no part. */
export class Selections {
  /**
   * Nested maps by context, rule and path. Every keystroke looks up every entry, and building one string key for each
   * would be slow.
   */
  private readonly known: ByField<ByField<ByField<Selection>>> = new Map();
  private readonly paths = new Map<string, PathsLike>();

  constructor(private readonly evidence: Evidence) {}

  of(selector: Selector): Selection {
    const byPath = remembered(remembered(this.known, selector.context, newMap), selector.ruleId, newMap);
    return remembered(byPath, selector.artifactPath, () => this.select(selector));
  }

  /**
   * For each finding id, the entries that match it, in the order of their file. Findings with the same entries share
   * one list.
   */
  entriesByFinding(entries: readonly SelectorEntry[]): (readonly SelectorEntry[] | undefined)[] {
    const lists = new Array<readonly SelectorEntry[] | undefined>(this.evidence.findings.length);
    for (const [{ matches }, alike] of groupBy(entries, (entry) => this.of(entry))) {
      const merged = new Map<readonly SelectorEntry[], SelectorEntry[]>();
      for (const { id } of matches) {
        const earlier = lists[id];
        lists[id] = earlier
          ? remembered(merged, earlier, () => [...earlier, ...alike].sort((a, b) => a.index - b.index))
          : alike;
      }
    }
    return lists;
  }

  /**
   * The scanned paths that a person would take for this one (`related`), and those that the scanner matches with it
   * (`matching`).
   */
  pathsLike(written: string): PathsLike {
    return remembered(this.paths, written, () => {
      const forms = new Set([written, ...unicodeFormsOf(written.trim())]);
      const related = [...forms].flatMap((form) => this.evidence.pathIndex.related(form));
      return { related: new Set(related), matching: new Set(related.filter(pathMatcher(written))) };
    });
  }

  private select({ ruleId, artifactPath, context }: Selector): Selection {
    const { byRule, findings } = this.evidence;
    const rule = ruleId === undefined ? undefined : asciiLower(ruleId);
    const ofRule = rule === undefined ? findings : (byRule.get(rule) ?? []);
    const holds = ({ finding }: PlacedFinding): boolean =>
      (rule === undefined || (finding.ruleId.length === rule.length && asciiLower(finding.ruleId) === rule)) &&
      (context === undefined || finding.contexts.includes(context)) &&
      !isNova(finding);
    if (artifactPath === undefined) return { matches: ofRule.filter(holds), nearMisses: [] };

    const { related, matching } = this.pathsLike(artifactPath);
    const selection = { matches: [] as PlacedFinding[], nearMisses: [] as PlacedFinding[] };
    // Start from the smaller set. A name such as SKILL.md is related to every skill, and then the rule has fewer
    // findings.
    const candidates = ofRule.length < related.size ? ofRule : [...related].flatMap((where) => where.findings);
    for (const reported of candidates) {
      const { where } = reported;
      if (where && related.has(where) && holds(reported))
        (matching.has(where) ? selection.matches : selection.nearMisses).push(reported);
    }
    return selection;
  }
}

/** The selector is read as on the platform that the report was made on. */
export function pathMatcher(selectorPath: string): (reported: Pick<ReportedPath, "path" | "platform">) => boolean {
  const parsed: Partial<Record<Platform, ScannerPath>> = {};
  return ({ path, platform }) => pathsMatch(path, (parsed[platform] ??= parsePath(selectorPath, platform)));
}
