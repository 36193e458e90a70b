// Keeps text from a user's file inert in the Markdown of a pull request comment or an audit.

import { count, oneLine } from "../../base/quote";
import { inRepository, type PlaceInFile } from "../github";
import { inertInLogs } from "../terminal";

/** GitHub refuses a comment of more than 65,536 characters. The rest is left for the ending, and for a script's own words. */
const commentSize = 50_000;

/** As many items as fit into a comment that has so many `lists`, and a count of the others. */
export function commentList(items: readonly string[], noun: string, lists = 1): string {
  let room = commentSize / lists;
  const fitting = items.filter((item) => (room -= Buffer.byteLength(item) + 1) >= 0);
  const more = items.length - fitting.length;
  const rest = more > 0 ? [`- … and ${count(more, `more ${noun}`)}, which the text format lists.`] : [];
  return [...fitting, ...rest].map((item) => `${item}\n`).join("");
}

export function listItem({ file, line = 1 }: PlaceInFile, text: string, details: readonly string[]): string {
  const lines = details.map((detail) => `\n  - ${codeSpan(detail)}`);
  return `- **${codeSpan(`${inRepository(file)}:${line}`)}** ${codeSpan(text)}${lines.join("")}`;
}

/** No link, image, mention or markup works in a code span. */
export function codeSpan(text: string): string {
  return `\`${inertInLogs(oneLine(text, 500)).replaceAll("`", "\\u0060") || " "}\``;
}

/** A table is cut into cells before its code spans are read, so a bar is spelled out. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\u007c")).join(" | ")} |\n`;
}
