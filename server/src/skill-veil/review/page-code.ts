// Which files are pages, and which parts of a page are code. Every other file is code throughout.

import MarkdownIt from "markdown-it";
import { oncePer } from "../../base/groups";
import { nameOf } from "../../core/paths";
import type { SourceFile } from "../../syntax/source";
import type { Span } from "../../syntax/text";

export interface Code extends Span {
  /** The same wherever in the page it stands, and however the paragraph around it is wrapped. */
  readonly content: string;
  /** False for code within a sentence. */
  readonly isBlock: boolean;
}

const pageName = /\.(md|mdc|mdx|markdown|txt)$|^\.\w*(rules|hints)$/i;
const packageList = /(requirements|constraints).*\.txt$/i;
const codeSpan = /(?<!`)(`+)(?!`)([^]{1,2000}?)(?<!`)\1(?!`)/g;
let parser: MarkdownIt | undefined;

export function isPage(path: string): boolean {
  return pageName.test(nameOf(path)) && !packageList.test(nameOf(path));
}

export const codeIn = oncePer(({ text }: SourceFile) => [hooksIn, parse].flatMap((find) => find(text.slice(0))));

/** An agent runs the hooks in a page's frontmatter. */
function hooksIn(text: string): Code[] {
  const frontmatter = /^---\r?\n[^]*?\n---/.exec(text)?.[0] ?? "";
  const start = frontmatter.search(/^["']?hooks["']? *:/m);
  const content = frontmatter.slice(start).replaceAll("\r", "");
  return start < 0 ? [] : [{ start, end: frontmatter.length, content, isBlock: true }];
}

function parse(text: string): Code[] {
  // Without HTML, a fence also counts right below a tag such as <details>.
  parser ??= new MarkdownIt("commonmark", { html: false }).disable(["inline", "reference"]);
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), ({ index, 0: end }) => index + end.length)];
  return parser.parse(text, {}).flatMap(({ type, map, content }): Code[] => {
    if (!map) return [];
    const start = lineStarts[map[0]] ?? text.length;
    const end = lineStarts[map[1]] ?? text.length;
    if (type === "fence" || type === "code_block") return [{ start, end, content, isBlock: true }];
    if (type !== "inline") return [];
    return Array.from(text.slice(start, end).matchAll(codeSpan), ({ index, 0: whole, 2: code = "" }) => ({
      start: start + index,
      end: start + index + whole.length,
      content: code.replace(/[ \t]*[\r\n][\s>]*/g, " "),
      isBlock: false,
    }));
  });
}
