// Reads YAML into the shared tree, within the limits on size, nesting and aliases.
import { Composer, isAlias, isMap, isSeq, Lexer, Parser, CST, type ParsedNode, type YAMLError } from "yaml";
import { intrudersInYaml } from "./intruders";
import { forbiddenCharacterIn, LibyamlLexer, scannerRejects, Strictness, withPlainBreaks } from "./libyaml";
import { oneLine } from "../base/quote";
import { limits, pastNestingLimit, pastSizeLimit } from "./source";
import { matchAt } from "./text";
import { missingValue, unreadDocument, valueOf, type Document, type Member, type Node, type SyntaxFault } from "./tree";

export interface YamlDocument extends Document {
  readonly hasAnchors?: boolean;
}

class PastLimit extends Error {}

/**
 * The library ends an open quote at a dedent only if another quote follows somewhere. The added comment supplies one.
 */
const standardLexer = { lex: (text: string) => new Lexer().lex(`${text}\n#"'`) };

export function parseYaml(text: string): Document {
  const exact = readYaml(text);
  // An open quote or bracket swallows the rest of the file, unless indentation may end it, as in standard YAML.
  const recovered = exact.faults.length > 0 ? readYaml(text, standardLexer) : exact;
  return recovered.faults.length > 0 ? recovered : exact;
}

export function readYaml(text: string, lexer: Pick<Lexer, "lex"> = new LibyamlLexer()): YamlDocument {
  if (text.length > limits.yamlSize) return unreadDocument("yaml", text, pastSizeLimit("This YAML", limits.yamlSize));
  const lines = withPlainBreaks(text);
  const parser = new Parser();
  const strictness = new Strictness(lines, parser);
  try {
    // Repeated keys are found on the tree: the library's own check is quadratic.
    const composer = new Composer({ uniqueKeys: false, keepSourceTokens: true, resolveKnownTags: false });
    const [first, second] = composer.compose(tokens(lexer.lex(lines), parser, strictness), true, text.length);
    const faults = (first?.errors ?? []).filter(scannerRejects).map((error) => faultOf(error, text));
    if (second) {
      const start = second.range[0];
      const message = "A second YAML document starts here, and the scanner reads only files with one.";
      faults.push({ start, end: Math.min(start + 3, text.length), message });
    }
    const converter = new Converter(text, faults);
    const root = first?.contents ? converter.convert(first.contents, 0) : undefined;
    const found = [...strictness.faults, ...faults].sort((a, b) => a.start - b.start);
    return {
      syntax: "yaml",
      text,
      root,
      value: valueOf(root),
      faults: [...forbiddenCharacterIn(text), ...(found.length > 0 ? intrudersInYaml(text) : []), ...found],
      mayRepeatKeys: converter.repeatsKeys,
      hasAnchors: converter.anchors.size > 0,
    };
  } catch (error) {
    if (error instanceof PastLimit) return unreadDocument("yaml", text, error.message);
    throw error;
  }
}

function* tokens(lexemes: Iterable<string>, parser: Parser, strictness: Strictness): Generator<CST.Token> {
  for (const lexeme of lexemes) {
    strictness.see(lexeme);
    yield* parser.next(lexeme);
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > limits.nesting + 2) throw new PastLimit(pastNestingLimit);
  }
  yield* parser.end();
}

