// The scanner's files as formats.

import type { Format } from "../core/format";
import type { Clues } from "../core/recognize";
import { completeDocument } from "../schema/complete";
import { fieldHover } from "../schema/hover";
import { likelyMeant } from "../schema/schema";
import { limits, megabyte } from "../syntax/source";
import type { SuppressionFile } from "./files/entries";
import { entryLinks, entryValues, findingsHiddenAt, lensesOf } from "./editor/entry-features";
import { resolutionOf } from "./edits/conflicts";
import { readBaseline, type Baseline } from "./files/baseline";
import { readDispositions, type Dispositions } from "./files/dispositions";
import { readReport, reportOpening, type ReportFile } from "./files/report";
import { readSelectorFile, type SelectorFile } from "./files/selector-file";
import { suppressionFormats, type SuppressionFormat } from "./project/project-files";

declare module "../core/format" {
  interface Subjects {
    waivers: SelectorFile;
    policy: SelectorFile;
    baseline: Baseline;
    report: ReportFile;
    dispositions: Dispositions;
  }
}

const listKeys = { waivers: ["waivers"], baseline: ["entries"], policy: ["overrides", "profiles"] };
const markers = {
  waivers: /skill-veil\.dev\/|waivers/,
  baseline: /skill-veil\.dev\/|fingerprint/,
  policy: /skill-veil\.dev\//,
};
const baselineKeys = ["fingerprint", "rule_id", "artifact_path", "reason"];
const selectorKeys = ["rule_id", "artifact_path", "context"];
const waiverKeys = [...selectorKeys, "reason", "expires_at"];

const reportFormat: Format<ReportFile> = {
  name: "report",
  recognition: {
    // A failed scan can leave an empty or cut-off file under these names. It must count as a broken report, or an older
    // one would be used unnoticed.
    usualName: /\/(artifacts\/current|\.skill-veil\/(scan\/)?(report|current))\.json$/,
    marker: /"skill_(path|name)"|"matched_on"/,
    fits: ({ isFlow, keys }) =>
      isFlow &&
      ["[]", "reports/[]/report"].some(
        (at) => keys.has(`${at}/findings`) && (keys.has(`${at}/skill_name`) || keys.has(`${at}/skill_path`)),
      ),
    // Log lines may come first, or the beginning may be lost.
    whenBroken: new RegExp(`${reportOpening.source}|"matched_on"\\s*:[^]*"match_value"\\s*:`, "m"),
  },
  sizeLimit: limits.reportSize,
  pagedAbove: 16 * megabyte,
  read: readReport,
  hover: (report, _, offset) => fieldHover(report, report.schema, offset),
};

/** Only plumbline.json makes a file an overlay. */
const dispositionsFormat: Format<Dispositions> = {
  name: "dispositions",
  recognition: {},
  sizeLimit: limits.jsonSize,
  utf8OnlyFor: "The scanner",
  read: readDispositions,
  complete: (overlay, _, offset) => completeDocument(overlay, offset),
  hover: (overlay, _, offset) => fieldHover(overlay, overlay.schema, offset),
};

export const scannerFormats: readonly Format[] = [
  ...suppressionFormats.map(suppressionFormat),
  reportFormat,
  dispositionsFormat,
];

function suppressionFormat(name: SuppressionFormat): Format<SuppressionFile> {
  return {
    name,
    recognition: {
      name: new RegExp(String.raw`/\.skill-veil/${name}\.(ya?ml|json)$`),
      marker: markers[name],
      fits: (clues) =>
        hasVersionAndList(clues, listKeys[name]) ||
        (name === "waivers" && hasWaiverKeys(clues)) ||
        (name === "baseline" && hasBaselineKeys(clues)),
    },
    sizeLimit: limits.jsonSize,
    utf8OnlyFor: "The scanner",
    read: (file, previous) =>
      name === "baseline" ? readBaseline(file, previous?.document) : readSelectorFile(file, name, previous?.document),
    complete: (owner, snapshot, offset) =>
      completeDocument(owner, offset, (path, typed) =>
        path[0] === owner.listKey ? entryValues(snapshot, owner, path, typed) : [],
      ),
    hover: (owner, _, offset) => fieldHover(owner, owner.schema, offset),
    links: entryLinks,
    lenses: lensesOf,
    references: findingsHiddenAt,
    actions(owner, snapshot) {
      const found = resolutionOf(snapshot, owner);
      return found ? [{ title: found.title, edit: () => found.edit }] : [];
    },
  };
}

function hasVersionAndList({ top, end }: Clues, lists: readonly string[]): boolean {
  // Rule packs have a version too, with one more slash.
  if (!/^skill-veil\.dev\/[^/]*$/.test(top.get("schema_version") ?? "")) return false;
  if (!end) return lists.some((key) => top.has(key));
  // The version alone is a file without entries, of whichever kind.
  return top.size === 1 || [...top.keys()].some((key) => likelyMeant(key, lists));
}

function hasWaiverKeys({ keys, top, end }: Clues): boolean {
  const inner =
    end && top.has("waivers") ? [...keys].flatMap((key) => /^waivers\/\[\]\/([^/]*)$/.exec(key)?.[1] ?? []) : [];
  const foreign = inner.filter((key) => !waiverKeys.includes(key)).length;
  return inner.length > 2 * foreign && (foreign === 0 || selectorKeys.some((key) => inner.includes(key)));
}

/**
 * Recognises a baseline by its entries' keys. Its schema_version is optional, and in a large file with sorted keys it
 * lies beyond the part that recognition reads.
 */
function hasBaselineKeys({ top, keys, end }: Clues): boolean {
  return end !== undefined && !top.has("schema_version") && baselineKeys.every((key) => keys.has(`entries/[]/${key}`));
}
