// Merges two versions of a waiver file or baseline entry by entry, against the version that they share.

import { atOnce } from "../../base/steps";
import { groupBy } from "../../base/groups";
import { editsFor, type Change } from "../../syntax/change";
import { itemLinesOf } from "../../syntax/entry-edits";
import type { Fields } from "../../syntax/spelling";
import { applyEdits } from "../../syntax/text";
import { isBlock, itemsOf, nodeAt, recordOf } from "../../syntax/tree";
import { readBaseline } from "../files/baseline";
import type { SuppressionEntry, SuppressionFile } from "../files/entries";
import { readSelectorFile, repeatKey, selectorKey } from "../files/selector-file";
import { parseTimestamp } from "../files/timestamp";
import { setting } from "./amend";
import { insertions } from "./order";

export interface MergeVersions {
  /** Undefined where the two sides share none, or it is unknown. */
  readonly base?: string;
  readonly ours: string;
  readonly theirs: string;
}

interface WrittenEntry {
  /** The same in each version that has the entry. */
  readonly key: string;
  readonly value: Fields;
  /** With its comments. Undefined in JSON. */
  readonly lines?: string;
}

/** An entry that one side has removed stays removed, whatever the other did to it. Undefined if a version is broken. */
export function mergedText({ file, format, listKey }: SuppressionFile, versions: MergeVersions): string | undefined {
  const read = (text: string): SuppressionFile =>
    atOnce<SuppressionFile>(
      format === "baseline" ? readBaseline({ ...file, text }) : readSelectorFile({ ...file, text }, format),
    );
  const base = read(versions.base ?? "{}");
  // Their entries are written into our file. An empty list has no layout to follow, so then it is the other way round.
  const sides = [read(versions.ours), read(versions.theirs)];
  const [ours, theirs] = (sides[0]?.entries.length ? sides : sides.reverse()) as [SuppressionFile, SuppressionFile];
  if (![base, ours, theirs].every(({ wellFormed }) => wellFormed)) return undefined;
  const keyOf = identityAmong(base, sides);
  const shared = new Map(writtenEntriesOf(base, keyOf).map((each) => [each.key, each]));
  const unmet = new Map(writtenEntriesOf(theirs, keyOf).map((each) => [each.key, each]));
  const other = new Map(unmet);
  const removal = (index: number): Change => ({ kind: "remove", list: [listKey], indexes: [index] });
  const changes = writtenEntriesOf(ours, keyOf).flatMap((own, index): Change[] => {
    const old = shared.get(own.key);
    const their = other.get(own.key);
    unmet.delete(own.key);
    if (!their) return old ? [removal(index)] : [];
    if (old && own.lines === old.lines && their.lines !== old.lines)
      return [removal(index), { kind: "add", list: [listKey], index, items: [their.value], lines: [their.lines] }];
    return Object.keys({ ...own.value, ...their.value }).flatMap((name): Change | [] => {
      const value = mergedField(name, old?.value[name], own.value[name], their.value[name]);
      return value === own.value[name] ? [] : setting([listKey, index, name], value);
    });
  });
  const added = [...unmet.values()].filter(({ key }) => !shared.has(key));
  const edits = editsFor(ours.document, [...insertions(ours.value, listKey, added), ...changes]);
  return edits && applyEdits(ours.document.text, edits);
}

/** Where both sides have changed a field, both reasons are kept, and the earlier expiry. */
function mergedField(name: string, old: Fields[string], own: Fields[string], their: Fields[string]): Fields[string] {
  if (own === old) return their;
  if (their === old || their === own) return own;
  if (name === "reason") return `${own as string}; ${their as string}`;
  const endOf = (value: unknown): number => parseTimestamp(String(value))?.milliseconds ?? Infinity;
  return name === "expires_at" && endOf(their) < endOf(own) ? their : own;
}

/** A renewed waiver is still the same one. Only waivers that are new, or share their selectors, differ by expiry. */
function identityAmong(base: SuppressionFile, sides: readonly SuppressionFile[]): (entry: SuppressionEntry) => string {
  if (base.format === "baseline") return (entry) => ("fingerprint" in entry && entry.fingerprint) || "";
  const renewable = new Set(base.entries.map(selectorKey));
  for (const { entries } of [base, ...sides])
    for (const [key, { length }] of groupBy<string, SuppressionEntry>(entries, selectorKey))
      if (length > 1) renewable.delete(key);
  return (entry) => (renewable.has(selectorKey(entry)) ? selectorKey(entry) : repeatKey(entry));
}

function writtenEntriesOf(owner: SuppressionFile, keyOf: (entry: SuppressionEntry) => string): WrittenEntry[] {
  const { text, root, value } = owner.document;
  const list = nodeAt(root, [owner.listKey]);
  const spans = list?.kind === "array" && isBlock(list) ? itemLinesOf(text, list) : [];
  const values = itemsOf(recordOf(value)[owner.listKey]) as Fields[];
  return owner.entries.map((entry, index) => {
    const span = spans[index];
    return { key: keyOf(entry), value: values[index] ?? {}, lines: span && text.slice(span.start, span.end) };
  });
}
