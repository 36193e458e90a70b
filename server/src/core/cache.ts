// Keeps results current: each records what it read, and is redone only when that has changed.
// docs/architecture.md has a worked example.
//
// A change computes nothing. It marks the results that read the input as suspect, and their readers in turn. A suspect
// result is verified when it is next asked for, and redone only if one of its sources really has a new value.
//
// Invariants:
// 1. A is in B's `sources` exactly when B is in A's `readers`.
// 2. No reader of a suspect cell is current. So marking can stop at a cell that is suspect already.
// 3. A result is valid if no source's `changedAt` is later than its own `verifiedAt`.
// 4. A paused generator is resumed only while all that it has read so far is valid. Otherwise it starts over.
// 5. Only a cell without readers is dropped, so dropping one can cost time but never leaves a result stale.

import { Cell, link, markSuspect, unlinkSources, type Recipe } from "./cell";
import { folderOf } from "./paths";
import { Pending, type Steps } from "../base/steps";

export interface Table<T> {
  get(key: unknown): T;
  unload(key: unknown): void;
  /** Only where no reads are tracked. See `Query.settle`. */
  settle?(): void;
}

/** An effect that the cache tracks like a result. It keeps all that it has read in the cache. */
export interface Observer {
  /** Runs the effect, if it has not run yet or what it read has changed. Can throw `Pending`. */
  update(): void;
  /** Drops whatever only this observer has read. */
  stop(): void;
}

/** Work that has paused more often than this counts as long. See `Pending.isLong`. */
const pausesOfShortWork = 2;

export class Cache {
  private readonly inputs = new Map<string, Cell>();
  /** Counts the changes to inputs. */
  private revision = 0;
  /** What the latest step yielded. */
  private progress = 0;
  /** The cell whose recipe is executing. Whatever is read now becomes its source. */
  private running: Cell | undefined;
  /**
   * Results that were asked for without gaining a reader: by a request, or by anyone while they were still paused.
   * No reader's end will drop these, so `sweep` does. The value says whether it was asked for since the last sweep.
   */
  private readonly unclaimed = new Map<Cell, boolean>();

  /** The tables' contents, where no reads are tracked. */
  private readonly untracked = new Set<Map<string, unknown>>();

  /**
   * Tracking takes more memory than most results do. Without it, only the values are kept, nothing can be observed, and
   * any change drops them all. That suits a workspace that is read once, as by a command.
   */
  constructor(
    private readonly sliceIsOver: () => boolean,
    private readonly tracksReads: boolean,
  ) {}

  /** Whether the caller's result will be kept. */
  get isRecording(): boolean {
    return this.running !== undefined;
  }

  /** Makes a function that keeps its results by key. `unload` frees a value, and leaves its readers current. */
  table<T>(recipe: Recipe<T>): Table<T> {
    if (!this.tracksReads) return this.untrackedTable(recipe);
    const table = new Map<string, Cell>();
    return {
      get: (key) => this.ask(table.get(textOf(key)) ?? new Cell(textOf(key), table, recipe, key)) as T,
      unload(key): void {
        const cell = table.get(textOf(key));
        if (cell) cell.outcome = undefined;
      },
    };
  }

  /** `onSuspect` says that `update` is due. It is called in the middle of a change, and must not read anything. */
  observe(effect: () => void, onSuspect: () => void): Observer {
    const cell = new Cell("", undefined, { make: effect, inSteps: false, same: Object.is });
    cell.onSuspect = onSuspect;
    return { update: () => void this.valueOf(cell), stop: () => this.release(cell) };
  }

  /** Records that the running result depends on an input: a path, or any other name. */
  read(input: string): void {
    if (this.running && this.tracksReads) link(this.inputAt(input), this.running);
  }

  /** With `withAllBelow`, the input is a folder, and every path in it counts as changed too. */
  changed(input: string, withAllBelow = false): void {
    for (const contents of this.untracked) contents.clear();
    const cell = this.inputs.get(input);
    if (!cell) return;
    cell.changedAt = ++this.revision;
    cell.readers.forEach((reader) => {
      if (reader.recipe) markSuspect(reader);
      else if (withAllBelow) this.changed(reader.key, true);
    });
  }

  /** Drops the results and the paused work that have no reader, and that nobody has asked for since the last sweep. */
  sweep(): void {
    for (const [cell, wasAsked] of this.unclaimed) {
      if (wasAsked) this.unclaimed.set(cell, false);
      else {
        this.unclaimed.delete(cell);
        this.release(cell);
      }
    }
  }

