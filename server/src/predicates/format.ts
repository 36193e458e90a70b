// NeuroB's JSON databases as a format.

import type { Format } from "../core/format";
import { completeJson } from "../schema/complete-json";
import { fieldHover } from "../schema/hover";
import { formatJson } from "../schema/json-service";
import { limits } from "../syntax/source";
import { checkDatabase, checkedRecords, type CheckedDatabase } from "./check";
import { excerptAt, focusAt } from "./cursor";
import { databaseSchema, listKey } from "./database";
import { databaseFolds, databaseOutline, entryNotes, machineLinks, timeHints } from "./features";
import type { EntryRecord, HeaderRecord } from "./records";

declare module "../core/format" {
  interface Subjects {
    predicates: CheckedDatabase;
  }
}

declare module "../core/rule" {
  interface RecordSubjects {
    "predicate-entry": EntryRecord;
    "predicate-machine": HeaderRecord;
  }
}

export const databaseFormat: Format<CheckedDatabase> = {
  name: "predicates",
  recognition: {
    marker: /gathered-predicates|"formalism"|\.(mch|bcm|bum)"/,
    // A JSON Schema for databases has the key too.
    fits: ({ isFlow, latest }) =>
      isFlow &&
      latest?.depth === 2 &&
      latest.name === listKey &&
      !/^(\[\]|properties|\$defs|definitions)\//.test(latest.path),
    whenBroken:
      /"gathered-predicates"\s*:\s*\[|"formalism"\s*:\s*"(CLASSICALB|EVENTB)"|\.(mch|bcm|bum)"\s*:\s*\{\s*"sha512"/,
  },
  sizeLimit: limits.databaseSize,
  utf8OnlyFor: "NeuroB",
  standsAlone: true,
  language: "neurob-predicates",
  read: checkDatabase,
  checkedParts: checkedRecords,
  complete(database, _, offset) {
    const excerpt = excerptAt(database, offset);
    return excerpt ? completeJson(excerpt, offset, databaseSchema, () => []) : [];
  },
  hover(database, _, offset) {
    const focus = focusAt(database, offset);
    return (
      focus &&
      fieldHover(focus.region, focus.schema, focus.offset, (path) => entryNotes(focus.region.document.value, path))
    );
  },
  outline: databaseOutline,
  links: machineLinks,
  hints: timeHints,
  folds: databaseFolds,
  // A file that does not parse is never rewritten.
  format: ({ fault, file }, options) => (fault ? [] : formatJson(file.text.slice(0), options)),
};
