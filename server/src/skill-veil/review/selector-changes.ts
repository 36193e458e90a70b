// How a file of waivers or overrides differs from the base's.

import type { Steps } from "../../base/steps";
import { remembered } from "../../base/groups";
import { locationOf } from "../files/entries";
import type { SelectorEntry, SelectorFile } from "../files/selector-file";
import type { Selections } from "../verdicts/selection";
import type { Loosening } from "./loosening";
import { indexed, type ScopedEntry, type ScopeIndex } from "./scopes";
import { selectorInWords, termInWords, withoutSecretsOf } from "./wording";

export class SelectorChanges {
  /** By our entry, or by the base's where that is gone. */
  readonly found = new Map<SelectorEntry, Loosening>();
  /** The entry of the base that one of ours seems to be an edit of. */
  private readonly origins = new Map<ScopedEntry, ScopedEntry>();

  private constructor(
    private readonly file: SelectorFile | undefined,
    private readonly selections: Selections,
    readonly ours: ScopeIndex,
    readonly former: ScopeIndex,
  ) {}

  static *between(
    file: SelectorFile | undefined,
    formerFile: SelectorFile | undefined,
    selections: Selections,
    now: number,
  ): Steps<SelectorChanges> {
    const { ours, former } = yield* indexed(file, formerFile, now);
    const changes = new SelectorChanges(file, selections, ours, former);
    const stillExpired = new Set(ours.expired.map(({ key }) => key));
    for (const gone of [...former.expired.filter(({ key }) => !stillExpired.has(key)), ...former.all.values()]) {
      for (const heir of ours.has(gone) ? [] : ours.covering({ ...gone, end: -Infinity }))
        if (!changes.origins.has(heir) || heir.selector === gone.selector) changes.origins.set(heir, gone);
      yield 0;
    }
    return changes;
  }

  /** Lists one of our entries, once. `lead` says what happened to it, where the entry itself is unchanged. */
  blame(entry: SelectorEntry, lead?: string): Loosening {
    return remembered(this.found, entry, () => {
      const [owner, scoped] = [this.file as SelectorFile, this.ours.all.get(entry) as ScopedEntry];
      const origin = lead === undefined ? this.origins.get(scoped) : undefined;
      const what = lead ?? (origin ? differenceOf(scoped, origin, owner.noun) : `New ${owner.noun}`);
      const was = origin ? ` It was ${formerInWords(origin, scoped)}.` : "";
      return {
        kind: owner.noun,
        message: `${what}: ${inWords(scoped)}.${was}`,
        reason: withoutSecretsOf(this.selections.of(entry).matches, entry.reason ?? ""),
        isPinpointed: !lead && !origin && entry.ruleId !== undefined && entry.artifactPath !== undefined,
        isOfOneRule: entry.ruleId !== undefined,
        findings: [],
        location: () => locationOf({ owner, entry }),
      };
    });
  }
}

/** A waiver loosens nothing if one of the base's covers all that it does. */
export function* blameWaivers(changes: SelectorChanges): Steps<void> {
  const { ours, former } = changes;
  for (const scoped of ours.all.values()) {
    if (!former.has(scoped) && former.covering(scoped).length === 0) changes.blame(scoped.entry);
    yield 0;
  }
}

export function inWords({ entry, end }: ScopedEntry): string {
  return `${selectorInWords(entry)}${entry.action ? ` to ${entry.action}` : ""}, ${termInWords(end)}`;
}

/** Only what differs, where the selector is the same. */
function formerInWords(origin: ScopedEntry, scoped: ScopedEntry): string {
  if (origin.selector !== scoped.selector) return inWords(origin);
  const { action } = origin.entry;
  return [action !== scoped.entry.action && action, termInWords(origin.end)].filter(Boolean).join(", ");
}

function differenceOf(scoped: ScopedEntry, origin: ScopedEntry, noun: string): string {
  if (scoped.selector !== origin.selector) return `Wider ${noun}`;
  if (scoped.entry.action !== origin.entry.action) return `Milder ${noun}`;
  return scoped.end === Infinity ? "Dropped expiry" : scoped.end > origin.end ? "Later expiry" : "Earlier expiry";
}
