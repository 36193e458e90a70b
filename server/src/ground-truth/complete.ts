// Completion in a sample. Symbols are found by their names, and written as their ids.

import type { Snapshot } from "../core/snapshot";
import { completeDocument } from "../schema/complete";
import { valueAtCursor } from "../schema/complete-json";
import type { Completion } from "../schema/offers";
import { editsFor, type Change } from "../syntax/change";
import { parseJson } from "../syntax/json";
import { oneLine } from "../syntax/quote";
import { layoutOf } from "../syntax/spelling";
import { applyEdits, type TextEdit } from "../syntax/text";
import { valueAt, type Path } from "../syntax/tree";
import { isHashed, searchText } from "./graph/names";
import { ownGraphPath, ownJoin } from "./join";
import { placeOf, symbolOffers, type SymbolOffer } from "./offers";
import type { GroundTruth } from "./sample";

export function completeSample(sample: GroundTruth, snapshot: Snapshot, offset: number): Completion[] {
  const cursor = sample.document.refusal ? undefined : valueAtCursor(sample.document, offset);
  if (!cursor || !placeOf(cursor.path)) return completeDocument(sample, offset).map((each) => indented(each, sample));
  const { path, span, typed } = cursor;
  const written = sample.document.text.slice(span.start, span.end);
  const word = isHashed(written.slice(1, -1)) ? "" : typed.replace(/^sym(:[a-z]*:?)?$|^sym:[a-z]+:/, "").toLowerCase();
  const ready = snapshot.ifReady(() => ({ join: ownJoin(snapshot, sample) }));
  const join = ready?.join;
  const offers = symbolOffers(sample, join, path, word);
  // An empty list would close, and the editor would not ask again.
  if (!ready && offers.length === 0)
    offers.push({ id: typed, display: undefined, detail: "the call graph is being read" });
  const plain = completeDocument(sample, offset, () => offers.map(({ id }) => ({ value: id, kind: "symbol" })));
  if (!plain[0] || offers.length === 0) return plain;
  const withFields = offers.some(({ fields }) => fields) ? fieldWriter(sample, path, plain[0]) : undefined;
  // The list depends on what is typed, or will once the graph is read.
  const isPartOfMore = ownGraphPath(snapshot, sample) !== undefined;
  return offers.map(({ id, display, detail, fields }, index) => {
    const label = oneLine(join || isHashed(id) ? (display ?? id) : id) || "…";
    // An editor matches only the first 128 characters, so what matched here must come early.
    const isMatch = isPartOfMore && searchText({ id, display }).includes(word);
    const completion = {
      ...(plain[index] as Completion),
      label,
      detail: detail && oneLine(detail),
      filterText: `"${isMatch ? `${typed} ` : ""}${id === label ? id : `${label} ${id}`}"`,
      sortText: String(index).padStart(6, "0"),
      isPartOfMore,
    };
    const inside = insideQuotes(completion, written, offset);
    return fields && withFields ? withFields(inside, fields) : inside;
  });
}

/** An editor turns a snippet's tabs into the indentation that it guessed on opening, when the file may have been empty. */
function indented(completion: Completion, { document, isBlank }: GroundTruth): Completion {
  if (isBlank || !completion.isSnippet) return completion;
  return { ...completion, text: completion.text.replaceAll("\t", layoutOf(document.text).indent) };
}

/** An edit that leaves a snippet's placeholder would end the snippet. */
function insideQuotes(completion: Completion, written: string, offset: number): Completion {
  const { span, text, filterText } = completion;
  if (!/^".*"$/.test(written) || !text.endsWith('"') || offset <= span.start || offset >= span.end) return completion;
  const inner = { start: span.start + 1, end: span.end - 1 };
  return { ...completion, span: inner, text: text.slice(1, -1), filterText: filterText?.slice(1, -1) };
}

type FieldWriter = (completion: Completion, fields: NonNullable<SymbolOffer["fields"]>) => Completion;

/** Fields are planned on the text as any one of the completions leaves it, because it may not parse before. */
function fieldWriter({ document }: GroundTruth, path: Path, { span, text, otherEdits }: Completion): FieldWriter {
  const trial = parseJson(applyEdits(document.text, [{ ...span, text }]));
  const holder = path.slice(0, -1);
  const [valueEnd, growth] = [span.start + text.replace(/,$/, "").length, text.length - (span.end - span.start)];
  const held = (key: string): unknown => valueAt(trial.value, [...holder, key]);
  return (completion, fields) => {
    let after = "symbolId";
    const changes = Object.entries(fields).flatMap(([key, value]): Change[] => {
      const change = { kind: "set", path: [...holder, key], value: value ?? "", after } as const;
      if (held(key) !== undefined) after = key;
      return value === undefined || value === held(key) ? [] : [change];
    });
    const edits = (otherEdits ? undefined : editsFor(trial, changes)) ?? [];
    const isWithin = (edit: TextEdit): boolean => edit.start === valueEnd && completion.span.end === span.end;
    const within = edits.filter(isWithin).map((edit) => edit.text.replace(/\r?\n\s*/g, " "));
    const shifted = (at: number): number => (at > span.start ? at - growth : at);
    const outside = edits
      .filter((edit) => !isWithin(edit))
      .map(({ start, end, text }) => ({ start: shifted(start), end: shifted(end), text }));
    return {
      ...completion,
      text: completion.text.replace(/,?$/, (comma) => within.join("") + comma),
      otherEdits: otherEdits ?? outside,
    };
  };
}
