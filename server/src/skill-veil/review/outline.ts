// A review and an inventory as trees. Only the branches that are opened are made.

import { relativeTo } from "../../core/paths";
import type { Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { groupBy } from "../../base/groups";
import { count, oneLine, printable } from "../../base/quote";
import { locationOf } from "../files/entries";
import { locate, whereIs } from "../findings/locate";
import { addedParts } from "../verdicts/added-parts";
import type { AuditedFinding } from "../verdicts/audit";
import { caveatsOf } from "../verdicts/caveats";
import type { PlacedFinding } from "../findings/evidence";
import type { Project } from "../verdicts/project";
import type { FollowedEntry } from "./followed-entries";
import { effectOf, entryKinds, severityOf, type EntryKind, type InventoryItem } from "./inventory";
import type { NewlyHidden } from "./loosening";
import { byMove, movesInWords } from "./move-wording";
import type { PendingFindings } from "./pending";
import { gravestOf, outcomeOf, type Review } from "./review";

export interface ReviewRow {
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  readonly icon?: string;
  readonly isExpanded?: boolean;
  readonly location?: () => Location;
  readonly children?: () => ReviewRow[];
}

const pageSize = 200;
const mostUnfolded = 10;
const groups: Record<EntryKind, { label: string; icon: string }> = {
  waiver: { label: "Waivers", icon: "pass" },
  override: { label: "Overrides", icon: "law" },
  baseline: { label: "Baseline", icon: "pinned" },
  inline: { label: "Inline directives", icon: "comment" },
};

export function changesOutline(snapshot: Snapshot, { loosenings, followed }: Review, root: string): ReviewRow[] {
  const spell = (path: string): string => printable(relativeTo(root, path));
  const moves = movesInWords(followed, spell);
  const entryOfMove = (entry: FollowedEntry): ReviewRow => ({
    label: oneLine(entry.entry.ruleId ?? "Every rule", 100),
    description: spell(entry.to),
    location: () => locationOf(entry),
  });
  const moveItem = ([label, entries]: [string, FollowedEntry[]]): ReviewRow => ({
    label,
    description: count(entries.length, "entry", "entries"),
    children: below(entries, entryOfMove),
  });
  const changes = paged(loosenings, (loosening) => {
    const { message, findings, location, oldEntry } = loosening;
    const effect = findings.length > 0 && `${count(findings.length, "finding")}, at worst ${gravestOf(loosening)}`;
    const reason = oneLine(loosening.reason ?? "", 400);
    return {
      label: message,
      description: [effect, reason].filter(Boolean).join(" · "),
      tooltip: [message, effect, reason && `Reason: ${reason}`].filter(Boolean).join("\n"),
      icon: effect ? "eye-closed" : "unlock",
      isExpanded: loosenings.length <= 3 * mostUnfolded && findings.length <= mostUnfolded,
      location,
      children:
        findings.length === 0
          ? undefined
          : () => [
              ...paged(findings, (each) => hiddenItem(snapshot, each)),
              ...(oldEntry
                ? [{ label: "The old entry", description: reason, icon: "history", location: oldEntry }]
                : []),
            ],
    };
  });
  return moves
    ? [
        ...changes,
        { label: moves, tooltip: moves, icon: "arrow-right", children: below([...byMove(followed, spell)], moveItem) },
      ]
    : changes;
}

export function entriesOutline(snapshot: Snapshot, listed: readonly InventoryItem[]): ReviewRow[] {
  const byKind = groupBy(listed, ({ kind }) => kind);
  return entryKinds.map((kind) => {
    const entries = byKind.get(kind) ?? [];
    return {
      ...groups[kind],
      description: entries.length.toLocaleString("en-US"),
      isExpanded: entries.length <= mostUnfolded,
      children: below(entries, (entry) => entryItem(snapshot, entry)),
    };
  });
}

/** Rows for the findings that fail the gate. Without them, an empty list of changes would look like a pass. */
export function failingOutline(snapshot: Snapshot, { failing, edited, elsewhere }: PendingFindings): ReviewRow[] {
  const failingItem = (audited: AuditedFinding): ReviewRow => {
    const { reported } = audited;
    const item = findingItem(snapshot, reported);
    const file = reported.where?.file === undefined ? undefined : snapshot.read(reported.where.file);
    return file
      ? { ...item, location: () => ({ file, span: locate(file, reported.finding, addedParts(audited)).span }) }
      : item;
  };
  const rowOf = <Item>(items: readonly Item[], what: string, itemOf: (item: Item) => ReviewRow): ReviewRow | [] =>
    items.length === 0
      ? []
      : {
          label: `${count(items.length, `${what} fails`, `${what.replace("finding", "findings")} fail`)} the gate.`,
          icon: "error",
          isExpanded: items !== elsewhere && items.length <= mostUnfolded / 2,
          children: below(items, itemOf),
        };
  return [
    rowOf(edited, "edited finding", (each) => ({
      ...findingItem(snapshot, each.reported),
      location: () => each.location,
    })),
    rowOf(failing, "finding", failingItem),
    rowOf(elsewhere, "finding outside this change", failingItem),
  ].flat();
}

/** Warning rows that say why the outline's findings may be incomplete. */
export function caveatsOutline(projects: readonly Project[]): ReviewRow[] {
  const isScanned = projects.some(({ evidence }) => evidence.scans.length > 0);
  const unscanned = new Set(projects.flatMap((project) => project.unscanned)).size;
  return [
    ...projects.flatMap(caveatsOf).map(({ message }) => message),
    ...(isScanned ? [] : ["There is no report, so findings are unknown."]),
    ...(isScanned && unscanned > 0 ? [`${count(unscanned, "target is", "targets are")} not scanned.`] : []),
  ].map((label) => ({ label, icon: "warning" }));
}

function entryItem(snapshot: Snapshot, entry: InventoryItem): ReviewRow {
  const { extent, hides, expired } = entry;
  const severity = severityOf(entry);
  const [effect, reason] = [`${effectOf(entry)}${severity ? ` (${severity})` : ""}`, oneLine(entry.reason ?? "", 400)];
  return {
    label: extent,
    description: [effect, reason].filter(Boolean).join(" · "),
    tooltip: [extent, effect, reason && `Reason: ${reason}`].filter(Boolean).join("\n"),
    icon: expired ? "history" : !hides ? "question" : hides.length === 0 ? "circle-slash" : "eye-closed",
    location: () => entry.location(),
    children: below(hides ?? [], (reported) => findingItem(snapshot, reported)),
  };
}

/** Below a finding stands the text that is new to its entry. */
function hiddenItem(snapshot: Snapshot, hidden: NewlyHidden): ReviewRow {
  const { reported, comparison } = hidden;
  const item = findingItem(snapshot, reported, outcomeOf(hidden));
  const file = comparison && snapshot.read(reported.where?.file ?? "");
  if (!comparison || !file) return item;
  const { summary, firstAdded, lines, omitted } = comparison;
  const lineItems = lines.map(({ side, start, end, text }): ReviewRow => {
    if (side === "old") return { label: text, tooltip: `Before:\n${text}`, icon: "diff-removed" };
    const location = (): Location => ({ file, span: { start, end } });
    return side === "new"
      ? { label: text, tooltip: `Now:\n${text}`, icon: "diff-added", location }
      : { label: text, tooltip: `Unchanged:\n${text}`, icon: "dash", location };
  });
  return {
    ...item,
    description: summary,
    isExpanded: true,
    location: firstAdded ? () => ({ file, span: firstAdded }) : item.location,
    children: () => [...lineItems, ...(omitted > 0 ? [{ label: `… and ${count(omitted, "more changed line")}` }] : [])],
  };
}

function findingItem(snapshot: Snapshot, reported: PlacedFinding, outcome?: string): ReviewRow {
  const { ruleId, severity, reason, artifactPath = "(no path)" } = reported.finding;
  const what = `${oneLine(ruleId, 100)} (${[severity, outcome].filter(Boolean).join(", ")})`;
  return {
    label: what,
    description: reported.where?.file ? undefined : oneLine(artifactPath),
    tooltip: `${what}\n${oneLine(reason, 400)}`,
    location: () => whereIs(reported, snapshot),
  };
}

function below<Item>(items: readonly Item[], itemOf: (item: Item) => ReviewRow): ReviewRow["children"] {
  return items.length > 0 ? () => paged(items, itemOf) : undefined;
}

/** A long list is folded into ranges, as a debugger folds an array. */
function paged<Item>(
  items: readonly Item[],
  itemOf: (item: Item) => ReviewRow,
  from = 0,
  to = items.length,
): ReviewRow[] {
  if (to - from <= pageSize) return items.slice(from, to).map(itemOf);
  let size = pageSize;
  while (to - from > size * pageSize) size *= pageSize;
  return Array.from({ length: Math.ceil((to - from) / size) }, (_, index) => {
    const [start, end] = [from + index * size, Math.min(to, from + (index + 1) * size)];
    const label = [start + 1, end].map((each) => each.toLocaleString("en-US")).join(" to ");
    return { label, isExpanded: index === 0, children: () => paged(items, itemOf, start, end) };
  });
}
