// What VS Code's JSON language service does for us: schema completion, folding and formatting.
import {
  getLanguageService,
  TextDocument,
  CompletionItemKind,
  type JSONSchema,
  type LanguageService,
} from "vscode-json-languageservice";
import { remembered } from "../syntax/groups";
import { applyEdits, type TextEdit } from "../syntax/text";
import type { Completion } from "./offers";
import type { Schema } from "./schema";

const services = new WeakMap<Schema, LanguageService>();
const uri = "file:///document.json";
const mostEdits = 10_000;

export async function schemaCompletions(text: string, offset: number, schema: Schema): Promise<Completion[]> {
  const service = remembered(services, schema, () => {
    // It is given no way to load a schema, and so none to reach the network.
    const made = getLanguageService({});
    made.configure({
      schemas: [{ uri: "plumbline:schema", fileMatch: ["*"], schema: structuredClone(schema) as JSONSchema }],
    });
    return made;
  });
  // The service would follow a "$schema" key instead of our schema.
  const document = documentOf(text.replaceAll('"$schema"', '"_schema"'));
  const list = await service.doComplete(document, document.positionAt(offset), service.parseJSONDocument(document));
  return (list?.items ?? []).flatMap(({ label, kind, textEdit, documentation, filterText }): Completion[] => {
    if (!textEdit || !("range" in textEdit) || label === "$schema") return [];
    const { range, newText } = textEdit;
    const isSnippet = /^[[{]/.test(newText) && !/^[[{]/.test(label);
    return [
      {
        label,
        kind: kind === CompletionItemKind.Property ? "key" : isSnippet ? "snippet" : "value",
        span: { start: document.offsetAt(range.start), end: document.offsetAt(range.end) },
        text: newText,
        isSnippet: true,
        filterText: isSnippet ? undefined : filterText,
        documentation: typeof documentation === "object" ? documentation.value : documentation,
      },
    ];
  });
}

export function foldedLines(text: string): { startLine: number; endLine: number }[] {
  return getLanguageService({}).getFoldingRanges(documentOf(text), { rangeLimit: 5000 });
}

/** Changes white space only, so repeated keys and long numbers survive. */
export function formatJson(text: string, options: { tabSize: number; insertSpaces: boolean }): TextEdit[] {
  const document = documentOf(text);
  const edits = getLanguageService({})
    .format(document, undefined, { ...options, insertFinalNewline: text.endsWith("\n") })
    .map(({ range, newText }) => ({
      start: document.offsetAt(range.start),
      end: document.offsetAt(range.end),
      text: newText,
    }));
  return edits.length > mostEdits ? [{ start: 0, end: text.length, text: applyEdits(text, edits) }] : edits;
}

function documentOf(text: string): TextDocument {
  return TextDocument.create(uri, "json", 0, text);
}
