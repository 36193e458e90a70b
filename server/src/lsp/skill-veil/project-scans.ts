// The scans of one project. They run one at a time, and the client is told how they stand.

import { childOf } from "../../core/paths";
import { causeOf } from "../../host/read";
import { rescanProject, scanProject, type ScanOutcome } from "../../scan-runner/scan";
import type { ScannerChoice } from "../../scan-runner/scanner";
import { keptReport, projectAt } from "../../skill-veil";
import { notify } from "../companion";
import type { ScanAnswer, ScannerSettings } from "../messages/scan";
import type { Session } from "../session";
import { fileUri } from "../uris";

/** "all" is the Scan command. The others renew a kept report, and the user can turn the automatic ones off. */
type Kind = "all" | "changes" | "automatic";

export class ProjectScans {
  private last: Promise<unknown> = Promise.resolve();
  /** Shared by the running scan and those that wait. */
  private stopping = new AbortController();
  /** What has changed since a scan last read it. */
  private readonly changed = new Set<string>();
  /** Whether an automatic scan waits for its turn. It will take any further changes along. */
  private isDue = false;
  /** Stays until a scan works. */
  private failure: string | undefined;

  constructor(
    private readonly session: Session,
    private readonly root: string,
  ) {}

  /** Scans everything, in place of the scans that are under way. */
  scan(): Promise<ScanAnswer> {
    this.stop();
    return this.inTurn("all");
  }

  catchUp(): Promise<ScanAnswer> {
    return this.inTurn("changes");
  }

  noteChanges(paths: readonly string[]): void {
    for (const path of paths) this.changed.add(path);
    if (!this.isDue) void this.inTurn("automatic");
    this.isDue = true;
  }

  noteSettings(): void {
    if (this.failure) void this.scan();
    else this.noteChanges([this.root]);
  }

  stop(): void {
    this.stopping.abort();
    this.stopping = new AbortController();
    this.isDue = false;
  }

  /** For a project that has left the disk or the workspace. */
  close(): void {
    this.stop();
    this.failure = undefined;
    this.tell();
  }

  private inTurn(kind: Kind): Promise<ScanAnswer> {
    const { signal } = this.stopping;
    const answer = this.last.then(async () => {
      const root = fileUri(this.root);
      try {
        const { report, warnings = [] } = (await this.run(kind, signal)) ?? {};
        if (report) this.failure = undefined;
        const inUse = await this.session.ask((snapshot) => projectAt(snapshot, this.root).reports);
        const isUnused = report && inUse.every(({ path }) => path !== report);
        return { root, warnings, unusedReport: isUnused ? fileUri(report) : undefined };
      } catch (error) {
        // The next scan makes up for this one.
        this.changed.add(this.root);
        if (signal.aborted) return { root, warnings: [] };
        this.failure = causeOf(error);
        return { root, warnings: [], failure: this.failure };
      } finally {
        this.tell();
      }
    });
    this.last = answer;
    return this.session.track(answer);
  }

  private async run(kind: Kind, signal: AbortSignal): Promise<ScanOutcome | undefined> {
    const { connection, snapshot } = this.session;
    if (kind === "automatic") this.isDue = false;
    const item = { scopeUri: fileUri(this.root), section: "plumbline.scanner" };
    const settings = (await connection.workspace.getConfiguration(item)) as ScannerSettings | null;
    const [project, hasReport] = await this.session.ask(
      () => [projectAt(snapshot, this.root), snapshot.kind(childOf(this.root, keptReport)) === "file"] as const,
    );
    signal.throwIfAborted();
    const changed = kind === "automatic" ? [...this.changed] : [this.root];
    this.changed.clear();
    if (!snapshot.isTrusted || (kind === "automatic" && !settings?.rescanOnSave)) return undefined;
    const choice: ScannerChoice = {
      program: settings?.path || "skill-veil",
      howToName: "in the setting plumbline.scanner.path",
      signal,
      onProgress: (fraction) => this.tell(fraction),
    };
    if (kind === "all") return scanProject(project, choice);
    return hasReport && changed.length > 0 ? rescanProject(project, choice, changed) : undefined;
  }

  private tell(fraction?: number): void {
    notify(this.session, "plumbline/scanState", { root: fileUri(this.root), fraction, failure: this.failure });
  }
}
