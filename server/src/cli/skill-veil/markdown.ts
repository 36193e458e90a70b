// Keeps text from a user's file inert in the Markdown of a pull request comment or an audit.

import { oneLine } from "../../base/quote";
import { inertInLogs } from "../terminal";

/** No link, image, mention or markup works in a code span. */
export function codeSpan(text: string): string {
  return `\`${inertInLogs(oneLine(text, 500)).replaceAll("`", "\\u0060") || " "}\``;
}

/** A table is cut into cells before its code spans are read, so a bar is spelled out. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\u007c")).join(" | ")} |\n`;
}
