// Some findings quote no text of the file. Their match_value is "composed" by the scanner, as in "family=… source=…
// sink=…". This takes such values apart.

export interface Parts {
  /** Texts that should be in the file. The first that is found is underlined, and the others are linked. */
  readonly texts: readonly string[];
  /** The claim in SKILL.md that the finding contradicts. */
  readonly claim?: { readonly line: number; readonly text: string };
}

type Groups = (string | undefined)[];

const named = (...texts: Groups): Parts => ({ texts: texts.filter((text) => text !== undefined) });
const addressesIn = (list = ""): Parts => ({
  texts: list
    .split(", ")
    .filter((item) => item.includes("://"))
    .map(withoutStrayPunctuation),
});

/** The shapes of composed values whose finding has a line number, which is that of the first part. */
const withLine: readonly [RegExp, (groups: Groups) => Parts][] = [
  [
    /^([^]+?) \(contradicts SKILL\.md line (\d+): "([^]*)"\)$/,
    ([text = "", line, claim = ""]) => ({ texts: [text], claim: { line: Number(line), text: claim } }),
  ],
  [
    /^U\+(10[\dA-F]{4}|[\dA-F]{4,5}) ×\d+ \(first sample: /,
    ([code = ""]) => named(String.fromCodePoint(parseInt(code, 16))),
  ],
  [/^(\S+) ×\d+ \(first sample: /, ([token]) => named(token)],
];

const withoutLine: typeof withLine = [
  // Data flows from the sources to the sinks. Each is a list of addresses, or a label such as "secret_access".
  [
    /^family=\S+ source=(.*?) sink=(.*?)(?: sinks_trusted=true)?$/s,
    ([sources, sinks]) => addressesIn(`${sinks}, ${sources}`),
  ],
  [/^fetch (\S+) \(in /, ([address]) => addressesIn(address)],
  // A dependency that resembles another, a match with a note, and a token that the scanner has masked.
  [/^(.+?)(?: ~ \S+ \(\w+\)| \(downgraded: .*\)|=<redacted>)$/, ([text]) => named(text)],
  [/^(@?[\w./-]+)@(.+)$/, ([name]) => named(name)],
  // An install hook and its command, or a Compose service and its setting.
  [/^([\w.-]+): (?:(\w+)=.*|(.+))$/, ([owner, key, value]) => named(key ?? value, owner)],
  [/^(?:\S+\.)?([\w-]+) = /, ([name]) => named(name)],
];

const longestComposed = 10_000;

/** Undefined for a value that is the file's own text, or a fixed label. */
export function partsOf(value: string, hasLine: boolean): Parts | undefined {
  if (value.length > longestComposed && !value.startsWith("family=")) return undefined;
  for (const [shape, parts] of hasLine ? withLine : withoutLine) {
    const groups = shape.exec(value)?.slice(1);
    if (groups) return parts(groups);
  }
  return undefined;
}

/** The scanner takes an address up to the next space. */
function withoutStrayPunctuation(address: string): string {
  return address.replace(/(?<![.,;:!?'"`)\]>*])[.,;:!?'"`)\]>*]+$/, "");
}
