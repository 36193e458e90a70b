// What the rows of the tree of findings look like.
import * as vscode from "vscode";
import type {
  FindingGroup,
  Listing,
  ProjectOverview,
  TreeAddress,
  TreeGrouping,
  TreeRow,
} from "../../server/src/lsp/messages/findings";
import type { TriageRequest } from "../../server/src/lsp/messages/triage";
import type { Server } from "./server";
import type { Row } from "./tree-source";

export interface FindingsItem extends Row<FindingsItem> {
  /** What Waive and Add to Baseline apply to. */
  readonly chosen?: TriageRequest["rows"];
}

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
const groups: Record<FindingGroup, { label: string; icon: string; tooltip: string }> = {
  failing: { label: "Failing the gate", icon: "error", tooltip: "These findings block, or reach the threshold." },
  active: {
    label: "Active, not failing",
    icon: "info",
    tooltip: "Nothing suppresses these findings, but they do not trip the gate.",
  },
  silenced: {
    label: "Silenced",
    icon: "mute",
    tooltip: "Inline text hides these from the scanner. It names their rule, or they would not trip the gate.",
  },
  waived: { label: "Waived", icon: "pass", tooltip: "A waiver matches these findings." },
  baselined: { label: "Baselined", icon: "pinned", tooltip: "The baseline has the fingerprints of these findings." },
  unplaced: {
    label: "Unplaced",
    icon: "question",
    tooltip: "Their files are missing or ambiguous here. pathMappings in plumbline.json can place them.",
  },
};
const shownWhenEmpty: FindingGroup[] = ["failing", "active", "waived", "baselined"];
const undecided: FindingGroup[] = ["failing", "active", "silenced", "unplaced"];
const errorColour = "problemsErrorIcon.foreground";
const severityIcons: Record<string, string> = { critical: "flame", high: "error", medium: "warning", low: "info" };
const mostFindingsUnfolded = 12;
const longestTextFirst = 20;

export class Rows {
  constructor(
    private readonly server: Server,
    private readonly by: TreeGrouping,
  ) {}

  top(projects: ProjectOverview[]): FindingsItem[] {
    // An empty tree shows the advice on getting a report.
    if (projects.every(({ reports, warnings }) => reports.length + warnings.length === 0)) return [];
    if (projects.length === 1) return projects.flatMap((project) => this.ofProject(project));
    return projects.map((project) => ({
      id: project.root,
      label: project.name,
      iconPath: new vscode.ThemeIcon("root-folder"),
      collapsibleState: Expanded,
      children: () => this.ofProject(project),
      description: project.listed.failing > 0 ? `${project.listed.failing} failing` : undefined,
      ...triable((["failing", "active"] as const).flatMap((group) => this.ofGroup(project, group).chosen ?? [])),
    }));
  }

  private ofProject(project: ProjectOverview): FindingsItem[] {
    const { root, reports, listed, warnings, unscanned, repairable } = project;
    const notes = warnings.map((label): FindingsItem => ({ label, iconPath: new vscode.ThemeIcon("warning") }));
    if (reports.length === 0) return [...notes, scanRow(root, "No report. Select to scan.")];
    const shown = (Object.keys(groups) as FindingGroup[]).filter(
      (group) => listed[group] > 0 || shownWhenEmpty.includes(group),
    );
    return [
      ...notes,
      ...(repairable > 0 ? [repairRow(root, repairable)] : []),
      ...(unscanned.total > 0 ? [this.notScanned(project)] : []),
      ...shown.map((group) => this.ofGroup(project, group)),
    ];
  }

