// Keeps text from a user's file inert in a hover.

import { URI } from "vscode-uri";
import { oneLine, printable } from "../base/quote";

/** Escapes all punctuation, so that not even a bare address becomes a link. */
export function inert(text: string, maxLength = 500): string {
  return oneLine(text, maxLength).replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** The line counts from 1. */
export function fileLink(label: string, path: string, line: number): string {
  return `[${inert(label)}](${URI.file(path).toString()}#L${line})`;
}

export function codeBlock(text: string, language = "text"): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const lines = text.split(/\r\n?|\n/).map((line) => printable(line.replaceAll("\t", "  ")));
  return [`${fence}${language}`, ...lines, fence].join("\n");
}

/** Our own Markdown, for a client that shows none. */
export function asPlainText(markdown: string): string {
  return markdown.replace(
    /^(`{3,}).*\n([^]*?)\n\1$|\\([!-~])|\*\*|`|\[(?=.*\]\(file:)|\]\(file:[^)]*\)/gm,
    (_, __, code?: string, escaped?: string) => code ?? escaped ?? "",
  );
}
