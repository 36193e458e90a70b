// The status item: what fails the gate, counts, the report in use and its age.
import * as vscode from "vscode";
import type { ProjectOverview } from "../../server/src/lsp/messages/findings";

const minute = 60_000;
const unsavedMeans = "The counts here follow the editor's text, and the command and the scanner read the saved one.";

export function showStatus(onOverview: vscode.Event<ProjectOverview[]>): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("plumbline.status", vscode.StatusBarAlignment.Left);
  item.name = "Plumbline";
  let projects: ProjectOverview[] = [];
  const draw = (): void => {
    if (projects.length === 0) return item.hide();
    const missed = projects.reduce(
      (sum, { reports, unscanned }) => sum + (reports.length > 0 ? unscanned.total : 0),
      0,
    );
    const torn = projects.find(({ reportsDiffer }) => reportsDiffer);
    const unsaved = unsavedEntryFiles(projects);
    const [first] = projects.flatMap(({ warnings }) => warnings);
    // The whole of that warning is too long for the bar, and is in the tooltip.
    const caveat = torn ? "Reports differ; showing the newest" : (first ?? (missed > 0 && `${missed} not scanned`));
    const warning = [unsaved.length > 0 && "Unsaved entries", caveat].filter(Boolean).join(" · ");
    item.command = torn
      ? { title: "Choose Report", command: "plumbline.chooseReport", arguments: [vscode.Uri.parse(torn.root)] }
      : unsaved[0]
        ? { title: "Open", command: "vscode.open", arguments: [unsaved[0]] }
        : "plumbline.findings.focus";
    const icon = failingIn(projects) > 0 ? "error" : warning ? "warning" : "shield";
    // A file's name must not become an icon.
    item.text = `$(${icon}) ${[warning, summaryOf(projects)].filter(Boolean).join(" · ").replaceAll("$(", "\\$(")}`;
    item.backgroundColor = warning ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    item.tooltip = [
      ...unsaved.map((uri) => `${vscode.workspace.asRelativePath(uri)} is not saved. ${unsavedMeans}`),
      ...projects.flatMap((project) => [
        `${project.name}: ${summaryOf([project])}`,
        ...project.warnings,
        ...otherFilesNote(project),
      ]),
    ].join("\n");
    item.show();
  };
  const timer = setInterval(draw, minute);
  const listener = onOverview((overview) => {
    projects = overview;
    draw();
  });
  const drawIfEntries = ({ uri }: vscode.TextDocument): void => void (holdsEntries(projects, uri) && draw());
  return vscode.Disposable.from(
    item,
    listener,
    // A change between saved and unsaved comes as an edit without content.
    vscode.workspace.onDidChangeTextDocument(
      (edit) => edit.contentChanges.length === 0 && drawIfEntries(edit.document),
    ),
    vscode.workspace.onDidOpenTextDocument(drawIfEntries),
    vscode.workspace.onDidSaveTextDocument(drawIfEntries),
    vscode.workspace.onDidCloseTextDocument(drawIfEntries),
    { dispose: () => clearInterval(timer) },
  );
}

function holdsEntries(projects: readonly ProjectOverview[], uri: vscode.Uri): boolean {
  const files = projects.flatMap(({ entryFiles }) => entryFiles);
  return files.some((file) => vscode.Uri.parse(file).toString() === uri.toString());
}

function unsavedEntryFiles(projects: readonly ProjectOverview[]): vscode.Uri[] {
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, isClosed }) => isDirty && !isClosed);
  return unsaved.map(({ uri }) => uri).filter((uri) => holdsEntries(projects, uri));
}

function otherFilesNote({ otherFiles }: ProjectOverview): string[] {
  if (otherFiles === 0) return [];
  const files =
    otherFiles === 1
      ? "1 other file is no agent file"
      : `${otherFiles.toLocaleString("en-US")} other files are no agent files`;
  return [`${files}, so no scan reads ${otherFiles === 1 ? "it" : "them"}. "include" in plumbline.json adds more.`];
}

function summaryOf(projects: readonly ProjectOverview[]): string {
  const [newest, ...others] = projects.flatMap(({ reports }) => reports).sort((a, b) => b.timestamp - a.timestamp);
  if (!newest) return "no scan report";
  const total = (state: keyof ProjectOverview["counts"]): string =>
    `${projects.reduce((sum, { counts }) => sum + counts[state], 0)} ${state}`;
  const without = projects.filter(({ reports }) => reports.length === 0).length;
  const source = `${newest.name}${others.length > 0 ? ` +${others.length}` : ""}, ${ageOf(newest.timestamp)}`;
  const failing = failingIn(projects);
  return `${failing} ${failing === 1 ? "fails" : "fail"} the gate · ${total("active")}, ${projects.some(({ counts }) => counts.silenced > 0) ? `${total("silenced")}, ` : ""}${total("waived")}, ${total("baselined")} · ${source}${without > 0 ? ` · ${without} without a report` : ""}`;
}

function failingIn(projects: readonly ProjectOverview[]): number {
  return projects.reduce((sum, { listed }) => sum + listed.failing, 0);
}

function ageOf(timestamp: number): string {
  const minutes = Math.floor((Date.now() - timestamp) / minute);
  if (minutes < 1) return "just now";
  const [amount, unit] =
    minutes < 60
      ? [minutes, "minute" as const]
      : minutes < 2880
        ? [minutes / 60, "hour" as const]
        : [minutes / 1440, "day" as const];
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(amount), unit);
}
