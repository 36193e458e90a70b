// What a waiver or override can ever match, whatever the findings are, and which of two matches more.

import type { Steps } from "../../base/steps";
import { addTo } from "../../base/groups";
import { asciiLower } from "../files/fingerprint";
import { andWider, pathScopes, type PathScope } from "../files/path-scopes";
import { isExpired, type SelectorEntry, type SelectorFile } from "../files/selector-file";

export interface Scope {
  /** In lower case. */
  readonly rule: string | undefined;
  readonly path: PathScope;
  readonly contexts: readonly string[];
  /** The last moment at which it applies. */
  readonly end: number;
}

export interface ScopedEntry extends Scope {
  readonly entry: SelectorEntry;
  /** Equal for entries that select alike. */
  readonly selector: string;
  /** Equal for entries that act alike. */
  readonly key: string;
}

/** The entries of one file that apply now. */
export class ScopeIndex {
  readonly all = new Map<SelectorEntry, ScopedEntry>();
  /** Expired entries are not indexed. They only serve to tell a renewal from a new entry. */
  readonly expired: ScopedEntry[] = [];
  private readonly keys = new Set<string>();
  private readonly byPath = new Map<PathScope, ScopedEntry[]>();
  private readonly byPathAndRule = new Map<string, ScopedEntry[]>();

  add(scoped: ScopedEntry): void {
    this.all.set(scoped.entry, scoped);
    this.keys.add(scoped.key);
    addTo(this.byPath, scoped.path, scoped);
    addTo(this.byPathAndRule, pathAndRule(scoped.path, scoped.rule), scoped);
  }

  has({ key }: ScopedEntry): boolean {
    return this.keys.has(key);
  }

  /** The entries that match all that a scope does, for at least as long. The narrowest paths come first. */
  covering(scope: Scope): ScopedEntry[] {
    return this.around(scope.path, scope.rule === undefined ? [undefined] : [scope.rule, undefined]).filter(
      ({ contexts, end }) => end >= scope.end && contexts.every((context) => scope.contexts.includes(context)),
    );
  }

  /** The entries that can match a finding together with this one, and whose path is no narrower. */
  overlapping({ path, rule }: Scope): ScopedEntry[] {
    if (rule !== undefined) return this.around(path, [rule, undefined]);
    return [...andWider(path)].flatMap((each) => this.byPath.get(each) ?? []);
  }

  private around(path: PathScope, rules: readonly (string | undefined)[]): ScopedEntry[] {
    return [...andWider(path)].flatMap((each) =>
      this.byPath.has(each) ? rules.flatMap((rule) => this.byPathAndRule.get(pathAndRule(each, rule)) ?? []) : [],
    );
  }
}

/** Indexes both files in one tree of paths, since scopes are compared by the identity of their nodes. */
export function* indexed(
  ours: SelectorFile | undefined,
  former: SelectorFile | undefined,
  now: number,
): Steps<{ ours: ScopeIndex; former: ScopeIndex }> {
  const pathScopeOf = pathScopes();
  function* indexOf(file: SelectorFile | undefined): Steps<ScopeIndex> {
    const index = new ScopeIndex();
    for (const entry of file?.entries ?? []) {
      if (!entry.sound) continue;
      const rule = entry.ruleId === undefined ? undefined : asciiLower(entry.ruleId);
      const [path, end] = [pathScopeOf(entry.artifactPath), entry.expiry?.milliseconds ?? Infinity];
      const selector = `${entry.context} ${pathAndRule(path, rule)}`;
      const contexts = entry.context === undefined ? [] : [entry.context];
      const scoped = { entry, rule, path, contexts, end, selector, key: `${entry.action} ${end} ${selector}` };
      if (isExpired(entry, now)) index.expired.push(scoped);
      else index.add(scoped);
      yield 0;
    }
    return index;
  }
  return { ours: yield* indexOf(ours), former: yield* indexOf(former) };
}

function pathAndRule(path: PathScope, rule: string | undefined): string {
  return rule === undefined ? `${path.id}` : `${path.id} ${rule}`;
}
