// The one way that results stay current: each records what it read, and is redone only when that has changed.
// A change only marks its readers as suspect. They are checked when next asked for, and one that comes out the same
// spares its own readers.

import { folderOf } from "./paths";
import { Pending, type Steps } from "./steps";

export interface Recipe<T> {
  /** Gives the value, or steps that lead to it. `previous` is the last value, where there is one. */
  make(key: string, previous: T | undefined): T | Steps<T>;
  readonly inSteps: boolean;
  same(a: T, b: T): boolean;
}

/** Runs an effect if what it read last time has changed. */
export interface Observer {
  update(): void;
  stop(): void;
}

const pausesOfLongWork = 2;

class Cell {
  state: "current" | "suspect" | "outdated" = "outdated";
  outcome: { value: unknown } | { error: unknown } | undefined;
  changedAt = 0;
  checkedAt = 0;
  sources: Cell[] = [];
  /** Kept until the new reading ends, so that what is read again is not dropped in between. */
  formerSources: Cell[] | undefined;
  readonly readers = new Set<Cell>();
  steps: Steps<unknown> | undefined;
  pauses = 0;
  onSuspect: (() => void) | undefined;

  /** A cell without a recipe stands for an input. */
  constructor(
    readonly key: string,
    readonly table?: Map<string, Cell>,
    readonly recipe?: Recipe<unknown>,
  ) {
    table?.set(key, this);
  }
}

export class Cache {
  private readonly inputs = new Map<string, Cell>();
  private revision = 0;
  private progress = 0;
  private running: Cell | undefined;

  constructor(private readonly sliceIsOver: () => boolean) {}

  /** Whether the caller's result will be kept. */
  get isRecording(): boolean {
    return this.running !== undefined;
  }

  /** Makes a function that keeps its results by key. `unload` frees a value, and leaves its readers current. */
  table<T>(recipe: Recipe<T>): { get(key: string): T; unload(key: string): void } {
    const table = new Map<string, Cell>();
    return {
      get: (key) => this.valueOf(table.get(key) ?? new Cell(key, table, recipe)) as T,
      unload(key): void {
        const cell = table.get(key);
        if (cell) cell.outcome = undefined;
      },
    };
  }

  observe(effect: () => void, onSuspect: () => void): Observer {
    const cell = new Cell("", undefined, { make: effect, inSteps: false, same: Object.is });
    cell.onSuspect = onSuspect;
    return { update: () => void this.valueOf(cell), stop: () => this.release(cell) };
  }

  /** Records that the running result depends on an input: a path, or any other name. */
  read(input: string): void {
    if (this.running) link(this.inputAt(input), this.running);
  }

  hasRead(input: string): boolean {
    return this.inputs.has(input);
  }

  changed(input: string, withAllBelow = false): void {
    const cell = this.inputs.get(input);
    if (!cell) return;
    cell.changedAt = ++this.revision;
    for (const reader of cell.readers) {
      if (reader.recipe) suspect(reader);
      else if (withAllBelow) this.changed(reader.key, true);
    }
  }

  /** An input reads its folder's, which is how `changed` finds all that lies below a folder. */
  private inputAt(key: string): Cell {
    const known = this.inputs.get(key);
    if (known) return known;
    const [cell, folder] = [new Cell(key, this.inputs), folderOf(key)];
    if (folder !== key) link(this.inputAt(folder), cell);
    return cell;
  }

  private valueOf(cell: Cell): unknown {
    if (!cell.outcome && !cell.steps) cell.state = "outdated";
    this.refresh(cell);
    if (this.running) link(cell, this.running);
    if (cell.outcome && "error" in cell.outcome) throw cell.outcome.error;
    return cell.outcome?.value;
  }

  private refresh(cell: Cell): void {
    const { recipe } = cell;
    if (!recipe || (cell.state === "current" && !cell.steps)) return;
    if (cell.state === "suspect") cell.state = this.sourceChanged(cell) ? "outdated" : "current";
    cell.checkedAt = this.revision;
    if (cell.state === "current" && !cell.steps) return;
    const outer = this.running;
    this.running = cell;
    try {
      this.finish(cell, { value: this.run(cell, recipe) });
    } catch (error) {
      if (error instanceof Pending) throw error;
      this.finish(cell, { error });
    } finally {
      this.running = outer;
    }
  }

  /** In the order of reading, because a later source may matter only while the earlier ones hold. */
  private sourceChanged(cell: Cell): boolean {
    return cell.sources.some((source) => {
      const wasCurrent = !source.recipe || source.state === "current";
      this.refresh(source);
      if (source.changedAt > cell.checkedAt) return true;
      if (!wasCurrent && cell.recipe?.inSteps) this.pauseIfDue(cell);
      return false;
    });
  }

  private run(cell: Cell, recipe: Recipe<unknown>): unknown {
    if (cell.state === "outdated") {
      for (const source of cell.sources) source.readers.delete(cell);
      cell.formerSources = cell.formerSources ? [...new Set([...cell.formerSources, ...cell.sources])] : cell.sources;
      [cell.sources, cell.steps] = [[], undefined];
      const made = recipe.make(cell.key, cell.outcome && "value" in cell.outcome ? cell.outcome.value : undefined);
      if (!recipe.inSteps) return made;
      cell.steps = made as Steps<unknown>;
    }
    for (;;) {
      // Steps that throw are over, so they count as outdated until they have yielded.
      cell.state = "outdated";
      const step = (cell.steps as Steps<unknown>).next();
      if (step.done) return step.value;
      [cell.state, this.progress] = ["current", step.value];
      this.pauseIfDue(cell);
    }
  }

  private pauseIfDue(cell: Cell): void {
    if (this.sliceIsOver()) throw new Pending(this.progress, ++cell.pauses > pausesOfLongWork);
  }

  private finish(cell: Cell, outcome: NonNullable<Cell["outcome"]>): void {
    const { outcome: old, formerSources = [] } = cell;
    const same = old && "value" in old && "value" in outcome && cell.recipe?.same(old.value, outcome.value);
    if (!same) [cell.outcome, cell.changedAt] = [outcome, this.revision];
    [cell.state, cell.steps, cell.formerSources, cell.pauses] = ["current", undefined, undefined, 0];
    for (const source of formerSources) this.release(source);
  }

  /** Drops a result that nothing reads any more, and in turn what only it read. */
  private release(cell: Cell): void {
    if (cell.readers.size > 0) return;
    if (cell.table?.get(cell.key) === cell) cell.table.delete(cell.key);
    for (const source of cell.sources.splice(0).concat(cell.formerSources?.splice(0) ?? [])) {
      source.readers.delete(cell);
      this.release(source);
    }
  }
}

function link(source: Cell, reader: Cell): void {
  if (source.readers.size < source.readers.add(reader).size) reader.sources.push(source);
}

function suspect(cell: Cell): void {
  if (cell.state !== "current") return;
  cell.state = "suspect";
  cell.onSuspect?.();
  cell.readers.forEach(suspect);
}
