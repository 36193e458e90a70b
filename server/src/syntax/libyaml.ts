// Where the scanner's parser, libyaml, and the YAML library differ. Every rewrite here keeps all offsets.
import type { YAMLError } from "yaml";
import type { SyntaxFault } from "./tree";

/** libyaml ends a line there. */
export const loneReturn = /\r(?!\n)/g;

/** libyaml takes a comment directly after a quote or bracket. */
export function scannerRejects(error: YAMLError): boolean {
  return !error.message.startsWith("Comments must be separated");
}

export function forbiddenCharacterIn(text: string): SyntaxFault[] {
  const start = text.search(/[^\t\n\r -~\x85\xa0-\ufffd]/);
  if (start < 0) return [];
  const code = text.charCodeAt(start).toString(16).toUpperCase().padStart(4, "0");
  return [
    { start, end: start + 1, message: `The scanner rejects the control character U+${code} in YAML. Remove it.` },
  ];
}

/** libyaml asks for no indentation within quotes or brackets, so such values are put on one line. */
export function withValuesJoined(text: string): string {
  const valueStart = /^[ -]*\w+: +(?=["'[{])/gm;
  const token = /"(?:[^"\\]|\\[^])*"|'[^']*'|(?<=\s)#.*|[^\s"'[\]{},][^\s[\]{},:]*|\s+|[^]/y;
  const pieces: string[] = [];
  let done = 0;
  while (valueStart.test(text)) {
    pieces.push(text.slice(done, (token.lastIndex = done = valueStart.lastIndex)));
    for (let depth = 0, piece; (piece = token.exec(text)?.[0]);) {
      depth += Number(piece === "[" || piece === "{") - Number(piece === "]" || piece === "}");
      pieces.push(piece.replace(piece.startsWith("#") ? /./g : /[\r\n]/g, " "));
      done += piece.length;
      // Two single quotes stand for one.
      if (depth <= 0 && text[done] !== "'") break;
    }
    valueStart.lastIndex = done;
  }
  return pieces.join("") + text.slice(done);
}
