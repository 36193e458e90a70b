// NeuroB's JSON databases, and its older .pdump files, as formats.

import type { Format } from "../core/format";
import { completeJson } from "../schema/complete-json";
import { limits, megabyte } from "../syntax/source";
import { completeBackend } from "./backend-names";
import { byCause } from "./causes";
import { checkDatabase, recordsWithProblems, type CheckedDatabase } from "./check";
import { excerptAt } from "./cursor";
import { databaseSchema, listKey } from "./database";
import { databaseHover, databaseOutline, dumpHover, machineLinks, timeHints } from "./features";
import { formatDatabase, sortDatabase } from "./layout";
import type { LineWithNulls } from "./dump/line";
import type { EntryRecord, HeaderRecord, UnusualEntry } from "./records";

declare module "../core/format" {
  interface Subjects {
    predicates: CheckedDatabase<"predicates">;
    pdump: CheckedDatabase<"pdump">;
  }
}

declare module "../core/rule" {
  interface RecordSubjects {
    "predicate-entry": EntryRecord;
    "predicate-machine": HeaderRecord;
    "unusual-entry": UnusualEntry;
    "line-with-nulls": LineWithNulls;
  }
}

const common = {
  sizeLimit: limits.databaseSize,
  utf8OnlyFor: "NeuroB",
  standsAlone: true,
  pagedAbove: 64 * megabyte,
  checkedParts: (database: CheckedDatabase) => byCause(recordsWithProblems(database)),
  outline: databaseOutline,
  links: machineLinks,
  hints: timeHints,
};

export const dumpFormat: Format<CheckedDatabase<"pdump">> = {
  ...common,
  name: "pdump",
  recognition: { name: /\.pdump$/i },
  language: "neurob-pdump",
  read: (...reading) => checkDatabase("pdump", ...reading),
  hover: dumpHover,
};

export const databaseFormat: Format<CheckedDatabase<"predicates">> = {
  ...common,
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
  language: "neurob-predicates",
  read: (...reading) => checkDatabase("predicates", ...reading),
  complete(database, _, offset) {
    const excerpt = excerptAt(database, offset);
    if (!excerpt) return [];
    return (
      completeBackend(database.file.text, excerpt, offset) ?? completeJson(excerpt, offset, databaseSchema, () => [])
    );
  },
  hover: databaseHover,
  format: formatDatabase,
  sort: sortDatabase,
};
