// Works out which files a change can have affected, and publishes them, open ones first.
import {
  findingDiagnostics,
  inputsOf,
  ruleDiagnostics,
  sameItems,
  type Audit,
  type Diagnostic,
  type Project,
  type Snapshot,
  type SourceFile,
  type Steps,
  type Subject,
} from "../analysis";
import { inSlices } from "../host/slices";
import type { Outbox } from "./outbox";
import type { Session } from "./session";

export interface Listener {
  snapshotTaken(snapshot: Snapshot): void;
  documentPublished?(path: string, snapshot: Snapshot, subject: Subject | undefined): void;
}

export function diagnosticsOfRules(snapshot: Snapshot, file: SourceFile, subject: Subject | undefined): Diagnostic[] {
  if (snapshot.projectOf(file.path).excludes(file.path)) return [];
  return [
    ...(subject ? ruleDiagnostics(snapshot, subject) : []),
    ...ruleDiagnostics(snapshot, { format: "scanned", file }),
  ];
}

export class Publisher {
  private readonly dirty = { open: new Set<string>(), closed: new Set<string>() };
  private readonly inputs = new Map<string, unknown[]>();
  private projects = new Map<string, { project: Project; audit: Audit }>();
  private seen: Snapshot | undefined;
  private running = false;
  private clock: NodeJS.Timeout | undefined;

  constructor(
    private readonly session: Session,
    private readonly outbox: Outbox,
    private readonly listeners: readonly Listener[],
    private readonly onError: (error: unknown) => void,
  ) {
    session.onChange((path) => this.schedule(path));
  }

  private schedule(path?: string): void {
    if (path !== undefined) this.mark(path);
    if (this.running) return;
    this.running = true;
    setImmediate(() => void inSlices(this.drain()).catch(this.onError));
  }

  private mark(path: string): void {
    this.dirty[this.session.buffers.has(path) ? "open" : "closed"].add(path);
  }

  private *drain(): Steps<void> {
    try {
      for (;;) {
        const snapshot = this.session.snapshot();
        if (snapshot !== this.seen) this.compare(snapshot);
        const queue = this.dirty.open.size > 0 ? this.dirty.open : this.dirty.closed;
        const [path] = queue;
        if (path === undefined) return;
        queue.delete(path);
        try {
          this.publish(path, snapshot);
        } catch (error) {
          this.onError(error);
        }
        yield 0;
      }
    } finally {
      this.running = false;
    }
  }

  private compare(snapshot: Snapshot): void {
    const { session } = this;
    this.seen = snapshot;
    for (const path of this.inputs.keys()) if (!snapshot.files.has(path)) this.mark(path);
    for (const [path, subject] of snapshot.files)
      if (!sameItems(this.inputs.get(path) ?? [], inputsOf(snapshot, subject))) this.mark(path);

    const before = this.projects;
    this.projects = new Map(snapshot.projects().map((project) => [project.root, { project, audit: project.audit }]));
    for (const root of new Set([...before.keys(), ...this.projects.keys()])) {
      const [old, now] = [before.get(root), this.projects.get(root)];
      if (old && now && old.audit.evidence === now.audit.evidence) {
        if (old.audit !== now.audit) now.audit.filesChangedSince(old.audit).forEach((path) => this.mark(path));
        continue;
      }
      for (const { project } of [old ?? [], now ?? []].flat()) {
        for (const path of [...project.evidence.pathsByFile.keys(), ...project.coverage.silencedInline.keys()])
          this.mark(path);
      }
    }
    for (const path of session.buffers.keys()) {
      if (
        !snapshot.files.has(path) ||
        [...this.projects.values()].some(({ audit }) => audit.evidence.pathsByFile.has(path))
      )
        this.mark(path);
    }
    for (const listener of this.listeners) listener.snapshotTaken(snapshot);
    clearTimeout(this.clock);
    this.clock = setTimeout(() => this.wake(), session.store.expiry - Date.now()).unref();
  }

  /** A timer can fire a moment before the clock agrees. */
  private wake(): void {
    this.seen = undefined;
    this.schedule();
  }

  private publish(path: string, snapshot: Snapshot): void {
    const { session, outbox } = this;
    const buffer = session.buffers.get(path);
    const database = session.openDatabase(path);
    if (database && !database.ready) return void database.current().then(() => this.schedule(path), this.onError);
    const parsed = snapshot.files.get(path);
    if (parsed) this.inputs.set(path, inputsOf(snapshot, parsed));
    else this.inputs.delete(path);
    // Closed databases have a queue of their own.
    if (!buffer && session.store.databases.has(path)) return;

    const subject = database?.ready ?? parsed;
    const file = buffer?.file ?? parsed?.file ?? (this.hasSomethingToShow(path) ? snapshot.disk.read(path) : undefined);
    if (!file) return outbox.clear(path);
    const diagnostics = [
      ...diagnosticsOfRules(snapshot, file, subject),
      ...findingDiagnostics(snapshot, file, buffer !== undefined),
    ];
    outbox.send(file, diagnostics, buffer !== undefined && subject !== undefined);
    if (buffer) for (const listener of this.listeners) listener.documentPublished?.(path, snapshot, subject);
  }

  private hasSomethingToShow(path: string): boolean {
    return [...this.projects.values()].some(
      ({ project, audit }) =>
        project.coverage.silencedInline.has(path) ||
        audit.evidence.findingsIn(path).some((reported) => audit.stateOf(reported) === "active"),
    );
  }
}
