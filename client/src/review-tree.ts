// A tree whose items the server makes.

import * as vscode from "vscode";
import type { ReviewItem, ReviewView } from "../../server/src/lsp/messages/review";
import type { Server } from "./server";
import { TreeSource, type Row, type Slot } from "./tree-source";

interface ReviewTreeItem extends Row<ReviewTreeItem> {
  readonly id: string;
}

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export class ReviewTree implements vscode.Disposable {
  readonly view: vscode.TreeView<Slot<ReviewTreeItem>>;
  private readonly source: TreeSource<ReviewTreeItem>;

  constructor(
    private readonly name: ReviewView,
    private readonly server: Server,
  ) {
    this.source = new TreeSource(`plumbline.${name}`, () => this.itemsAt([], name));
    this.view = this.source.view;
    this.view.message = "Reading…";
  }

  refresh(summary: string): void {
    if (this.view.message !== summary) this.view.message = summary;
    this.source.update();
  }

  dispose(): void {
    this.source.dispose();
  }

  private async itemsAt(path: number[], parent: string): Promise<ReviewTreeItem[]> {
    const items = await this.server.ask("plumbline/reviewItems", { view: this.name, path });
    return items.map((item, index) => this.branchOf(item, [...path, index], parent));
  }

  private branchOf(
    { icon, location, isExpanded, ...text }: ReviewItem,
    path: number[],
    parent: string,
  ): ReviewTreeItem {
    const target = location && this.server.client.protocol2CodeConverter.asLocation(location);
    const place = target && `${vscode.workspace.asRelativePath(target.uri)}:${target.range.start.line + 1}`;
    // What the user has folded stays so, until another item takes its place.
    const id = `${parent}/${path.at(-1)} ${text.label} ${isExpanded}`;
    return {
      ...text,
      description: [text.description, place].filter(Boolean).join(" · "),
      id,
      children: () => this.itemsAt(path, id),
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
