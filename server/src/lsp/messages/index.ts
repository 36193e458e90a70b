// What the VS Code client and the server say to each other beyond the standard protocol. Each feature adds its own.
import type { Location, Position, TextEdit } from "vscode-languageserver";
import type { SourceLink } from "../../core/source-link";

export interface InitializationOptions {
  /** The client shows databases and samples in their own languages, and wants the notifications below. */
  companion?: boolean;
  /** With false, the server runs neither git nor the scanner until it is sent `trustGranted`. */
  trusted?: boolean;
}

export const trustGranted = "plumbline/trustGranted";

export interface DocumentInfo {
  uri: string;
  version: number;
  /** Where the document's format has a language of its own. */
  language?: string;
  format?: string;
  /** End-of-line labels of suppressed findings, as plain text, at most one a line. */
  labels: { line: number; text: string }[];
}

/** Sent by the server. */
export interface Notifications {
  "plumbline/documentInfo": DocumentInfo;
}

/** Sent by the client, as [parameters, result]. */
export interface Requests {
  /** Answered once the server has seen the disk as it is, and has no scan, edit or publication pending. */
  "plumbline/whenIdle": [object, null];
  "plumbline/locate": [SourceLink, Location | null];
  "plumbline/sort": [{ uri: string }, TextEdit[] | { refusal: string } | null];
}

/** Commands that the server executes. A client may offer a better interface, and ours alone gets `showHidden`. */
export const commands = {
  waive: "plumbline.waive",
  addToBaseline: "plumbline.addToBaseline",
  showHidden: "plumbline.showHidden",
  applyFix: "plumbline.applyFix",
  fixFolder: "plumbline.fixFolder",
} as const;

/** For a waiver or a baseline entry. */
export interface WaiveArguments {
  uri: string;
  fingerprint: string;
  ruleId: string;
  /** The server asks for one where the client has not. */
  reason?: string;
  /** Days until the waiver expires: 90 if absent, never if null. */
  days?: number | null;
}

/** The findings are the references of the entry at this position. */
export interface ShowHiddenArguments {
  uri: string;
  position: Position;
}

export const usualReasons = ["False positive", "Reviewed, and the risk is accepted", "A fix is planned"];

/** VS Code turns [text](target) in a notification into a link, which can run a command. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
