// A review and an inventory as trees. Only the branches that are opened are made.

import { relativeTo } from "../../core/paths";
import type { Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { groupBy } from "../../base/groups";
import { count, oneLine, printable } from "../../base/quote";
import { locationOf } from "../files/entries";
import { whereIs } from "../findings/locate";
import type { AuditedFinding } from "../verdicts/audit";
import { caveatsOf } from "../verdicts/caveats";
import type { PlacedFinding } from "../findings/evidence";
import type { Project } from "../verdicts/project";
import { effectOf, entryKinds, type EntryKind, type InventoryItem } from "./inventory";
import type { Loosening, NewlyHidden } from "./loosening";
import type { PendingFindings } from "./pending";
import { gravestOf, outcomeOf, type Review } from "./review";
import { movesInWords } from "./wording";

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
const lineIcons = { old: "diff-removed", new: "diff-added", same: "dash" };
const groups: Record<EntryKind, { label: string; icon: string }> = {
  waiver: { label: "Waivers", icon: "pass" },
  override: { label: "Overrides", icon: "law" },
  baseline: { label: "Baseline", icon: "pinned" },
  inline: { label: "Inline directives", icon: "comment" },
};

export function changesOutline(snapshot: Snapshot, { loosenings, followed }: Review, root: string): ReviewRow[] {
  const changes = paged(loosenings, (each) => changeItem(snapshot, each, loosenings.length <= 3 * mostUnfolded));
  if (followed.length === 0) return changes;
  const spell = (path: string): string => printable(relativeTo(root, path));
  const label = movesInWords(followed, spell);
  const children = below(followed, (each) => ({
    label: oneLine(each.entry.ruleId ?? "Every rule", 100),
    description: spell(each.to),
    location: () => locationOf(each),
  }));
  return [...changes, { label, tooltip: label, icon: "arrow-right", children }];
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
  const rowOf = (
    findings: readonly (AuditedFinding & { location?: Location })[],
    kind: string,
    where = "",
  ): ReviewRow => ({
    label: `${count(findings.length, `${kind}${where} fails`, `${kind}s${where} fail`)} the gate.`,
    icon: "error",
    isExpanded: findings !== elsewhere && findings.length <= mostUnfolded / 2,
    children: below(findings, (each) => ({
      ...findingItem(snapshot, each.reported),
      location: () => each.location ?? whereIs(each.reported, snapshot),
    })),
  });
  const rows = [
    rowOf(edited, "edited finding"),
    rowOf(failing, "finding"),
    rowOf(elsewhere, "finding", " outside this change"),
  ];
  return rows.filter(({ children }) => children);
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

function changeItem(snapshot: Snapshot, loosening: Loosening, hasRoom: boolean): ReviewRow {
  const { message, findings, location, oldEntry, reason } = loosening;
  const effect = findings.length > 0 && `${count(findings.length, "finding")}, at worst ${gravestOf(loosening)}`;
  const entryRows = oldEntry ? [{ label: "The old entry", icon: "history", location: oldEntry }] : [];
  return {
    ...described(message, effect, reason),
    icon: effect ? "eye-closed" : "unlock",
    isExpanded: hasRoom && findings.length <= mostUnfolded,
    location,
    children: effect ? () => [...paged(findings, (each) => hiddenItem(snapshot, each)), ...entryRows] : undefined,
  };
}

function entryItem(snapshot: Snapshot, entry: InventoryItem): ReviewRow {
  const { extent, hides, expired, severity, reason } = entry;
  return {
    ...described(extent, `${effectOf(entry)}${severity ? ` (${severity})` : ""}`, reason),
    icon: expired ? "history" : !hides ? "question" : hides.length === 0 ? "circle-slash" : "eye-closed",
    location: () => entry.location(),
    children: below(hides ?? [], (reported) => findingItem(snapshot, reported)),
  };
}

function described(label: string, effect: string | false, written = ""): ReviewRow {
  const reason = oneLine(written, 400);
  const tooltip = [label, effect, reason && `Reason: ${reason}`].filter(Boolean).join("\n");
  return { label, description: [effect, reason].filter(Boolean).join(" · "), tooltip };
}

/** Below a finding stands the text that is new to its entry. */
function hiddenItem(snapshot: Snapshot, hidden: NewlyHidden): ReviewRow {
  const { reported, comparison } = hidden;
  const item = findingItem(snapshot, reported, outcomeOf(hidden));
  const file = comparison && snapshot.read(reported.where?.file ?? "");
  if (!comparison || !file) return item;
  const { summary, firstAdded, lines, omitted } = comparison;
  const lineItems = lines.map((line): ReviewRow => ({
    label: line.text,
    tooltip: line.text,
    icon: lineIcons[line.side],
    location: line.side === "old" ? undefined : () => ({ file, span: line }),
  }));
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
function paged<Item>(items: readonly Item[], itemOf: (item: Item) => ReviewRow): ReviewRow[] {
  if (items.length <= pageSize) return items.map(itemOf);
  return Array.from({ length: Math.ceil(items.length / pageSize) }, (_, index) => {
    const start = index * pageSize;
    const label = [start + 1, Math.min(items.length, start + pageSize)]
      .map((each) => each.toLocaleString("en-US"))
      .join(" to ");
    return { label, isExpanded: index === 0, children: () => items.slice(start, start + pageSize).map(itemOf) };
  });
}
