// A tree whose items the server makes.

import * as vscode from "vscode";
import type { ReviewItem, ReviewView } from "../../server/src/lsp/messages/review";
import type { Server } from "./server";

interface ReviewTreeItem extends vscode.TreeItem {
  readonly path: number[];
}

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export class ReviewTree implements vscode.Disposable {
  readonly view: vscode.TreeView<ReviewTreeItem>;
  private readonly changes = new vscode.EventEmitter<void>();

  constructor(
    private readonly name: ReviewView,
    private readonly server: Server,
  ) {
    this.view = vscode.window.createTreeView<ReviewTreeItem>(`plumbline.${name}`, {
      showCollapseAll: true,
      treeDataProvider: {
        onDidChangeTreeData: this.changes.event,
        getTreeItem: (branch) => branch,
        getChildren: async ({ path, id } = { path: [] }) => {
          const items = await server.ask("plumbline/reviewItems", { view: name, path });
          return items.map((item, index) => this.branchOf(item, [...path, index], id));
        },
      },
    });
    this.view.message = "Reading…";
  }

  refresh(summary: string): void {
    this.view.message = summary;
    this.changes.fire();
  }

  dispose(): void {
    this.view.dispose();
    this.changes.dispose();
  }

  private branchOf({ icon, location, isExpanded, ...text }: ReviewItem, path: number[], parent = ""): ReviewTreeItem {
    const target = location && this.server.client.protocol2CodeConverter.asLocation(location);
    const place = target && `${vscode.workspace.asRelativePath(target.uri)}:${target.range.start.line + 1}`;
    return {
      ...text,
      description: [text.description, place].filter(Boolean).join(" · "),
      path,
      // What the user has folded stays so, until another item takes its place.
      id: `${parent || this.name}/${path.at(-1)} ${text.label} ${isExpanded}`,
      iconPath: icon === undefined ? undefined : new vscode.ThemeIcon(icon),
      collapsibleState: isExpanded === undefined ? None : isExpanded ? Expanded : Collapsed,
      command: target && {
        title: "Open",
        command: "vscode.open",
        arguments: [target.uri, { selection: target.range }],
      },
    };
  }
}
