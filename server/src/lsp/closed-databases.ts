// Checks the databases that are not open, one at a time, and keeps nothing of them but their diagnostics.
import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { count, megabyte, notice, severities, stateOfMachines, type Snapshot, type Steps } from "../analysis";
import { readDatabaseAt } from "../host/databases";
import { unread } from "../host/read";
import { inSlices } from "../host/slices";
import type { Outbox } from "./outbox";
import { diagnosticsOfRules, type Listener } from "./publisher";
import type { Session } from "./session";

/** VS Code gives no larger document to an extension either. */
const largestUnasked = 50 * megabyte;
const pauseMilliseconds = 200;

export class ClosedDatabases implements Listener {
  private readonly queue = new Set<string>();
  /** What each result depends on besides the file itself. */
  private readonly checked = new Map<string, { settings: unknown; machines: readonly string[]; state: string }>();
  private disk: unknown;
  private running = false;

  constructor(
    private readonly session: Session,
    private readonly outbox: Outbox,
    private readonly onError: (error: unknown) => void,
  ) {
    session.onChange((path) => path !== undefined && this.changed(path));
  }

  snapshotTaken(snapshot: Snapshot): void {
    for (const [path, { settings }] of this.checked)
      if (snapshot.projectOf(path).settings !== settings) this.enqueue(path);
    if (this.disk === snapshot.disk) return;
    this.disk = snapshot.disk;
    inSlices(this.lookAtMachines(snapshot), () => this.disk === snapshot.disk).catch(this.onError);
  }

  /** Returns a summary, or undefined where `proceed` said no. */
  async check(path: string, proceed: (progress: number) => boolean): Promise<string | undefined> {
    const subject = await inSlices(readDatabaseAt(path), proceed);
    if (!subject) return undefined;
    const snapshot = this.session.snapshot();
    const diagnostics = diagnosticsOfRules(snapshot, subject.file, subject);
    const machines = subject.format === "predicates" ? subject.machines : [];
    const names = [...new Set(machines.map(({ shell }) => shell.path))];
    const { settings } = snapshot.projectOf(path);
    this.checked.set(path, { settings, machines: names, state: stateOfMachines(snapshot, path, names) });
    if (!this.session.buffers.has(path)) this.outbox.send(subject.file, diagnostics);
    const totals = severities
      .map((level) => [diagnostics.filter(({ severity }) => severity === level).length, level] as const)
      .filter(([total]) => total > 0);
    const predicates = machines.reduce((sum, { entries }) => sum + entries.length, 0);
    return `Checked ${count(predicates, "predicate")}: ${totals.map(([total, level]) => count(total, level)).join(", ") || "no problems"}.`;
  }

  private changed(path: string): void {
    this.checked.delete(path);
    if (this.session.store.databases.has(path)) this.enqueue(path);
  }

  private *lookAtMachines(snapshot: Snapshot): Steps<void> {
    for (const [path, { machines, state }] of this.checked) {
      if (stateOfMachines(snapshot, path, machines) !== state) this.enqueue(path);
      yield 0;
    }
  }

  private enqueue(path: string): void {
    if (this.session.buffers.has(path)) return;
    this.queue.add(path);
    if (this.running) return;
    this.running = true;
    void this.drain();
  }

  private async drain(): Promise<void> {
    // An editor reopens its documents just after it starts the server.
    await setTimeout(pauseMilliseconds);
    const { session, queue } = this;
    for (const path of queue) {
      while (session.isReadingOpenDatabase) await setTimeout(pauseMilliseconds);
      queue.delete(path);
      const isWanted = (): boolean =>
        session.store.databases.has(path) && !session.buffers.has(path) && !queue.has(path);
      try {
        if (!isWanted()) continue;
        if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= largestUnasked) await this.check(path, isWanted);
        else
          this.outbox.send(unread(path, "too large"), [
            notice(
              "not-checked",
              'A database over 50 MB is checked only on request. Run "Plumbline: Check Database from Disk", or "plumbline check".',
            ),
          ]);
      } catch (error) {
        this.onError(error);
      }
      await setTimeout(0);
    }
    this.running = false;
  }
}
