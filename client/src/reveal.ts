// Opens a view of the scanner's, also where nothing has been scanned yet and it is hidden.
import * as vscode from "vscode";
import type { Server } from "./server";

export async function reveal(server: Server, view: "findings" | "entries"): Promise<void> {
  await server.start();
  await vscode.commands.executeCommand("setContext", "plumbline.viewsWanted", true);
  await vscode.commands.executeCommand(`plumbline.${view}.focus`);
}