  /** A cell exists only while its work is paused, or if that has failed. */
  private untrackedTable<T>(recipe: Recipe<T>): Table<T> {
    const [values, unfinished] = [new Map<string, T>(), new Map<string, Cell>()];
    this.untracked.add(values).add(unfinished);
    const get = (argument: unknown): T => {
      const key = textOf(argument);
      const known = values.get(key);
      if (known !== undefined || values.has(key)) return known as T;
      const cell = unfinished.get(key) ?? new Cell(key, undefined, recipe, argument);
      try {
        const value = this.valueOf(cell) as T;
        values.set(key, value);
        unfinished.delete(key);
        return value;
      } catch (error) {
        unfinished.set(key, cell);
        throw error;
      }
    };
    return { get, unload: (key) => void values.delete(textOf(key)), settle: () => void this.untracked.delete(values) };
  }

  /** Each path is entered as a reader of its folder. That makes a tree, which `changed` walks down. */
  private inputAt(key: string): Cell {
    const known = this.inputs.get(key);
    if (known) return known;
    const [cell, folder] = [new Cell(key, this.inputs), folderOf(key)];
    if (folder !== key) link(this.inputAt(folder), cell);
    return cell;
  }

  private ask(cell: Cell): unknown {
    if (!this.running) this.unclaimed.set(cell, true);
    try {
      return this.valueOf(cell);
    } catch (error) {
      if (error instanceof Pending) this.unclaimed.set(cell, true);
      throw error;
    }
  }

  private valueOf(cell: Cell): unknown {
    // An unloaded cell stays current for its readers' sake, but whoever wants its value needs it made again.
    if (!cell.outcome && !cell.steps) cell.state = "outdated";
    this.refresh(cell);
    if (this.running && this.tracksReads) link(cell, this.running);
    if (cell.outcome && "error" in cell.outcome) throw cell.outcome.error;
    return cell.outcome?.value;
  }

  /** Brings a cell up to date, or throws `Pending`. */
  private refresh(cell: Cell): void {
    const { recipe } = cell;
    if (!recipe || (cell.state === "current" && !cell.steps)) return;
    if (cell.state === "suspect") cell.state = this.sourceChanged(cell) ? "outdated" : "current";
    cell.verifiedAt = this.revision;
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

  /** Goes in the order of reading and stops at the first change: the next run may not need the later sources at all. */
  private sourceChanged(cell: Cell): boolean {
    return cell.sources.some((source) => {
      const wasCurrent = !source.recipe || source.state === "current";
      this.refresh(source);
      if (source.changedAt > cell.verifiedAt) return true;
      // Verifying many sources is long work too. Pausing only after real work ensures that each slice gets further.
      if (!wasCurrent && cell.recipe?.inSteps) this.pauseIfDue(cell);
      return false;
    });
  }

  /** Starts an outdated cell anew, or resumes a paused one. */
  private run(cell: Cell, recipe: Recipe<unknown>): unknown {
    if (cell.state === "outdated") {
      // The readers of an unloaded cell still rely on its old value, so they must hear of changes while it is remade.
      if (cell.outcome || cell.readers.size === 0) unlinkSources(cell);
      cell.steps = undefined;
      const made = recipe.make(cell.argument, cell.outcome && "value" in cell.outcome ? cell.outcome.value : undefined);
      if (!recipe.inSteps) return made;
      cell.steps = made as Steps<unknown>;
    }
    for (;;) {
      // A generator that throws cannot be resumed. Mark the cell outdated first, so that a throw restarts it.
      cell.state = "outdated";
      const step = (cell.steps as Steps<unknown>).next();
      if (step.done) return step.value;
      [cell.state, this.progress] = ["current", step.value];
      this.pauseIfDue(cell);
    }
  }

  private pauseIfDue(cell: Cell): void {
    if (this.sliceIsOver()) throw new Pending(this.progress, ++cell.pauses > pausesOfShortWork);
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
    this.unclaimed.delete(cell);
    if (cell.table?.get(cell.key) === cell) cell.table.delete(cell.key);
    for (const source of cell.sources.splice(0).concat(cell.formerSources?.splice(0) ?? [])) {
      source.readers.delete(cell);
      this.release(source);
    }
  }
}

function textOf(key: unknown): string {
  return typeof key === "string" ? key : JSON.stringify([key]);
}
