// The two cures for text that silences every rule: name the rules, or word it so that it is no directive.

import { count } from "../../base/quote";
import type { Rewrite } from "../../core/rule";
import type { SourceFile } from "../../syntax/source";
import type { Directive } from "../files/directives";

/**
 * The fix that lists the rules after the keyword. There is none for a flag such as --ignore-scripts or a JSON key,
 * which have no room for a list.
 */
export function naming(file: SourceFile, directive: Directive, rules: readonly string[]): Rewrite[] {
  const { keyword, span } = directive;
  if (
    rules.length === 0 ||
    isFlag(file, directive) ||
    isJsonKey(file, directive) ||
    rules.some((rule) => /[^\w.-]/.test(rule))
  )
    return [];
  const [list = ""] = /^[:\s]+[\w*,.-]+/.exec(file.text.slice(keyword.end, span.end)) ?? [];
  // The scanner would read "*/" or "-->" as a part of the list.
  const end =
    keyword.end +
    (file.text.slice(keyword.end + list.length - 1, keyword.end + list.length + 1) === "*/" ? 0 : list.length);
  const gap = /^[\w*,.-]/.test(file.text.slice(end, end + 1)) ? " " : "";
  return [
    {
      title: `Name the ${count(rules.length, "rule")} that it hides`,
      edits: () => [{ start: keyword.end, end, text: ` ${rules.join(",")}${gap}` }],
    },
  ];
}

export function rewording(file: SourceFile, directive: Directive): Rewrite[] {
  const { keyword } = directive;
  const word = file.text.slice(keyword.start, keyword.end);
  const respell = (title: string, text: string): Rewrite[] => [{ title, edits: () => [{ ...keyword, text }] }];
  if (!isFlag(file, directive))
    return respell(
      "Reword it, so that it silences nothing",
      word.replace(/^ignore/i, "$&d").replace(/^nosem/i, "not $&"),
    );
  // Escape the keyword's first letter, or quote the keyword for a shell. The program gets the same flag, and the
  // scanner no longer sees a directive.
  const escaped = `\\u00${word.charCodeAt(0).toString(16)}${word.slice(1)}`;
  return respell(
    "Spell the flag so that it silences nothing",
    /\.([cm]?js|ts|py|go|json|toml)$/i.test(file.path) ? escaped : `"${word}"`,
  );
}

function isFlag({ text }: SourceFile, { span, keyword }: Directive): boolean {
  return text.slice(span.start, keyword.start) === "--";
}

function isJsonKey({ text }: SourceFile, { span }: Directive): boolean {
  return text.slice(span.start, span.start + 1) === '"';
}
