// The tree of findings, by project, state and file.
import * as vscode from "vscode";
import type { FindingGroup, ProjectOverview } from "../../server/src/lsp/messages/findings";
import type { Server } from "./server";

interface Branch extends vscode.TreeItem {
  readonly children?: () => Branch[] | Promise<Branch[]>;
}

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const groups: Record<FindingGroup, { label: string; icon: string; tooltip: string }> = {
  active: { label: "Active", icon: "error", tooltip: "Nothing suppresses these findings." },
  silenced: { label: "Silenced", icon: "mute", tooltip: "Inline text hides these findings from the scanner." },
  waived: { label: "Waived", icon: "pass", tooltip: "A waiver matches these findings." },
  baselined: { label: "Baselined", icon: "pinned", tooltip: "The baseline has the fingerprints of these findings." },
  unplaced: {
    label: "Unplaced",
    icon: "question",
    tooltip: "Their files are missing or ambiguous here. pathMappings in plumbline.json can place them.",
  },
};
const mostFilesUnfolded = 10;

export function showFindingsTree(server: Server, onOverview: vscode.Event<ProjectOverview[]>): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  let projects: ProjectOverview[] = [];
  const view = vscode.window.createTreeView<Branch>("plumbline.findings", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getTreeItem: (branch) => branch,
      getChildren: (branch) => (branch ? branch.children?.() : topOf(projects, server)),
    },
  });
  const listener = onOverview((overview) => {
    projects = overview;
    void vscode.commands.executeCommand("setContext", "plumbline.usesScanner", projects.length > 0);
    changes.fire();
  });
  return vscode.Disposable.from(changes, view, listener);
}

function topOf(projects: ProjectOverview[], server: Server): Branch[] {
  // An empty tree shows the advice on getting a report.
  if (projects.every(({ reports, warnings }) => reports.length + warnings.length === 0)) return [];
  if (projects.length === 1) return projects.flatMap((project) => contentOf(project, server));
  return projects.map((project) => ({
    id: project.root,
    label: project.name,
    iconPath: new vscode.ThemeIcon("root-folder"),
    collapsibleState: Expanded,
    children: () => contentOf(project, server),
  }));
}

function contentOf({ root, reports, counts, warnings }: ProjectOverview, server: Server): Branch[] {
  const notes = warnings.map((label): Branch => ({ label, iconPath: new vscode.ThemeIcon("warning") }));
  if (reports.length === 0) {
    const command = { title: "Scan", command: "plumbline.scan", arguments: [vscode.Uri.parse(root)] };
    return [...notes, { label: "No report. Select to scan.", iconPath: new vscode.ThemeIcon("play"), command }];
  }
  const shown = (Object.keys(groups) as FindingGroup[]).filter((group) => group !== "unplaced" || counts.unplaced > 0);
  return [
    ...notes,
    ...shown.map((group): Branch => {
      const { label, icon, tooltip } = groups[group];
      const collapsibleState = counts[group] > 0 ? Expanded : undefined;
      return {
        id: `${root} ${group}`,
        label,
        tooltip,
        description: String(counts[group]),
        iconPath: new vscode.ThemeIcon(icon),
        collapsibleState,
        children: () => filesOf(root, group, server),
      };
    }),
  ];
}

async function filesOf(root: string, group: FindingGroup, server: Server): Promise<Branch[]> {
  const files = await server.ask("plumbline/findingFiles", { root, group });
  return files.map(({ path, count }) => ({
    id: `${root} ${group} ${path}`,
    label: path,
    description: String(count),
    iconPath: new vscode.ThemeIcon("symbol-file"),
    collapsibleState: files.length <= mostFilesUnfolded ? Expanded : Collapsed,
    children: async () =>
      (await server.ask("plumbline/findings", { root, group, path })).map(({ ruleId, severity, message, location }) => {
        const { uri: target, range } = server.client.protocol2CodeConverter.asLocation(location);
        return {
          label: ruleId,
          description: message,
          tooltip: `${severity}: ${message}`,
          command: { title: "Open", command: "vscode.open", arguments: [target, { selection: range }] },
        };
      }),
  }));
}
