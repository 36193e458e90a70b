// What VS Code's JSON language service does for us, in offsets. It is loaded on first use, which commands never reach.
import type * as json from "vscode-json-languageservice";
import { remembered } from "../base/groups";
import type { Excerpt } from "./excerpt";
import type { Completion } from "./offers";
import type { Schema } from "./schema";

const services = new WeakMap<Schema, json.LanguageService>();
let loading: Promise<typeof json> | undefined;

export async function schemaCompletions(
  { text, shift }: Excerpt,
  offset: number,
  schema: Schema,
): Promise<Completion[]> {
  const library = await (loading ??= import("vscode-json-languageservice"));
  const service = remembered(services, schema, () => {
    // Without a way to request schemas, it can open no connection.
    const made = library.getLanguageService({});
    const own = structuredClone(schema) as json.JSONSchema;
    made.configure({ schemas: [{ uri: "plumbline://schema", fileMatch: ["*"], schema: own }] });
    return made;
  });
  // The service would follow the document's own "$schema" instead of ours.
  const document = library.TextDocument.create(
    "file:///document.json",
    "json",
    0,
    text.replaceAll('"$schema"', '"_schema"'),
  );
  const parsed = unlessTooDeep(() => service.parseJSONDocument(document));
  const list = parsed && (await service.doComplete(document, document.positionAt(offset - shift), parsed));
  const offsetOf = (position: json.Position): number => document.offsetAt(position) + shift;
  return (list?.items ?? []).flatMap(({ label, kind, textEdit, filterText, documentation }): Completion[] => {
    if (!textEdit || !("range" in textEdit) || label === "$schema") return [];
    const isKey = kind === library.CompletionItemKind.Property;
    return [
      {
        label,
        kind: isKey ? "key" : /^[[{]/.test(textEdit.newText) ? "snippet" : "value",
        span: { start: offsetOf(textEdit.range.start), end: offsetOf(textEdit.range.end) },
        text: textEdit.newText,
        isSnippet: true,
        filterText,
        documentation: (typeof documentation === "object" ? documentation.value : documentation) || undefined,
      },
    ];
  });
}

/** The service and its parser recurse, and overflow the stack on text that nests thousands of levels deep. */
export function unlessTooDeep<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
