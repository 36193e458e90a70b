// The tree of findings: by project and state, and then by skill, file, rule or severity.
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { ProjectOverview, TreeGrouping } from "../../server/src/lsp/messages/findings";
import { Rows, type FindingsItem } from "./findings-tree-rows";
import { reveal } from "./reveal";
import type { Server } from "./server";
import { TreeSource } from "./tree-source";
import { offerTriage } from "./triage";

const groupingKey = "findingsGrouping";
const groupings: TreeGrouping[] = ["skill", "file", "rule", "severity"];

export function showFindingsTree(
  server: Server,
  onOverview: vscode.Event<ProjectOverview[]>,
  state: vscode.Memento,
): vscode.Disposable {
  const grouping = (): TreeGrouping => state.get(groupingKey, "skill");
  let projects: ProjectOverview[] = [];
  const top = (): FindingsItem[] => new Rows(server, grouping()).top(projects);
  const source = new TreeSource("plumbline.findings", top, { canSelectMany: true });
  const refresh = (): void => source.update();
  return vscode.Disposable.from(
    source,
    onOverview((overview) => {
      projects = overview;
      void vscode.commands.executeCommand("setContext", "plumbline.usesScanner", projects.length > 0);
      refresh();
    }),
    server.on("plumbline/rowsChanged", refresh),
    vscode.commands.registerCommand("plumbline.showFindings", () => reveal(server, "findings")),
    vscode.commands.registerCommand("plumbline.groupFindings", async (asked?: unknown) => {
      const by =
        groupings.find((each) => each === asked) ??
        (await vscode.window.showQuickPick(groupings, { placeHolder: `Group findings by (now: ${grouping()})` }));
      if (by) await state.update(groupingKey, by).then(refresh);
    }),
    vscode.commands.registerCommand("plumbline.openFinding", async (location: Location) => {
      const { uri, range } = server.client.protocol2CodeConverter.asLocation(location);
      const { viewColumn } =
        vscode.window.visibleTextEditors.find(({ document }) => String(document.uri) === String(uri)) ?? {};
      await vscode.commands.executeCommand("vscode.open", uri, { selection: range, viewColumn, preserveFocus: true });
    }),
    offerTriage(server, source.view),
  );
}
