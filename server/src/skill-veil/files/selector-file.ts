// Reads waivers and policy overrides, which select findings in the same way.
import policySchema from "../../../../schemas/policy.schema.json";
import waiversSchema from "../../../../schemas/waivers.schema.json";
import { mapInSteps, type Steps } from "../../base/steps";
import type { SourceFile } from "../../syntax/source";
import { itemsOf, recordOf, stringOf, type Document, type Path } from "../../syntax/tree";
import type { RecommendedAction } from "./finding";
import { asciiLower } from "./fingerprint";
import { isBlank, load, type Loaded } from "./load";
import { day, parseTimestamp, type Instant } from "./timestamp";

export interface Selector {
  readonly ruleId?: string;
  readonly artifactPath?: string;
  readonly context?: string;
}

export interface SelectorEntry extends Selector {
  readonly index: number;
  readonly at: Path;
  readonly reason?: string;
  readonly expiresAt?: string;
  readonly expiry?: Instant;
  /** Overrides only. */
  readonly action?: RecommendedAction;
  /** The earlier entry that this one repeats. */
  readonly repeats?: SelectorEntry;
  readonly malformed: boolean;
  /** False where the entry would make the scanner reject the file. Such an entry applies to nothing. */
  readonly sound: boolean;
}

export interface SelectorFile extends Loaded {
  readonly format: "waivers" | "policy";
  readonly noun: "waiver" | "override";
  readonly entries: readonly SelectorEntry[];
  readonly rejected: boolean;
}

const kinds = {
  waivers: { schema: waiversSchema, listKey: "waivers", noun: "waiver" },
  policy: { schema: policySchema, listKey: "overrides", noun: "override" },
} as const;

export function* readSelectorFile(
  file: SourceFile,
  format: SelectorFile["format"],
  previous?: Document,
): Steps<SelectorFile> {
  const { schema, listKey, noun } = kinds[format];
  const loaded = yield* load(file, schema, listKey, previous);
  const firstByKey = new Map<string, SelectorEntry>();
  const entries = yield* mapInSteps(itemsOf(recordOf(loaded.value)[listKey]), (item, index): SelectorEntry => {
    const raw = recordOf(item);
    const expiresAt = stringOf(raw.expires_at);
    const fields = {
      ruleId: stringOf(raw.rule_id),
      artifactPath: stringOf(raw.artifact_path),
      context: stringOf(raw.context),
      reason: stringOf(raw.reason),
      expiry: expiresAt === undefined ? undefined : parseTimestamp(expiresAt),
      action: stringOf(raw.action) as RecommendedAction | undefined,
    };
    const malformed = loaded.malformedEntries.has(index);
    const comparable = !malformed && hasSelector(fields) && (expiresAt === undefined || fields.expiry !== undefined);
    const key = repeatKey(fields);
    const repeats = comparable ? firstByKey.get(key) : undefined;
    const sound = comparable && !repeats && !isBlank(fields.reason ?? "");
    const entry = { index, at: [listKey, index], expiresAt, repeats, malformed, sound, ...fields };
    if (comparable && !repeats) firstByKey.set(key, entry);
    return entry;
  });
  return { ...loaded, format, noun, entries, rejected: !loaded.wellFormed || entries.some(({ sound }) => !sound) };
}

/** Equal for selectors that the scanner takes for the same. */
export function selectorKey({ ruleId, artifactPath, context }: Selector): string {
  return JSON.stringify([ruleId && asciiLower(ruleId), artifactPath, context]);
}

/** A key for finding duplicates. The scanner rejects a file in which two entries have the same one. */
export function repeatKey(entry: Selector & { expiry?: Instant }): string {
  return `${selectorKey(entry)} ${entry.expiry?.key}`;
}

export function hasSelector({ ruleId, artifactPath, context }: Selector): boolean {
  return (ruleId ?? artifactPath ?? context) !== undefined;
}

/** The last moment at which it applies. */
export function endOf({ expiry }: SelectorEntry): number {
  return expiry?.milliseconds ?? Infinity;
}

export function isExpired(entry: SelectorEntry, now: number): boolean {
  return endOf(entry) < now;
}

/** It still applies, and ends within two weeks. */
export function endsSoon(entry: SelectorEntry, now: number): boolean {
  return !isExpired(entry, now) && endOf(entry) - now <= 14 * day;
}

/** Of the overrides that match a finding, the one with the highest specificity applies. */
export function specificity({ ruleId, artifactPath, context }: Selector): number {
  return (ruleId === undefined ? 0 : 4) + (artifactPath === undefined ? 0 : 2) + (context === undefined ? 0 : 1);
}
