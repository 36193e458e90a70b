// The view of all suppressions, and Review Suppression Changes.

import * as vscode from "vscode";
import { withoutLinks } from "../../server/src/lsp/messages";
import type { Acceptable } from "../../server/src/lsp/messages/review";
import { projectMeant } from "./project-meant";
import { reveal } from "./reveal";
import { ReviewTree } from "./review-tree";
import type { Server } from "./server";
import { askWhy } from "./triage";

const { executeCommand, registerCommand } = vscode.commands;

export function offerReview(server: Server): vscode.Disposable {
  const trees = { entries: new ReviewTree("entries", server), changes: new ReviewTree("changes", server) };
  let latest: { uri: string; revision: string } | undefined;
  let acceptable: Acceptable | undefined;

  // The list is kept current only while someone looks at it.
  const followEntries = (): void =>
    void (trees.entries.view.visible
      ? server.ask("plumbline/followEntries", {})
      : server.ask("plumbline/unfollow", { view: "entries" }));

  const review = async (asked: typeof latest): Promise<void> => {
    const answer = asked && (await server.ask("plumbline/followChanges", asked));
    if (!answer) return;
    if (answer.failure) return void vscode.window.showErrorMessage(withoutLinks(answer.failure));
    latest = asked;
    await executeCommand("setContext", "plumbline.reviewing", true);
    await executeCommand("plumbline.changes.focus");
  };

  const accept = async (): Promise<void> => {
    const shown = acceptable;
    if (!shown?.count) return void vscode.window.showInformationMessage("No finding of this change fails the gate.");
    const what = `${shown.count.toLocaleString("en-US")} finding${shown.count === 1 ? "" : "s"}`;
    const answers = await askWhy(`Accept ${what}`, shown.count > 1);
    if (!answers) return;
    const { message, needsAttention, location } = await server.ask("plumbline/acceptChange", {
      digest: shown.digest,
      reason: answers.reason,
    });
    void vscode.window[needsAttention ? "showWarningMessage" : "showInformationMessage"](withoutLinks(message));
    if (!location) return;
    const { uri, range } = server.client.protocol2CodeConverter.asLocation(location);
    await vscode.window.showTextDocument(uri, { selection: range, preview: false });
  };

  const close = async (): Promise<void> => {
    latest = acceptable = undefined;
    await executeCommand("setContext", "plumbline.reviewing", false);
    await server.ask("plumbline/unfollow", { view: "changes" });
  };

  return vscode.Disposable.from(
    trees.entries,
    trees.changes,
    trees.entries.view.onDidChangeVisibility(followEntries),
    server.on("plumbline/reviewSummary", (news) => {
      if (news.view === "changes") acceptable = news.acceptable;
      trees[news.view].refresh(news.summary);
    }),
    registerCommand("plumbline.acceptChange", accept),
    registerCommand("plumbline.showEntries", () => reveal(server, "entries")),
    registerCommand("plumbline.reviewChanges", async (given: unknown) => review(await askWhatToReview(server, given))),
    registerCommand("plumbline.refreshReview", () => review(latest)),
    registerCommand("plumbline.closeReview", close),
  );
}

async function askWhatToReview(server: Server, given: unknown): Promise<{ uri: string; revision: string } | undefined> {
  // A hidden command can still be invoked.
  if (!vscode.workspace.isTrusted)
    return void vscode.window.showWarningMessage("A review runs git, so it needs a trusted workspace.");
  const uri = (await projectMeant(given))?.toString();
  if (!uri) return undefined;
  const answer = await server.ask("plumbline/revisions", { uri });
  if ("failure" in answer) return void vscode.window.showErrorMessage(withoutLinks(answer.failure));
  const other = { label: "Another revision…", alwaysShow: true };
  const picked = await vscode.window.showQuickPick(
    [...answer.choices.map(({ revision, description }) => ({ label: revision, description })), other],
    { title: "Review Suppression Changes", placeHolder: "The revision to compare the working tree with" },
  );
  const revision =
    picked === other ? await vscode.window.showInputBox({ prompt: "A branch, tag or commit" }) : picked?.label;
  return revision ? { uri, revision: revision.trim() } : undefined;
}
