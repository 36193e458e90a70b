// JSON as NeuroB writes and reads it: a tab in a string is not escaped.

import { parseJson, parseValidJson } from "../syntax/json";
import { measureValue, type Extent } from "../syntax/json-extent";
import type { Document } from "../syntax/tree";

export function parseRecord(text: string): Document {
  return parseValidRecord(text) ?? parseJson(text);
}

/** Undefined for text that NeuroB cannot read. */
export function parseValidRecord(text: string, extent?: Extent): Document | undefined {
  const strict = parseValidJson(text, extent);
  // With spaces for its tabs, the text has the same offsets and the same other faults.
  const spaced = strict || !text.includes("\t") ? undefined : parseValidJson(text.replaceAll("\t", " "), extent);
  if (!spaced) return strict;
  const { syntax, faults, mayRepeatKeys, root } = spaced;
  return { syntax, faults, mayRepeatKeys, root, text, value: JSON.parse(withTabsEscaped(text)) };
}

function withTabsEscaped(text: string): string {
  let [escaped, done] = ["", 0];
  for (let start; (start = text.indexOf('"', done)) >= 0;) {
    const { end } = measureValue(text, start);
    escaped += text.slice(done, start) + text.slice(start, end).replaceAll("\t", "\\t");
    done = end;
  }
  return escaped + text.slice(done);
}
