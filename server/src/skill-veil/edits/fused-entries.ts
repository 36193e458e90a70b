// Git leaves the lines that two new entries share outside of the conflict. "Accept Both Changes" then makes one entry
// of the two: the shared beginning, the lines of the first, those of the second, and the shared end.

import { lineBreakOf, lineStart, type TextEdit } from "../../syntax/text";
import { nodeAt, type Member, type ObjectNode } from "../../syntax/tree";
import type { SuppressionFile } from "../files/entries";

/** A second reason or expiry alone is a slip within one entry. */
const identifying = new Set(["fingerprint", "rule_id", "artifact_path", "context"]);

export function splittingEdits({ document, listKey, malformedEntries }: SuppressionFile): TextEdit[] {
  return [...malformedEntries]
    .sort((a, b) => a - b)
    .flatMap((index) => {
      const item = nodeAt(document.root, [listKey, index]);
      return item?.kind === "object" ? split(document.text, item) : [];
    });
}

function split(text: string, { members, block, start, end }: ObjectNode): TextEdit[] {
  const firstPlaces = new Map(members.map(({ name }, index) => [name, index] as const).reverse());
  const repeats = members.filter(({ name }, index) => firstPlaces.get(name) !== index);
  const [opener] = repeats;
  if (!opener || !repeats.some(({ name }) => identifying.has(name))) return [];
  const textOf = ({ key, value }: Member): string => text.slice(key.start, value.end);
  const beginning = members.slice(0, firstPlaces.get(opener.name)).map(textOf);
  const ending = members.slice(members.indexOf(repeats.at(-1) as Member) + 1).map(textOf);
  const lineBreak = lineBreakOf(text);
  const margin = text.slice(lineStart(text, start), start);
  if (block) {
    const indented = (member: string): string => " ".repeat(margin.length) + member + lineBreak;
    const second = beginning.map((member) => member + lineBreak + " ".repeat(margin.length)).join("");
    const place = { start: lineStart(text, opener.key.start), end: opener.key.start };
    return [{ ...place, text: ending.map(indented).join("") + margin + second }];
  }
  const gap = text.slice(start + 1, members[0]?.key.start);
  const first = ["", ...ending].join(`,${gap}`) + text.slice(members.at(-1)?.value.end ?? end, end);
  const second = `{${gap}${[...beginning, ""].join(`,${gap}`)}`;
  const place = { start: members[members.indexOf(opener) - 1]?.value.end ?? start, end: opener.key.start };
  return [{ ...place, text: `${first},${margin.trim() === "" ? lineBreak + margin : " "}${second}` }];
}
