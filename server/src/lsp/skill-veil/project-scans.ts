// The scans of one project. They run one at a time, and the client is told how they stand.

import { childOf } from "../../core/paths";
import { causeOf } from "../../host/read";
import { rescanProject, scanProject, type ScanOutcome } from "../../scan-runner/scan";
import type { ScannerChoice } from "../../scan-runner/scanner";
import { keptReport, projectAt, type Project } from "../../skill-veil";
import { notify } from "../companion";
import type { ScanAnswer, ScannerSettings } from "../messages/scan";
import type { Session } from "../session";
import { fileUri } from "../uris";

type Scan = (project: Project, choice: ScannerChoice) => Promise<ScanOutcome | undefined>;

export class ProjectScans {
  private last: Promise<unknown> = Promise.resolve();
  /** Shared by the running scan and those that wait. */
  private stopping = new AbortController();
  /** What has changed since a scan last read it. A rescan that fails or is stopped leaves these to the next one. */
  private changed = new Set<string>();
  /** Whether a rescan waits for its turn. It will take any further changes along. */
  private isDue = false;
  /** Stays until a scan works. */
  private failure: { readonly cause: string; readonly program: string } | undefined;

  constructor(
    private readonly session: Session,
    private readonly root: string,
  ) {}

  /** Scans everything, in place of the scans that are under way. */
  scan(): Promise<ScanAnswer> {
    this.stop();
    return this.inTurn(scanProject);
  }

  /** Scans whatever has changed since the last scan, if there was one. */
  catchUp(): Promise<ScanAnswer> {
    this.changed.add(this.root);
    return this.inTurn((project, choice) => this.rescan(project, choice));
  }

  /** Scans what reads these paths, if the project has been scanned and the user has not turned that off. */
  noteChanges(paths: readonly string[]): void {
    for (const path of paths) this.changed.add(path);
    if (this.isDue) return;
    this.isDue = true;
    void this.inTurn(async (project, choice) => {
      this.isDue = false;
      return (await this.settings())?.rescanOnSave ? this.rescan(project, choice) : undefined;
    });
  }

  /** A scan that failed with another program runs again. */
  async noteSettings(): Promise<void> {
    const program = programIn(await this.settings());
    if (this.failure && this.failure.program !== program) await this.scan();
    else this.noteChanges([this.root]);
  }

  stop(): void {
    this.stopping.abort();
    this.stopping = new AbortController();
    this.isDue = false;
  }

  private async rescan(project: Project, choice: ScannerChoice): Promise<ScanOutcome | undefined> {
    const hasReport = await this.session.ask((snapshot) => snapshot.kind(childOf(this.root, keptReport)) === "file");
    const { changed } = this;
    this.changed = new Set();
    if (!hasReport || changed.size === 0) return undefined;
    return rescanProject(project, choice, [...changed]).catch((error) => {
      for (const path of changed) this.changed.add(path);
      throw error;
    });
  }

  private inTurn(scan: Scan): Promise<ScanAnswer> {
    const { signal } = this.stopping;
    const answer = this.last.then(() => this.run(scan, signal));
    this.last = answer;
    return this.session.track(answer);
  }

  private async run(scan: Scan, signal: AbortSignal): Promise<ScanAnswer> {
    const { session } = this;
    const root = fileUri(this.root);
    const failureBefore = this.failure;
    let hasStarted = false;
    const tell = (fraction?: number): void => {
      hasStarted = true;
      notify(session, "plumbline/scanState", { root, fraction, failure: this.failure?.cause });
    };
    let program = "";
    try {
      if (!session.isTrusted) return { root, warnings: [] };
      program = programIn(await this.settings());
      const project = await session.ask((snapshot) => projectAt(snapshot, this.root));
      signal.throwIfAborted();
      const choice = { program, howToName: "in the setting plumbline.scanner.path", signal, onProgress: tell };
      const { report, warnings = [] } = (await scan(project, choice)) ?? {};
      if (report) this.failure = undefined;
      const isUnused = report && (await session.ask(() => project.reports.every(({ path }) => path !== report)));
      return { root, warnings, unusedReport: isUnused ? fileUri(report) : undefined };
    } catch (error) {
      if (signal.aborted) return { root, warnings: [] };
      this.failure = { cause: causeOf(error), program };
      // The failure must not be cleared by a rescan that has nothing to do.
      if (this.changed.size === 0) this.changed.add(this.root);
      return { root, warnings: [], failure: this.failure.cause };
    } finally {
      if (hasStarted || this.failure !== failureBefore) tell();
    }
  }

  /** Only our own client has settings. Other editors leave scanning to the command. */
  private async settings(): Promise<ScannerSettings | null> {
    const { companion, client, connection } = this.session;
    if (!companion || !client.workspace?.configuration) return null;
    const item = { scopeUri: fileUri(this.root), section: "plumbline.scanner" };
    return connection.workspace.getConfiguration(item) as Promise<ScannerSettings | null>;
  }
}

function programIn(settings: ScannerSettings | null): string {
  return settings?.path || "skill-veil";
}