  private notScanned({ root, unscanned }: ProjectOverview): FindingsItem {
    return {
      id: `${root} unscanned`,
      label: "Not scanned",
      description: unscanned.total.toLocaleString("en-US"),
      tooltip:
        'No report covers these as they are now, so the gate fails. Scan, or list them under "exclude" in plumbline.json.',
      iconPath: new vscode.ThemeIcon("eye-closed", new vscode.ThemeColor("problemsWarningIcon.foreground")),
      collapsibleState: unscanned.total <= mostFindingsUnfolded ? Expanded : Collapsed,
      children: () => [
        scanRow(root, "Scan now"),
        ...rowsOf(unscanned, ([label, uri]) => ({
          label,
          iconPath: new vscode.ThemeIcon("file"),
          command: { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(uri)] },
        })),
      ],
    };
  }

  private ofGroup({ root, listed, digests, threshold }: ProjectOverview, group: FindingGroup): FindingsItem {
    const { label, icon, tooltip } = groups[group];
    const address = { root, group, by: this.by, keys: [] };
    const count = listed[group];
    const isSmall = count <= mostFindingsUnfolded;
    const isFailing = group === "failing";
    return {
      // VS Code keeps a row folded that had nothing to unfold, so a group's first finding makes it a new row.
      id: `${root} ${group}${count === 0 ? " empty" : ""}`,
      label,
      tooltip: isFailing ? `${tooltip} It is ${threshold}; "failOn" in plumbline.json sets it.` : tooltip,
      description: count.toLocaleString("en-US"),
      iconPath: new vscode.ThemeIcon(icon, isFailing && count > 0 ? new vscode.ThemeColor(errorColour) : undefined),
      collapsibleState: count === 0 ? None : isFailing || isSmall ? Expanded : Collapsed,
      children: () => this.below(address, isSmall),
      ...triable([{ ...address, count, digest: digests[group] ?? "" }]),
    };
  }

  private async below(parent: TreeAddress, isSmall: boolean): Promise<FindingsItem[]> {
    const listing = await this.server.ask("plumbline/treeRows", parent);
    return rowsOf(listing, (row) => {
      const address = { ...parent, keys: [...parent.keys, row.key] };
      const common = {
        id: JSON.stringify(address),
        iconPath: iconOf(row, parent.group),
        ...triable([{ ...address, count: row.count, digest: row.digest }]),
      };
      if (row.kind === "finding") return { ...common, ...this.leaf(row) };
      return {
        ...common,
        ...wordsOfBranch(row),
        collapsibleState: isSmall || listing.items.length === 1 ? Expanded : Collapsed,
        children: () => this.below(address, isSmall),
      };
    });
  }

  private leaf(row: TreeRow): FindingsItem {
    const { label: rule, severity, found, message, matched, file, location } = row;
    const line = file && location && `line ${location.range.start.line + 1}`;
    const isUnderRule = this.by === "rule" || this.by === "severity";
    const place = [isUnderRule ? file : this.by === "skill" && file?.split("/").at(-1), line]
      .filter(Boolean)
      .join(", ");
    const text = matched && `“${matched}”`;
    // The matched text tells a finding from its neighbours, and shows a false alarm at a glance.
    const isTextFirst = text && (isUnderRule || text.length <= longestTextFirst);
    const words = [isTextFirst && text, !(isUnderRule && text) && (gistOf(found) || rule)];
    return {
      label: words.filter(Boolean).join(" "),
      description: [place, message === found ? !isTextFirst && text : message].filter(Boolean).join(" · "),
      tooltip: [`${rule}, ${severity}: ${message}`, text, file && `${file}, ${line}`].filter(Boolean).join("\n"),
      command: { title: "Open", command: "plumbline.openFinding", arguments: [location] },
    };
  }
}

/** A side bar is narrow, so each row starts with what tells it from the others. */
function wordsOfBranch({ kind, label, count, severity, found, verdict }: TreeRow): FindingsItem {
  const gravity = count > 1 ? `up to ${severity}` : severity;
  if (kind === "severity") return { label, description: String(count) };
  if (kind === "rule")
    return {
      label: `${count} × ${gistOf(found) || label}`,
      description: label,
      tooltip: `${label}, ${gravity}${found ? `: ${found}` : ""}`,
    };
  const start = kind === "skill" ? label.lastIndexOf("/") + 1 : 0;
  const caveat = verdict?.leavesOut
    ? `, which leaves out ${verdict.leavesOut} of these findings as silenced or additional`
    : "";
  return {
    label: label.slice(start),
    description: [count, verdict ? `${verdict.name}${caveat && "*"}` : gravity, label.slice(0, Math.max(0, start - 1))]
      .filter(Boolean)
      .join(" · "),
    tooltip: `${label}: ${count}, up to ${severity}.${verdict ? ` The scanner's verdict is ${verdict.name}${caveat}.` : ""}`,
  };
}

/** Many of the scanner's reasons open with the same words, which would fill the row. */
function gistOf(reason = ""): string {
  const gist = reason.replace(/^(Skill|Artifact|Script) (instructs the agent to |combines |(?=[a-z]+s ))/, "");
  return gist.charAt(0).toUpperCase() + gist.slice(1);
}

function triable(rows: TriageRequest["rows"]): Pick<FindingsItem, "contextValue" | "chosen"> {
  const chosen = rows.filter(({ count, group }) => count > 0 && undecided.includes(group));
  return chosen.length > 0 ? { contextValue: "undecided", chosen } : {};
}

function rowsOf<Item>({ items, total }: Listing<Item>, rowOf: (item: Item) => FindingsItem): FindingsItem[] {
  const more = total - items.length;
  return [...items.map(rowOf), ...(more > 0 ? [{ label: `${more.toLocaleString("en-US")} more are not listed` }] : [])];
}

function scanRow(root: string, label: string): FindingsItem {
  const command = { title: "Scan", command: "plumbline.scan", arguments: [vscode.Uri.parse(root)] };
  return { label, iconPath: new vscode.ThemeIcon("play"), command };
}

function repairRow(root: string, count: number): FindingsItem {
  return {
    label: `Repair ${count.toLocaleString("en-US")} ${count === 1 ? "entry" : "entries"}`,
    description: `${count === 1 ? "its finding has" : "their findings have"} moved or changed`,
    tooltip: "These entries hide nothing now. Select to make them follow; what is in doubt is left for you to decide.",
    iconPath: new vscode.ThemeIcon("wrench"),
    command: { title: "Repair Entries", command: "plumbline.repair", arguments: [vscode.Uri.parse(root)] },
  };
}

/** The shape gives the severity. Only what fails the gate is red. */
function iconOf({ kind, severity }: TreeRow, group: FindingGroup): vscode.ThemeIcon {
  if (kind === "file" || kind === "folder") return new vscode.ThemeIcon(`symbol-${kind}`);
  const icon = kind === "skill" ? "package" : (severityIcons[severity] ?? "info");
  if (!undecided.includes(group)) return new vscode.ThemeIcon(icon);
  const mild = severity === "low" ? "problemsInfoIcon.foreground" : "problemsWarningIcon.foreground";
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(group === "failing" ? errorColour : mild));
}
