// What accepting a symbol writes beside it in a declaration: its names, and for a target, its verdict and path.

import type { Snapshot } from "../core/snapshot";
import { suggestedValues } from "../schema/complete-json";
import type { JsonCursor } from "../schema/json-cursor";
import type { Completion } from "../schema/offers";
import { editsFor, type Change } from "../syntax/change";
import { applyEdits, type TextEdit } from "../syntax/text";
import { valueAt, type Path } from "../syntax/tree";
import { changesOf, entryPointFields, fieldChanges, fillOf } from "./fill";
import { nameIn, nodeIn } from "./graph/graph";
import { Join } from "./join";
import { unknownVerdict } from "./likely-values";
import { readGroundTruth } from "./read";

/** `isWritten` says that the symbol stands there already, so only what is missing is added. */
type Declarer = (completion: Completion, id: string, node: number, isWritten: boolean) => Completion;

/** The edits are planned on the text with an empty id in place, because it may not parse before. */
export function declarer(snapshot: Snapshot, { sample, graph, reach }: Join, cursor: JsonCursor): Declarer {
  const [{ span, text, otherEdits }] = suggestedValues(cursor, [{ value: "", kind: "symbol" }]) as [Completion];
  const file = { ...sample.file, text: applyEdits(sample.document.text, [{ ...span, text }]) };
  const trial = new Join(readGroundTruth(file, snapshot), graph, reach);
  const valueEnd = span.start + '""'.length;
  const shifted = (at: number): number => (at > span.start ? at - text.length + span.end - span.start : at);
  return (completion, id, node, isWritten) => {
    const changes = changesFor(trial, cursor.path.slice(0, -1), id, node, isWritten);
    const edits = (otherEdits ? undefined : editsFor(trial.sample.document, changes)) ?? [];
    // A further edit must not touch the completion's own, so it becomes a part of that.
    const isWithin = (edit: TextEdit): boolean => edit.start === valueEnd && completion.span.end === span.end;
    const within = edits.filter(isWithin).map((edit) => edit.text.replace(/\r?\n\s*/g, " "));
    const outside = edits.filter((edit) => !isWithin(edit));
    return {
      ...completion,
      text: completion.text.replace(/,?$/, (comma) => within.join("") + comma),
      otherEdits:
        otherEdits ?? outside.map((edit) => ({ ...edit, start: shifted(edit.start), end: shifted(edit.end) })),
    };
  };
}

function changesFor(join: Join, at: Path, id: string, node: number, isWritten: boolean): Change[] {
  const { sample, graph } = join;
  const lacks = (key: string): boolean => valueAt(sample.value, [...at, key]) === undefined;
  const target = at[0] === "targets" && sample.targets[Number(at[1])];
  if (!target) return fieldChanges(sample, at, entryPointFields(join, node, lacks), isWritten);
  const known = nodeIn(graph, node);
  // A made id needs its display name, and one that is left over from another symbol must not stay.
  const display = id === known.id && lacks("display") ? known.display : nameIn(graph, node);
  const names = fieldChanges(sample, at, { display, purl: known.purl }, isWritten);
  const fill = isWritten && !lacks("expected") ? undefined : fillOf(join, { ...target, symbolId: id }, node);
  if (fill) return [...names, ...changesOf([fill])];
  const unknown = { kind: "set", path: [...at, "expected"], value: unknownVerdict, before: "reasoning" } as const;
  return lacks("expected") ? [...names, unknown] : names;
}
