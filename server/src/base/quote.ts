// Text from a user's file, made safe and short enough for a message.

const invisible = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu;
const mostNamed = 5;

/** Spells out characters that could move a cursor, break a line or reorder text. */
export function printable(text: string): string {
  return /[^ -~]/.test(text) ? text.replace(invisible, spelledOut) : text;
}

function spelledOut(character: string): string {
  const digits = (character.codePointAt(0) ?? 0).toString(16);
  return digits.length > 4 ? `\\u{${digits}}` : `\\u${digits.padStart(4, "0")}`;
}

/** For a line of source. It also spells out characters that take no room, which may be the very thing that is reported. */
export function fullyVisible(text: string): string {
  return printable(text.replaceAll("\t", " ")).replace(/\p{Cf}/gu, spelledOut);
}

export function oneLine(text: string, maxLength = 200): string {
  const clipped = text.length > maxLength ? `${text.slice(0, maxLength - 1).replace(/\p{Cs}$/u, "")}…` : text;
  return printable(clipped.replace(/[ \t]*[\r\n\t]\s*/g, " ").trim());
}

export function quote(text: string): string {
  return `"${printable(text.length > 120 ? `${text.slice(0, 119)}…` : text)}"`;
}

export function listOf(words: readonly string[], conjunction = "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** Names the first few items, and counts the rest. */
export function someOf<T>(items: readonly T[], spell: (item: T) => string = String): string {
  const more = items.length > mostNamed ? [`${(items.length - mostNamed).toLocaleString("en-US")} more`] : [];
  return listOf([...items.slice(0, mostNamed).map((item) => spell(item)), ...more], "and");
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString("en-US")} ${amount === 1 ? noun : plural}`;
}
