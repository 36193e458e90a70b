// Reads YAML into the shared tree, within the limits on size, nesting and aliases.
import { Composer, isAlias, isMap, isSeq, Lexer, Parser, CST, type ParsedNode, type YAMLError } from "yaml";
import { intruderAt, intruderInYaml } from "./intruders";
import { forbiddenCharacterIn, loneReturn, scannerRejects, withValuesJoined } from "./libyaml";
import { oneLine } from "./quote";
import { limits, pastNestingLimit, pastSizeLimit } from "./source";
import { parses, unreadDocument, valueOf, type Document, type Member, type Node, type SyntaxFault } from "./tree";

export interface YamlDocument extends Document {
  /** No anchor or rewrite lets one list item affect another. */
  readonly itemsStandAlone: boolean;
}

class PastLimit extends Error {}

export function parseYaml(text: string): Document | YamlDocument {
  if (text.length > limits.yamlSize) return unreadDocument("yaml", text, pastSizeLimit("This YAML", limits.yamlSize));
  const lines = text.replace(loneReturn, "\n");
  const strict = read(text, lines);
  const joined = strict.faults.length > 0 ? withValuesJoined(lines) : lines;
  const lenient = joined === lines ? strict : read(text, joined);
  return parses(lenient) ? lenient : strict;
}

/** `rewritten` is the text as the library needs it. */
function read(text: string, rewritten: string): Document | YamlDocument {
  try {
    // Repeated keys are found on the tree: the library's own check is quadratic.
    const composer = new Composer({ uniqueKeys: false, keepSourceTokens: true, resolveKnownTags: false });
    const [first, second] = composer.compose(tokens(rewritten), true, text.length);
    const faults = (first?.errors ?? []).filter(scannerRejects).map((error) => faultOf(error, text));
    if (second) {
      const start = second.range[0];
      const message = "A second YAML document starts here, and the scanner reads only files with one.";
      faults.push({ start, end: Math.min(start + 3, text.length), message });
    }
    const intruder = faults.length > 0 ? intruderInYaml.exec(text) : null;
    if (intruder)
      faults.unshift({
        start: intruder.index,
        end: intruder.index + intruder[0].length,
        message: intruderAt(intruder[0]) ?? "",
      });
    faults.unshift(...forbiddenCharacterIn(text));
    const converter = new Converter(text, faults);
    const root = first?.contents ? converter.convert(first.contents, 0) : undefined;
    return yamlDocument(text, root, faults, converter.anchors.size === 0 && rewritten === text);
  } catch (error) {
    if (error instanceof PastLimit) return unreadDocument("yaml", text, error.message);
    throw error;
  }
}

export function yamlDocument(
  text: string,
  root: Node | undefined,
  faults: SyntaxFault[],
  itemsStandAlone: boolean,
): YamlDocument {
  return { syntax: "yaml", text, root, value: valueOf(root), faults, mayRepeatKeys: true, itemsStandAlone };
}

function* tokens(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > limits.nesting + 2) throw new PastLimit(pastNestingLimit);
  }
  yield* parser.end();
}

function faultOf({ pos, message, code }: YAMLError, text: string): SyntaxFault {
  const start = Math.max(0, Math.min(pos[0], text.length - 1));
  const advice =
    code === "BLOCK_AS_IMPLICIT_KEY" ? ' Put a value that contains ": " in quotes, or mend the indentation.' : "";
  return { start, end: Math.min(Math.max(pos[1], start + 1), text.length), message: `${oneLine(message)}.${advice}` };
}

class Converter {
  readonly anchors = new Map<string, { node: Node; size: number; height: number }>();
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
        const keyNode = key ? this.convert(key, depth + 1) : empty(start);
        const name = keyNode.kind === "scalar" ? (keyNode.source ?? String(keyNode.value)) : "?";
        return { name, key: keyNode, value: value ? this.convert(value, depth + 1) : empty(keyNode.end) };
      });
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
    const token = parsed.srcToken;
    const quoted = token?.type === "double-quoted-scalar" || token?.type === "single-quoted-scalar";
    // Its line breaks may have been blanked, so it is read from the file's own text.
    const folded = quoted
      ? CST.resolveAsScalar({ ...token, source: this.text.slice(start, end) }, false, () => undefined)
      : undefined;
    return { kind: "scalar", start, end, value: folded?.value ?? source };
  }

  private expand(anchor: string, start: number, end: number, depth: number): Node {
    const target = this.anchors.get(anchor);
    if (!target) {
      this.faults.push({
        start,
        end,
        message: "This alias names no earlier anchor. Put text that starts with * in quotes.",
      });
      return empty(start);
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

function empty(offset: number): Node {
  return { kind: "scalar", start: offset, end: offset, value: null, source: "" };
}
