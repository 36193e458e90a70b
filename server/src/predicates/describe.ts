// An entry as people read it: in a hover, in the outline, and as a document of its own.

import { groupBy } from "../base/groups";
import { codeBlock } from "../syntax/markdown";
import { oneLine, printable } from "../base/quote";
import { layOut } from "./b/layout";
import { formatDuration } from "./duration";
import type { EntryFacts } from "./records";
import { shortName } from "./view-data";

const longestInHover = 20_000;
const longestLaidOut = 1_000_000;
const mostResults = 100;

/** The editor's language for a predicate on its own. */
export function languageOf(formalism: string | undefined): string {
  return formalism === "EVENTB" ? "neurob-event-b" : "neurob-classical-b";
}

/** Paragraphs of Markdown. */
export function entryMarkdown({ predicate = "", results }: EntryFacts, formalism: string | undefined): string[] {
  const shown = layOut(predicate.slice(0, longestInHover), formalism) + (predicate.length > longestInHover ? "…" : "");
  const lines = resultLines(results.slice(0, mostResults));
  return [codeBlock(shown, languageOf(formalism)), ...(lines.length > 0 ? ["---", codeBlock(lines.join("\n"))] : [])];
}

/** B text, with all else in comments. */
export function entryDocument(
  { predicate = "", version, results }: EntryFacts,
  title: string,
  machine: string,
  formalism: string | undefined,
): string {
  const build = version ? `, probcli ${oneLine(version)}` : "";
  const comments = [oneLine(title, 500), ...resultLines(results), `From ${oneLine(machine, 500)}${build}`];
  const lines = (predicate.length > longestLaidOut ? predicate : layOut(predicate, formalism)).split(/\r\n?|\n/);
  const body = lines.map((line) => printable(line.replaceAll("\t", "  ")));
  return [...comments.map((line) => `// ${line}`), "", ...body, ""].join("\n");
}

/** Such as "VALID: ProB, Z3 · TIMEOUT: Kodkod". */
export function answersInBrief({ results }: EntryFacts): string {
  const byAnswer = [...groupBy(results, ({ answer = "?" }) => answer)];
  if (byAnswer.length === 1 && results.length > 1) return oneLine(`all ${results[0]?.answer ?? "?"}`);
  const parts = byAnswer.map(
    ([answer, own]) => `${answer}: ${own.map(({ backend }) => shortName(backend)).join(", ")}`,
  );
  return oneLine(parts.join(" · "));
}

/** The answer and the time come first, where a narrow pane still shows them. */
function resultLines(results: EntryFacts["results"]): string[] {
  return results.map(({ backend, answer = "", timeNs, timeoutNs }) => {
    const time = typeof timeNs === "number" ? formatDuration(timeNs) : "";
    const limit = timeoutNs === undefined ? "" : ` (limit ${formatDuration(timeoutNs)})`;
    return `${oneLine(answer).padEnd(8)} ${time.padStart(7)}  ${oneLine(backend)}${limit}`;
  });
}
