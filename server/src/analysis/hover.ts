// Hover in our own files: the schema's description, and what each format adds.
import { meaningOf, schemaAt } from "../formats/schema/schema";
import { spanInFile } from "../syntax/region";
import { cursorAt, valueAt } from "../syntax/tree";
import { sampleNotes } from "./ground-truth/hover";
import { inert } from "./markdown";
import { focusAt } from "./predicates/cursor";
import { entryNotes } from "./predicates/features";
import type { Hover } from "./results";
import type { Subject } from "./subject";

export function fieldHover(subject: Subject, offset: number): Hover | undefined {
  if (subject.format === "unreadable") return undefined;
  const focus =
    subject.format === "predicates" ? focusAt(subject, offset) : { region: subject, schema: subject.schema, offset };
  if (!focus) return undefined;
  const { root, value } = focus.region.document;
  const cursor = cursorAt(root, focus.offset);
  const held = cursor && valueAt(value, cursor.path);
  // White space and brackets belong to an object, but hovering them asks nothing.
  if (!cursor || (!cursor.onKey && typeof held === "object" && held !== null)) return undefined;

  const schema = schemaAt(focus.schema, cursor.path);
  const meaning = meaningOf(schema, held);
  const description = schema?.description ?? schemaAt(focus.schema, cursor.path.slice(0, -1))?.description;
  const parts = [
    ...(meaning ? [`**${inert(String(held))}**: ${prose(meaning)}`] : []),
    ...(schema && description ? [prose(description)] : []),
    ...(subject.format === "ground-truth" ? sampleNotes(subject, cursor.path, offset) : []),
    ...(subject.format === "predicates" ? entryNotes(value, cursor.path) : []),
  ];
  return parts.length > 0 ? { span: spanInFile(focus.region, cursor.span), markdown: parts.join("\n\n") } : undefined;
}

/** Our descriptions are plain text, with placeholders such as <name>. */
function prose(text: string): string {
  return text.replace(/[<>*\\]/g, "\\$&");
}
