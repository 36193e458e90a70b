// Reads a text as the scanner does: as JSON, and failing that as YAML.
// The work is done in steps, and only for the list items that differ from the previous text.

import { atOnce, type Steps } from "../base/steps";
import { parseValidJson } from "./json";
import { recoverJson } from "./json-recovery";
import { surrogateEscapeIn } from "./libyaml";
import { assemble, cutsIn, itemize, type Cut, type ItemizedText } from "./list-items";
import { limits } from "./source";
import { parses, unreadDocument, withFault, type Document } from "./tree";
import { parseYaml, readYaml } from "./yaml";

const itemsOfDocuments = new WeakMap<Document, ItemizedText>();

export function* readJsonOrYaml(text: string, previous?: Document): Steps<Document> {
  if (/^\s*\/[/*]/.test(text)) return recoverJson(text);
  const bracketed = /^\s*[{[]/.test(text);
  if (!bracketed && text.length > limits.yamlSize) return parseYaml(text);
  const itemized = yield* itemize(text, previous && itemsOfDocuments.get(previous));
  const cuts = cutsIn(itemized);
  const json = bracketed ? parseWithCuts(itemized, cuts, strictJson) : undefined;
  let document = json?.root || json?.refusal ? json : parseWithCuts(itemized, cuts, readYaml);
  // The text is broken. The lenient readers give better messages, and lose only the entry that holds the fault.
  if (!parses(document) && document !== json) {
    const recovered = assemble(itemized, cuts, bracketed ? recoverJson : parseYaml).document;
    if (!parses(recovered)) document = recovered;
  }
  itemsOfDocuments.set(document, itemized);
  return document;
}

export function parseJsonOrYaml(text: string, previous?: Document): Document {
  return atOnce(readJsonOrYaml(text, previous));
}

/**
 * Gives the same verdict and value as `parse` on the whole text. Where a cut turns out not to be a run of list items,
 * it is tried again without that cut and those after it.
 */
function parseWithCuts(itemized: ItemizedText, cuts: readonly Cut[], parse: (text: string) => Document): Document {
  const { document, lost } = assemble(itemized, cuts, parse);
  if (!lost || document.faults.some(({ end }) => end < lost.start)) return document;
  // If no closing quote follows anywhere, the text that was cut out cannot mend an open one, so a retry is needless.
  const open = document.faults.map(({ message }) => /^Missing closing (["'])/.exec(message)?.[1]).find(Boolean);
  if (open && !itemized.text.includes(open, lost.start)) return document;
  return parseWithCuts(itemized, cuts.slice(0, cuts.indexOf(lost)), parse);
}

function strictJson(text: string): Document {
  const document = parseValidJson(text);
  if (!document) return unreadDocument("json", text, { start: 0, end: 0, message: "This is not JSON." });
  const fault = surrogateEscapeIn(text, true);
  return fault ? withFault(document, fault) : document;
}
