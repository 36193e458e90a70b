// Completion in a sample. Symbols are found by their names, and written as their ids.

import schema from "../../../schemas/ground-truth.schema.json";
import { folderOf } from "../core/paths";
import type { Snapshot } from "../core/snapshot";
import { completeFromSchema, suggestedValues, withinQuotes } from "../schema/complete-json";
import { documentExcerpt, soundItemExcerpt, type Excerpt } from "../schema/excerpt";
import { jsonCursorAt, type JsonCursor } from "../schema/json-cursor";
import type { Completion } from "../schema/offers";
import { oneLine } from "../base/quote";
import type { SourceFile } from "../syntax/source";
import { layoutOf } from "../syntax/spelling";
import { declarer } from "./declare";
import { graphPathIn } from "./graph/files";
import { isHashed } from "./graph/names";
import { NameQuery } from "./graph/search";
import { ownJoin } from "./join";
import { likelySampleId } from "./likely-values";
import { roleAt, symbolOffers } from "./offers";
import { neutralReasoning } from "./reasoning";
import type { GroundTruth } from "./sample";

/** Accepting the symbol writes the rest, so there is nothing else to stop at. */
const snippetsBesideGraph: Record<string, string> = {
  Target: `{\n\t"symbolId": "$1",\n\t"reasoning": "\${2:${neutralReasoning}}"\n}`,
  "Entry point": '{\n\t"symbolId": "$1"\n}',
};

export function completeSample(
  sample: GroundTruth,
  snapshot: Snapshot,
  offset: number,
): Completion[] | Promise<Completion[]> {
  if (sample.document.refusal) return [];
  const excerpt = documentExcerpt(sample.document, offset);
  const cursor = jsonCursorAt(excerpt, offset);
  if (!cursor) return [];
  // This waits for the graph. Without it, the list would lack the ids that it is there to give.
  if (!cursor.isAtKey && roleAt(cursor.path)) return completeSymbol(sample, snapshot, excerpt, cursor, offset);
  return completeField(sample.file, snapshot, excerpt, cursor, offset);
}

/** Inside a target, an entry point or a gate decision, only a symbol needs the rest of the sample. */
export function completeInItem(
  file: SourceFile,
  snapshot: Snapshot,
  offset: number,
): Promise<Completion[]> | undefined {
  const excerpt = soundItemExcerpt(file.text.slice(0), offset);
  const cursor = excerpt && jsonCursorAt(excerpt, offset);
  return cursor && (cursor.isAtKey || !roleAt(cursor.path))
    ? completeField(file, snapshot, excerpt, cursor, offset)
    : undefined;
}

function completeField(
  file: SourceFile,
  snapshot: Snapshot,
  excerpt: Excerpt,
  cursor: JsonCursor,
  offset: number,
): Promise<Completion[]> {
  const hasGraph = graphPathIn(snapshot, folderOf(file.path)) !== undefined;
  const sampleId = likelySampleId(snapshot, file.path);
  const fitted = (snippet: Completion): Completion => ({
    ...snippet,
    text: snippetFor(file.text.slice(0), snippet, hasGraph, sampleId),
  });
  return completeFromSchema(excerpt, offset, cursor, schema).then((found) =>
    found.map((each) => (each.kind === "value" ? each : fitted(each))),
  );
}

function completeSymbol(
  sample: GroundTruth,
  snapshot: Snapshot,
  excerpt: Excerpt,
  cursor: JsonCursor,
  offset: number,
): Completion[] {
  const join = ownJoin(snapshot, sample);
  const { path, span, typed } = cursor;
  const written = sample.document.text.slice(span.start, span.end).replace(/^"|"$/g, "");
  // On a whole id, that symbol comes first, so that accepting changes nothing. No part of a hash is a name.
  const isWhole = isHashed(written) || join?.nodeOf(written) !== undefined;
  const same = isWhole ? symbolOffers(sample, join, path, new NameQuery(written)) : [];
  const current = same.filter(({ id }) => id === written);
  const matching = symbolOffers(sample, join, path, new NameQuery(isHashed(written) ? "" : typed));
  const offers = [...current, ...matching.filter(({ id }) => id !== current[0]?.id)];
  const plain = suggestedValues(
    cursor,
    offers.map(({ id }) => ({ value: id, kind: "symbol" })),
  );
  const declare = join && offers[0]?.node !== undefined ? declarer(snapshot, join, cursor) : undefined;
  return offers.map(({ id, display, detail, node = -1 }, index) => {
    const label = oneLine(join || isHashed(id) ? (display ?? id) : id) || "…";
    const completion = withinQuotes(excerpt, offset, {
      ...(plain[index] as Completion),
      label,
      detail: detail && oneLine(detail),
      // The list cuts a long name short.
      documentation: `${label}\n${oneLine(join?.graph.nodes[node]?.purl ?? "")}`.trim(),
      // The editor would match and rank by rules of its own. Every text begins as typed, so it keeps them all, in order.
      filterText: `"${typed} ${label}"`,
      sortText: String(index).padStart(6, "0"),
      isPartOfMore: true,
    });
    return declare?.(completion, id, node, id === written) ?? completion;
  });
}

/** Fits one of the schema's snippets to this sample. */
function snippetFor(text: string, snippet: Completion, hasGraph: boolean, sampleId: string): string {
  const { span, label } = snippet;
  const [, language = "", name = "", number = ""] = sampleId.split(":");
  const item = snippet.text
    .replace(/^\{[^]*\}/, (body) => (hasGraph && snippetsBesideGraph[label]) || body)
    .replace("${1:sym:java:", `\${1:sym:${/"sample:([a-z]+):/.exec(text)?.[1] ?? language}:`)
    .replace("${1:java}:${2:name}:001", `\${1:${language}}:\${2:${name}}:${number}`);
  const opensList = text[span.start - 1] === "[" && text[span.end] === "]";
  const lines = opensList ? `\n\t${item.replaceAll("\n", "\n\t")}$0\n` : item;
  // An editor turns tabs into the indentation that it guessed on opening, when the file may have been empty.
  return text.includes('"') ? lines.replaceAll("\t", layoutOf(text).indent) : lines;
}
