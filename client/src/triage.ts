// Waive, Add to Baseline and Repair: the questions that they ask, and how they report back.
import * as vscode from "vscode";
import { usualReasons, withoutLinks } from "../../server/src/lsp/messages";
import type { TriageOutcome, TriageRequest } from "../../server/src/lsp/messages/triage";
import { offeredTermsInDays } from "../../server/src/skill-veil/files/timestamp";
import type { FindingsItem } from "./findings-tree-rows";
import { projectMeant } from "./project-meant";
import type { Server } from "./server";
import type { Slot } from "./tree-source";

type Answers = Pick<TriageRequest, "reason" | "days">;

/** The next findings are often acceptable for the same reason. */
let lastReason: string | undefined;

export function offerTriage(server: Server, view: vscode.TreeView<Slot<FindingsItem>>): vscode.Disposable {
  const report = async ({ message, needsAttention, location }: TriageOutcome): Promise<void> => {
    if (needsAttention) void vscode.window.showWarningMessage(withoutLinks(message));
    else if (location) vscode.window.setStatusBarMessage(message, 5000);
    else void vscode.window.showInformationMessage(withoutLinks(message));
    if (!location) return;
    // There the change is reviewed, saved or undone.
    const { uri, range } = server.client.protocol2CodeConverter.asLocation(location);
    await vscode.window.showTextDocument(uri, { selection: range, preview: false });
  };
  const triage =
    (into: TriageRequest["into"]) =>
    async (...given: [clicked?: Slot<FindingsItem>, selected?: readonly Slot<FindingsItem>[]]) => {
      const [clicked, selected] = given;
      // VS Code passes nothing for a row that it is redrawing. The selection, which may be other rows, must not stand in.
      if (given.length > 0 && !clicked)
        return void vscode.window.showWarningMessage("The findings have just changed. Choose that row again.");
      // A row's own button passes no selection, even where the row is part of one.
      const isSelected = !clicked || view.selection.includes(clicked);
      const all = (selected ?? (isSelected ? view.selection : [clicked])).flatMap(({ row }) => row.chosen ?? []);
      const rows = all.filter((row) => !all.some((outer) => holds(outer, row)));
      const total = rows.reduce((sum, { count }) => sum + count, 0);
      if (total === 0)
        return void vscode.window.showWarningMessage("Select active findings in the Scanner Findings view first.");
      const what = `${total.toLocaleString("en-US")} finding${total === 1 ? "" : "s"}`;
      const answers = await (into === "waivers"
        ? askAboutWaiver(`Waive ${what}`, total > 1)
        : askWhy(`Add ${what} to the baseline`, total > 1));
      if (answers) await report(await server.ask("plumbline/triage", { rows, into, ...answers }));
    };
  return vscode.Disposable.from(
    vscode.commands.registerCommand("plumbline.waiveSelection", triage("waivers")),
    vscode.commands.registerCommand("plumbline.baselineSelection", triage("baseline")),
    vscode.commands.registerCommand("plumbline.repair", async (given: unknown) => {
      const uri = await projectMeant(given);
      if (!uri) return;
      const failure = await catchUpWithDisk(server, uri);
      if (failure) void vscode.window.showWarningMessage(withoutLinks(`${failure} Repair uses the last results.`));
      await report(await server.ask("plumbline/repair", { uri: uri.toString() }));
    }),
  );
}

/** Waits for any scan that is running, and scans what has changed since. Returns why that failed. */
async function catchUpWithDisk(server: Server, uri: vscode.Uri): Promise<string | undefined> {
  const { failure } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Repairing" },
    () => server.ask("plumbline/catchUp", { uri: uri.toString() }),
  );
  return failure;
}

export async function askAboutWaiver(title: string, isPlural = false): Promise<Answers | undefined> {
  const answers = await askWhy(title, isPlural);
  if (!answers) return undefined;
  const terms = [
    ...offeredTermsInDays.map((days) => ({ label: `${days} days`, days })),
    { label: "No expiry", days: null },
  ];
  const term = await vscode.window.showQuickPick(terms, {
    title,
    placeHolder: "How long should the waiver last?",
    ignoreFocusOut: true,
  });
  return term && { ...answers, days: term.days };
}

export async function askWhy(title: string, isPlural = false): Promise<Answers | undefined> {
  const reason = await vscode.window.showInputBox({
    title,
    prompt: `Why ${isPlural ? "are these findings" : "is this finding"} acceptable? The reason is stored with each entry.`,
    placeHolder: usualReasons.join("; "),
    value: lastReason,
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === "" ? "The scanner rejects an entry without a reason." : undefined),
  });
  return reason === undefined ? undefined : { reason: (lastReason = reason) };
}

function holds(outer: TriageRequest["rows"][number], inner: TriageRequest["rows"][number]): boolean {
  const isAbove = outer.keys.length < inner.keys.length && outer.keys.every((key, index) => key === inner.keys[index]);
  return isAbove && outer.root === inner.root && outer.group === inner.group;
}
