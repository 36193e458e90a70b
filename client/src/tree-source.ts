// A tree view whose rows come from the server, and of which only the rows that have changed are redrawn.

import * as vscode from "vscode";
import { begin, during, Pause } from "./activity";

/** Apart from `children`, a row is plain data, and it is redrawn if any of that changes. */
export interface Row<Child> extends vscode.TreeItem {
  readonly children?: () => Child[] | Promise<Child[]>;
}

/** A row's place in the tree. VS Code holds on to it, and passes it to the commands of the row's buttons. */
export interface Slot<Item> {
  /** As VS Code has last drawn it. */
  row: Item;
  /** The newest row as text, and that row while it waits to be drawn. */
  look: string;
  next?: Item;
  /** Undefined until VS Code asks for them. It forgets them whenever it redraws the row. */
  children?: Slot<Item>[];
}

/** Typing changes the rows at every key. This is also longer than VS Code's own pause between two redraws. */
const quietMilliseconds = 250;

/**
 * VS Code drops a click on a row that it is redrawing, and it redraws a row with all that is below it. So `update` asks
 * again for the rows that VS Code has, and names only those that differ.
 */
export class TreeSource<Item extends Row<Item>> implements vscode.TreeDataProvider<Slot<Item>>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<Slot<Item>[] | undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  readonly view: vscode.TreeView<Slot<Item>>;
  private readonly root: Slot<Item>;
  private readonly pause: Pause;
  private isOutdated = false;
  private openQuestions = 0;
  private lastAnswerAt = 0;
  private endRedraw: (() => void) | undefined;

  constructor(
    private readonly id: string,
    top: () => Item[] | Promise<Item[]>,
    { canSelectMany = false } = {},
  ) {
    this.root = slotOf({ children: top } as Item);
    this.pause = new Pause(id);
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true, canSelectMany });
    this.view.onDidChangeVisibility(({ visible }) => visible || this.endRedraw?.());
  }

  getTreeItem(slot: Slot<Item>): Item {
    this.endRedraw?.();
    slot.row = slot.next ?? slot.row;
    slot.next = slot.children = undefined;
    return slot.row;
  }

  getChildren(parent = this.root): Promise<Slot<Item>[]> {
    this.endRedraw?.();
    return this.asking(async () => (parent.children = (await rowsUnder(parent)).map(slotOf)));
  }

  /** Call when rows may have changed. */
  update(): void {
    this.isOutdated = true;
    this.redrawWhenQuiet();
  }

  dispose(): void {
    this.pause.cancel();
    vscode.Disposable.from(this.view, this.changes).dispose();
  }

  private async asking<T>(question: () => Promise<T>): Promise<T> {
    this.openQuestions++;
    try {
      return await during(this.id, question);
    } finally {
      this.openQuestions--;
      this.lastAnswerAt = Date.now();
      this.redrawWhenQuiet();
    }
  }

  /**
   * VS Code mixes up the answers for two fillings of one row, and shows a group empty or with another's rows. So a redraw
   * waits until VS Code has stopped asking, and `changedFrom` passes over what it has not asked for yet.
   */
  private redrawWhenQuiet(): void {
    if (!this.isOutdated) return;
    const wait = Math.max(0, this.lastAnswerAt + quietMilliseconds - Date.now());
    this.pause.start(wait, () => this.openQuestions === 0 && this.asking(() => this.redraw()));
  }

  private async redraw(): Promise<void> {
    this.isOutdated = false;
    const changed = await changedFrom(this.root);
    if (changed.length === 0) return;
    this.endRedraw?.();
    if (this.view.visible) this.endRedraw = begin(`redrawing ${this.id}`);
    this.changes.fire(changed.includes(this.root) ? undefined : changed);
  }
}

function slotOf<Item>(row: Item): Slot<Item> {
  return { row, look: JSON.stringify(row) };
}

async function rowsUnder<Item extends Row<Item>>({ row }: Slot<Item>): Promise<Item[]> {
  return (await row.children?.()) ?? [];
}

/** The topmost rows that must be redrawn. A row can only be added, removed or moved by redrawing its parent. */
async function changedFrom<Item extends Row<Item>>(parent: Slot<Item>): Promise<Slot<Item>[]> {
  const { children } = parent;
  if (!children) return [];
  const rows = await rowsUnder(parent);
  if (rows.length !== children.length || rows.some(({ id }, index) => id !== children[index]?.row.id)) {
    parent.children = undefined;
    return [parent];
  }
  const changed = children.map(async (slot, index) => {
    const { row, look } = slotOf(rows[index] as Item);
    if (look === slot.look) return changedFrom(Object.assign(slot, slot.next ? { next: row } : { row }));
    Object.assign(slot, { look, next: row, children: undefined });
    return [slot];
  });
  return (await Promise.all(changed)).flat();
}
