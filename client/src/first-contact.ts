// What a folder with skills shows before its first scan. None of it needs the server.
import * as vscode from "vscode";
import { anyIsProjectFile, scannerIsInstalled } from "../../server/src/lsp/first-file";
import type { ProjectOverview } from "../../server/src/lsp/messages/findings";
import { begin } from "./activity";
import { scannerProgram } from "./scan";

const skillFiles = "**/[Ss][Kk][Ii][Ll][Ll].md";
/** Installed packages can hold many skills, which are not the project's. */
const mostLookedAt = 1000;
const installCommand = "cargo install skill-veil --version 0.3.0 --locked";

export function offerFirstScan(
  onOverview: vscode.Event<ProjectOverview[]>,
  watcher: vscode.FileSystemWatcher,
): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("plumbline.firstScan", vscode.StatusBarAlignment.Left);
  item.name = "Plumbline: First Scan";
  item.text = "$(shield) Skills not scanned";
  item.tooltip = "Plumbline can scan the skills in this folder with skill-veil.";
  item.command = "plumbline.findings.focus";
  let hasSkills = false;
  let usesScanner = false;
  const setContext = (key: string, value: boolean): unknown =>
    vscode.commands.executeCommand("setContext", `plumbline.${key}`, value);
  const draw = (): void => (hasSkills && !usesScanner ? item.show() : item.hide());
  const lookForScanner = (): void => {
    const [folder] = vscode.workspace.workspaceFolders ?? [];
    if (!folder || !(hasSkills || usesScanner)) return;
    setContext("lacksScanner", !scannerIsInstalled(scannerProgram(), folder.uri.fsPath));
  };
  let search = Promise.resolve();
  let isQueued = false;
  // A checkout creates hundreds of skills at once, and one more search serves them all.
  const lookForSkills = (): void => {
    if (isQueued) return;
    isQueued = true;
    const end = begin("looking for skills");
    search = search.then(async () => {
      isQueued = false;
      hasSkills = await workspaceHasSkills().catch(() => false);
      setContext("hasSkills", hasSkills);
      draw();
      lookForScanner();
      end();
    });
  };
  lookForSkills();
  // A watcher reports a folder that comes or goes, and not always the files in it.
  const mayHoldSkill = ({ path }: vscode.Uri): boolean =>
    /\/(skill\.md|[^/.]+)$/i.test(path) && !path.includes("/.git/");
  return vscode.Disposable.from(
    item,
    watcher.onDidCreate((uri) => !hasSkills && mayHoldSkill(uri) && lookForSkills()),
    watcher.onDidDelete((uri) => hasSkills && mayHoldSkill(uri) && lookForSkills()),
    vscode.workspace.onDidChangeWorkspaceFolders(lookForSkills),
    onOverview((projects) => {
      if (usesScanner === projects.length > 0) return;
      usesScanner = projects.length > 0;
      draw();
      lookForScanner();
    }),
    // The scanner is installed in a terminal, inside this window or outside it.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && lookForScanner()),
    vscode.window.onDidEndTerminalShellExecution(lookForScanner),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("plumbline.scanner.path") && lookForScanner(),
    ),
    vscode.commands.registerCommand("plumbline.copyInstallCommand", async () => {
      await vscode.env.clipboard.writeText(installCommand);
      vscode.window.setStatusBarMessage("Copied the install command.", 5000);
    }),
  );
}

async function workspaceHasSkills(): Promise<boolean> {
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    const pattern = new vscode.RelativePattern(folder, skillFiles);
    const found = await vscode.workspace.findFiles(pattern, "**/node_modules/**", mostLookedAt);
    if (
      await anyIsProjectFile(
        folder.uri.fsPath,
        found.map(({ fsPath }) => fsPath),
      )
    )
      return true;
  }
  return false;
}
