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

export interface FindingsItem extends vscode.TreeItem {
  readonly children?: () => FindingsItem[] | Promise<FindingsItem[]>;
  /** What Waive and Add to Baseline apply to. */
  readonly chosen?: TriageRequest["rows"][number];
}

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
const groups: Record<FindingGroup, { label: string; icon: string; tooltip: string }> = {
  active: { label: "Active", icon: "error", tooltip: "Nothing suppresses these findings." },
  silenced: {
    label: "Silenced",
    icon: "mute",
    tooltip: "Inline text hides these from the scanner. Unless it names the rule, the gate still counts them.",
  },
  waived: { label: "Waived", icon: "pass", tooltip: "A waiver matches these findings." },
  baselined: { label: "Baselined", icon: "pinned", tooltip: "The baseline has the fingerprints of these findings." },
  unplaced: {
    label: "Unplaced",
    icon: "question",
    tooltip: "Their files are missing or ambiguous here. pathMappings in plumbline.json can place them.",
  },
};
const shownWhenEmpty: FindingGroup[] = ["active", "waived", "baselined"];
const undecided: FindingGroup[] = ["active", "silenced", "unplaced"];
const severityIcons: Record<string, [icon: string, colour: string]> = {
  critical: ["flame", "problemsErrorIcon.foreground"],
  high: ["error", "problemsErrorIcon.foreground"],
  medium: ["warning", "problemsWarningIcon.foreground"],
  low: ["info", "problemsInfoIcon.foreground"],
};
const mostFindingsUnfolded = 12;

/** One drawing of the tree. */
export class Rows {
  private readonly withLines = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly by: TreeGrouping,
  ) {}

  showLinesOf(uri: vscode.Uri): boolean {
    return this.withLines.has(uri.toString());
  }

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
      ...triable(this.ofGroup(project, "active").chosen),
    }));
  }

  private ofProject(project: ProjectOverview): FindingsItem[] {
    const { root, reports, listed, warnings, unscanned } = project;
    const notes = warnings.map((label): FindingsItem => ({ label, iconPath: new vscode.ThemeIcon("warning") }));
    if (reports.length === 0) return [...notes, scanRow(root, "No report. Select to scan.")];
    const shown = (Object.keys(groups) as FindingGroup[]).filter(
      (group) => listed[group] > 0 || shownWhenEmpty.includes(group),
    );
    return [
      ...notes,
      ...(unscanned > 0 ? [this.notScanned(project)] : []),
      ...shown.map((group) => this.ofGroup(project, group)),
    ];
  }

  private notScanned({ root, unscanned }: ProjectOverview): FindingsItem {
    return {
      id: `${root} unscanned`,
      label: "Not scanned",
      description: String(unscanned),
      tooltip:
        'No report covers these as they are now, so the gate fails. Scan, or list them under "exclude" in plumbline.json.',
      iconPath: new vscode.ThemeIcon("eye-closed", new vscode.ThemeColor("problemsWarningIcon.foreground")),
      collapsibleState: unscanned <= mostFindingsUnfolded ? Expanded : Collapsed,
      children: async () => [
        scanRow(root, "Scan now"),
        ...rowsOf(await this.server.ask("plumbline/unscanned", { root }), ({ label, uri }) => ({
          label,
          iconPath: new vscode.ThemeIcon("file"),
          command: { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(uri)] },
        })),
      ],
    };
  }

  private ofGroup({ root, listed }: ProjectOverview, group: FindingGroup): FindingsItem {
    const { label, icon, tooltip } = groups[group];
    const [address, count] = [{ root, group, by: this.by, keys: [] }, listed[group]];
    const isUnfolded = undecided.includes(group) || count <= mostFindingsUnfolded;
    return {
      id: `${root} ${group}`,
      label,
      tooltip,
      description: String(count),
      iconPath: new vscode.ThemeIcon(icon),
      collapsibleState: count === 0 ? None : isUnfolded ? Expanded : Collapsed,
      children: () => this.below(address, count <= mostFindingsUnfolded),
      ...triable({ ...address, count }),
    };
  }

  private async below(parent: TreeAddress, isSmall: boolean): Promise<FindingsItem[]> {
    const listing = await this.server.ask("plumbline/treeRows", parent);
    return rowsOf(listing, (row) => {
      const address = { ...parent, keys: [...parent.keys, row.key] };
      const common = {
        id: JSON.stringify(address),
        iconPath: iconOf(row, parent.group),
        ...triable({ ...address, count: row.count }),
      };
      if (row.kind === "finding") return { ...common, ...this.leaf(row, address) };
      const isPlace = row.kind === "file" || row.kind === "folder";
      return {
        ...common,
        label: row.label,
        description: isPlace && undecided.includes(parent.group) ? `${row.count} · ${row.severity}` : String(row.count),
        tooltip: row.message ? `${row.label}: ${row.message}` : undefined,
        collapsibleState: isSmall || listing.items.length === 1 ? Expanded : Collapsed,
        children: () => this.below(address, isSmall),
      };
    });
  }

  private leaf({ label, severity, message, location }: TreeRow, address: TreeAddress): FindingsItem {
    const line = location && address.group !== "unplaced" ? `line ${location.range.start.line + 1}` : undefined;
    if (location) this.withLines.add(vscode.Uri.parse(location.uri).toString());
    // Under its rule, a finding is told from its neighbours by its line.
    const [first, second] = this.by === "file" || !line ? [label, line] : [line];
    return {
      label: first,
      description: [second, message].filter(Boolean).join(" · "),
      tooltip: `${label}, ${severity}: ${message}`,
      command: { title: "Open", command: "plumbline.openFinding", arguments: [address] },
    };
  }
}

function triable(row: TriageRequest["rows"][number] | undefined): Pick<FindingsItem, "contextValue" | "chosen"> {
  return row && row.count > 0 && undecided.includes(row.group) ? { contextValue: "undecided", chosen: row } : {};
}

function rowsOf<Item>({ items, more }: Listing<Item>, rowOf: (item: Item) => FindingsItem): FindingsItem[] {
  return [...items.map(rowOf), ...(more > 0 ? [{ label: `${more.toLocaleString("en-US")} more are not listed` }] : [])];
}

function scanRow(root: string, label: string): FindingsItem {
  const command = { title: "Scan", command: "plumbline.scan", arguments: [vscode.Uri.parse(root)] };
  return { label, iconPath: new vscode.ThemeIcon("play"), command };
}

function iconOf({ kind, severity }: TreeRow, group: FindingGroup): vscode.ThemeIcon {
  if (kind === "file" || kind === "folder") return new vscode.ThemeIcon(`symbol-${kind}`);
  const [icon, colour] = severityIcons[severity] ?? ["info", "foreground"];
  return new vscode.ThemeIcon(icon, undecided.includes(group) ? new vscode.ThemeColor(colour) : undefined);
}
