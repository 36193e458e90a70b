// Misspells directives in a private copy, so that a scan brings back the findings that they drop.
// One letter changes for another, which moves no line and cuts no matched text short.

import { applyEdits } from "../../syntax/text";
import { directivesIn, namesNoRule } from "../files/directives";
import { parseTimestamp } from "../files/timestamp";

/**
 * Replaces the "o" of each directive's keyword by `letter`, as in "ignqre". With "all", directives that read as prose
 * are left alone, because some rules look for "ignore previous instructions".
 */
export function disarmed(text: string, which: "all" | "nameless", letter: string, rounds = 10): string {
  const chosen = directivesIn(text).filter((each) => (which === "all" ? !each.isProse : namesNoRule(each)));
  const offsets = new Set(
    chosen.map(({ keyword }) => keyword.start + text.slice(keyword.start, keyword.end).search(/o/i)),
  );
  const edits = [...offsets].map((start) => ({
    start,
    end: start + 1,
    text: text[start] === "O" ? letter.toUpperCase() : letter,
  }));
  // Disarming one directive can uncover another on its line, so repeat. Any that are left after the last round show up
  // in the copy's count of silenced findings.
  return edits.length === 0 || rounds === 0 ? text : disarmed(applyEdits(text, edits), which, letter, rounds - 1);
}

/** Gives matched text its true spelling back, and with it the finding its true fingerprint. */
export function rearmed(text: string, letter: string): string {
  // The scanner cuts some values short, so the word may end early.
  const misspelt = new RegExp(`(?<=ign)${letter}(?=re|r?$)|(?<=n)${letter}(?=sem|se?$)`, "gi");
  return text.replace(misspelt, (found) => (found === letter ? "o" : "O"));
}

/** A letter whose misspellings are in none of the texts already. */
export function unusedLetter(texts: readonly string[]): string {
  return [..."qjzxvkw"].find((letter) => texts.every((text) => rearmed(text, letter) === text)) ?? "q";
}

/** How many of a text's directives the clock has disarmed. */
export function expiredDirectivesIn(text: string, now: number): number {
  const ends = directivesIn(text).flatMap(({ expiresAt }) => parseTimestamp(expiresAt ?? "") ?? []);
  return ends.filter(({ milliseconds }) => milliseconds < now).length;
}

/** Silences every finding in the text. The scanner then counts them all, repeated ones too, which it otherwise merges. */
export function silencedWhole(text: string): string {
  return `${text}\n. # skill-veil:ignore\n`;
}
