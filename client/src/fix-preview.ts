// Shows every safe fix of a folder as a diff, and asks whether to apply them.
// VS Code's own preview of a refactoring saves the files as the user would, and so formats them too.

import * as vscode from "vscode";
import { printable } from "../../server/src/base/quote";
import { confirmFixes, type FilePreview, type FixPreview } from "../../server/src/lsp/messages/predicates";
import type { Server } from "./server";

const scheme = "plumbline-fixes";
const lineBreak = /\r\n?|\n/;

export function previewFixes(server: Server): vscode.Disposable {
  const texts = new Map<string, string>();
  let previews = 0;
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: ({ query }) => texts.get(query) ?? "This preview is over.\n",
    }),
    server.client.onRequest<boolean, unknown>(confirmFixes, async ({ label, files }: FixPreview) => {
      // An address of its own, so that no earlier preview is ever shown for it.
      const address = vscode.Uri.from({ scheme, path: "/Safe fixes.diff", query: String(++previews) });
      // The question covers the first three lines.
      texts.set(address.query, [label, "", "", ...files.flatMap(diffOf)].join("\n"));
      try {
        await vscode.window.showTextDocument(address, { preview: false });
        const apply = `Apply ${label}`;
        const options = { title: "Nothing is changed until you apply the fixes below", ignoreFocusOut: true };
        return (await vscode.window.showQuickPick([apply, "Cancel"], options)) === apply;
      } finally {
        texts.delete(address.query);
        await closeTabsOf(address);
      }
    }),
  );
}

function diffOf({ name, staysUnsaved, dropsMark, changes }: FilePreview): string[] {
  return [
    `--- ${printable(name)}${staysUnsaved ? " (has unsaved changes, and is not saved)" : ""}`,
    ...(dropsMark ? ["@@ line 1, column 1 @@", "-(the byte-order mark)"] : []),
    ...changes.flatMap(hunkOf),
    "",
  ];
}

/** A change within a line is shown with the text around it, and one of whole lines without. */
function hunkOf({ line, character, before, removed, inserted, after }: FilePreview["changes"][number]): string[] {
  const isWholeLines = character === 0 && [removed, inserted].every((text) => /^$|[\r\n]$/.test(text));
  const start = `${character > before.length ? "…" : ""}${before.split(lineBreak).at(-1)}`;
  const linesOf = (text: string): string[] =>
    isWholeLines ? text.split(lineBreak).slice(0, -1) : `${start}${text}${after.split(lineBreak)[0]}`.split(lineBreak);
  return [
    `@@ line ${line + 1}, column ${character + 1} @@`,
    ...linesOf(removed).map((each) => `-${printable(each)}`),
    ...linesOf(inserted).map((each) => `+${printable(each)}`),
  ];
}

async function closeTabsOf(uri: vscode.Uri): Promise<void> {
  const { tabGroups } = vscode.window;
  const own = tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString());
  await tabGroups.close(own);
}
