// Hover on a key or value: the schema's description, and what a format adds.

import { inert } from "../syntax/markdown";
import { spanInFile, type Region } from "../syntax/region";
import { cursorAt, valueAt, type Path } from "../syntax/tree";
import type { Hover } from "./offers";
import { meaningOf, schemaAt, type Schema } from "./schema";

/** The offset counts within the region's document. `more` gives paragraphs of Markdown. */
export function fieldHover(
  region: Region,
  rootSchema: Schema,
  offset: number,
  more?: (path: Path) => string[],
): Hover | undefined {
  const { root, value } = region.document;
  const cursor = cursorAt(root, offset);
  const held = cursor && valueAt(value, cursor.path);
  // White space and brackets belong to an object, but hovering them asks nothing.
  if (!cursor || (!cursor.onKey && typeof held === "object" && held !== null)) return undefined;
  const schema = schemaAt(rootSchema, cursor.path);
  const meaning = meaningOf(schema, held);
  const description = schema?.description ?? schemaAt(rootSchema, cursor.path.slice(0, -1))?.description;
  const parts = [
    ...(meaning ? [`**${inert(String(held))}**: ${prose(meaning)}`] : []),
    ...(schema && description ? [prose(description)] : []),
    ...(more?.(cursor.path) ?? []),
  ];
  return parts.length > 0 ? { span: spanInFile(region, cursor.span), markdown: parts.join("\n\n") } : undefined;
}

/** Our descriptions are plain text, with placeholders such as <name>. */
function prose(text: string): string {
  return text.replace(/[<>*\\]/g, "\\$&");
}
