// What every group of handlers is given.
import type { ClientCapabilities, Connection } from "vscode-languageserver";
import type { Session } from "./session";

export interface Context {
  readonly connection: Connection;
  readonly session: Session;
  readonly client: ClientCapabilities;
}