function faultOf({ pos, message, code }: YAMLError, text: string): SyntaxFault {
  // The library marks a misplaced key from the blank lines and comments above it.
  const skipped = message.startsWith("All mapping items") ? matchAt(/(\s*#.*)*\s*/y, text, pos[0]).length : 0;
  const start = Math.max(0, Math.min(pos[0] + skipped, text.length - 1));
  const advice =
    code === "BLOCK_AS_IMPLICIT_KEY" ? ' Put a value that contains ": " in quotes, or mend the indentation.' : "";
  return { start, end: Math.min(Math.max(pos[1], start + 1), text.length), message: `${oneLine(message)}.${advice}` };
}

class Converter {
  readonly anchors = new Map<string, { node: Node; size: number; height: number }>();
  repeatsKeys = false;
  private size = 0;
  private deepest = 0;
  private aliased = 0;

  constructor(
    private readonly text: string,
    private readonly faults: SyntaxFault[],
  ) {}

  convert(parsed: ParsedNode, depth: number): Node {
    const [sizeBefore, deepestBefore] = [this.size++, this.deepest];
    this.deepest = depth;
    const node = this.build(parsed, depth);
    if (parsed.anchor)
      this.anchors.set(parsed.anchor, { node, size: this.size - sizeBefore, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepestBefore);
    return node;
  }

  private build(parsed: ParsedNode, depth: number): Node {
    const start = Math.min(parsed.range[0], this.text.length);
    let end = Math.min(parsed.range[1], this.text.length);
    while (end > start && /\s/.test(this.text.charAt(end - 1))) end--;
    if (isAlias(parsed)) return this.expand(parsed.source, start, end, depth);
    if (isMap(parsed)) {
      const members = parsed.items.map(({ key, value }): Member => {
        const keyNode = key ? this.convert(key, depth + 1) : missingValue(start);
        const name = keyNode.kind === "scalar" ? (keyNode.source ?? String(keyNode.value)) : "?";
        return { name, key: keyNode, value: value ? this.convert(value, depth + 1) : missingValue(keyNode.end) };
      });
      this.repeatsKeys ||= new Set(members.map(({ name }) => name)).size < members.length;
      const block = !parsed.flow;
      return { kind: "object", start, end: block ? (members.at(-1)?.value.end ?? end) : end, members, block };
    }
    if (isSeq(parsed)) {
      const items = parsed.items.map((item) => this.convert(item, depth + 1));
      if (parsed.srcToken?.type !== "block-seq") return { kind: "array", start, end, items };
      const dashes = parsed.srcToken.items.flatMap((item) => item.start.filter(({ type }) => type === "seq-item-ind"));
      return { kind: "array", start, end: items.at(-1)?.end ?? end, items, dashes: dashes.map(({ offset }) => offset) };
    }
    const { value, source } = parsed;
    if (value === null || typeof value === "number" || typeof value === "boolean") {
      return { kind: "scalar", start, end, value, source };
    }
    // The library adds a line break that the file lacks.
    if (parsed.srcToken?.type === "block-scalar" && end === this.text.length)
      return { kind: "scalar", start, end, value: source.replace(/\n$/, "") };
    return { kind: "scalar", start, end, value: this.withSeparators(parsed.srcToken, start, end) ?? source };
  }

  /** Unlike other line breaks, U+2028 and U+2029 stay in a value. */
  private withSeparators(token: CST.Token | undefined, start: number, end: number): string | undefined {
    const written = this.text.slice(start, end);
    if (!/[\u2028\u2029]/.test(written) || !CST.isScalar(token) || token.type === "block-scalar") return undefined;
    const source = written.replace(/ *([\u2028\u2029]) */g, "$1");
    return CST.resolveAsScalar({ ...token, source }, false, () => undefined).value;
  }

  private expand(anchor: string, start: number, end: number, depth: number): Node {
    const target = this.anchors.get(anchor);
    if (!target) {
      this.faults.push({
        start,
        end,
        message: "This alias names no earlier anchor. Put text that starts with * in quotes.",
      });
      return missingValue(start);
    }
    this.size += target.size;
    this.aliased += target.size;
    this.deepest = depth + target.height;
    if (this.deepest > limits.nesting) throw new PastLimit(pastNestingLimit);
    if (this.aliased > limits.aliasedNodes) {
      throw new PastLimit(
        `YAML aliases expand past the limit of ${limits.aliasedNodes.toLocaleString("en-US")} values.`,
      );
    }
    return { ...target.node, start, end };
  }
}
