// What VS Code's JSON language service does for us, in offsets. It is loaded on first use, which commands never reach.
import type * as json from "vscode-json-languageservice";
import { remembered } from "../base/groups";
import type { Span, Text, TextEdit } from "../syntax/text";
import type { Excerpt } from "./excerpt";
import type { Completion } from "./offers";
import type { Schema } from "./schema";

type Library = typeof json;

const uri = "file:///document.json";
/** The service builds a whole tree, which takes too long for a keystroke beyond this. */
const longestParsed = 1 << 20;
const noSchema: Schema = {};
const services = new WeakMap<Schema, json.LanguageService>();
let loading: Promise<Library> | undefined;

export async function schemaCompletions(
  { text, shift }: Excerpt,
  offset: number,
  schema: Schema,
): Promise<Completion[]> {
  // The service would follow the document's own "$schema" instead of ours.
  const { library, service, document } = await opened(text.replaceAll('"$schema"', '"_schema"'), schema);
  const parsed = unlessTooDeep(() => service.parseJSONDocument(document));
  const list = parsed && (await service.doComplete(document, document.positionAt(offset - shift), parsed));
  return (list?.items ?? []).flatMap(({ label, kind, textEdit, filterText, documentation }): Completion[] => {
    if (!textEdit || !("range" in textEdit) || label === "$schema") return [];
    const isKey = kind === library.CompletionItemKind.Property;
    return [
      {
        label,
        kind: isKey ? "key" : /^[[{]/.test(textEdit.newText) ? "snippet" : "value",
        span: spanOf(document, textEdit.range, shift),
        text: textEdit.newText,
        isSnippet: true,
        filterText,
        documentation: (typeof documentation === "object" ? documentation.value : documentation) || undefined,
      },
    ];
  });
}

/** What Expand Selection goes through, the innermost first. In a long text it stays within the `record` at the offset. */
export async function selectionSpans(text: Text, offset: number, record: () => Span | undefined): Promise<Span[]> {
  const { start: shift = 0, end = 0 } = text.length > longestParsed ? (record() ?? {}) : { end: text.length };
  if (end - shift > longestParsed || offset > end) return [];
  const { service, document } = await opened(text.slice(shift, end));
  const parsed = unlessTooDeep(() => service.parseJSONDocument(document));
  const spans: Span[] = [];
  let selection = parsed && service.getSelectionRanges(document, [document.positionAt(offset - shift)], parsed)[0];
  for (; selection; selection = selection.parent) spans.push(spanOf(document, selection.range, shift));
  return spans;
}

/** As VS Code's Sort Document does it. The text must parse. */
export async function sortedKeys(
  text: string,
  options: { tabSize: number; insertSpaces: boolean },
): Promise<TextEdit[]> {
  const { service, document } = await opened(text);
  return service
    .sort(document, { ...options })
    .map(({ range, newText }) => ({ ...spanOf(document, range, 0), text: newText }));
}

async function opened(
  text: string,
  schema = noSchema,
): Promise<{ library: Library; service: json.LanguageService; document: json.TextDocument }> {
  const library = await (loading ??= import("vscode-json-languageservice"));
  const service = remembered(services, schema, () => {
    // Without a way to request schemas, it can open no connection.
    const made = library.getLanguageService({});
    const own = structuredClone(schema) as json.JSONSchema;
    made.configure({ schemas: [{ uri: "plumbline://schema", fileMatch: ["*"], schema: own }] });
    return made;
  });
  return { library, service, document: library.TextDocument.create(uri, "json", 0, text) };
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

function spanOf(document: json.TextDocument, { start, end }: json.Range, shift: number): Span {
  return { start: document.offsetAt(start) + shift, end: document.offsetAt(end) + shift };
}
