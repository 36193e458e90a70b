// Tells the client what has changed besides diagnostics: lenses, and for our own client, counts and labels.
import { basename } from "node:path";
import { CodeLensRefreshRequest } from "vscode-languageserver";
import {
  caveatsOf,
  countsOf,
  formatOf,
  isJson,
  labelsOf,
  printable,
  reportsInUse,
  sameItems,
  usesScanner,
  type Project,
  type Snapshot,
  type Subject,
} from "../analysis";
import type { Context } from "./context";
import { ownLanguages, type DocumentInfo, type Notifications, type ProjectOverview } from "./messages";
import type { Listener } from "./publisher";
import { fileUri } from "./uris";

export class Announcer implements Listener {
  private audits: unknown[] = [];
  private overview = "";
  /** The documents that the client has been told something about. */
  private readonly described = new Set<string>();

  constructor(
    private readonly context: Context,
    private readonly companion: boolean,
  ) {}

  snapshotTaken(snapshot: Snapshot): void {
    const { connection, client } = this.context;
    const projects = snapshot.projects().filter(usesScanner);
    const audits = projects.map(({ audit }) => audit);
    const changed = !sameItems(audits, this.audits);
    this.audits = audits;
    if (changed && client.workspace?.codeLens?.refreshSupport)
      connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
    if (!this.companion) return;
    const overview = projects.map((project) => overviewOf(project, snapshot));
    if (changed || JSON.stringify(overview) !== this.overview) this.notify("plumbline/overview", overview);
    this.overview = JSON.stringify(overview);
  }

  documentPublished(path: string, snapshot: Snapshot, subject: Subject | undefined): void {
    const buffer = this.context.session.buffers.get(path);
    if (!this.companion || !buffer) return;
    const labels = labelsOf(snapshot, buffer.file);
    if (subject || labels.length > 0) this.described.add(path);
    else if (!this.described.delete(path)) return;
    const format = subject && (subject.format === "predicates" ? subject.format : formatOf(subject));
    this.notify("plumbline/documentInfo", {
      uri: buffer.uri,
      version: buffer.version,
      format,
      language: subject && languageOf(subject),
      labels,
    });
  }

  private notify<Method extends keyof Notifications>(method: Method, params: Notifications[Method]): void {
    void this.context.connection.sendNotification(method, params);
  }
}

function languageOf(subject: Subject): DocumentInfo["language"] {
  if (subject.format === "predicates") return ownLanguages.predicates;
  return isJson(subject) && !/\.ya?ml$/.test(subject.file.path) ? ownLanguages.json : undefined;
}

function overviewOf(project: Project, snapshot: Snapshot): ProjectOverview {
  const { root } = project;
  const nameOf = (path: string): string =>
    path === snapshot.addedReports.get(root) ? "last scan" : project.nameOf(path);
  return {
    root: fileUri(root),
    name: printable(basename(root)),
    reports: reportsInUse(project).map(({ path, timestamp }) => ({ name: nameOf(path), timestamp })),
    counts: countsOf(project),
    warnings: caveatsOf(project, snapshot).map(({ message }) => message),
  };
}
