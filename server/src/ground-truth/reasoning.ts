// Keeps a target's reasoning true to its verdict. Our own sentences are ours to correct; the author's words always stay.

import type { Change } from "../syntax/change";
import type { Target } from "./sample";
import { reachabilityOf, type LatticeState } from "./tables";

/** It holds for either verdict, so a snippet can have it before the symbol is known. */
export const neutralReasoning = "As the call graph has it.";
export const reviewMark = "TO REVIEW. ";
/** Stands before words that were written for another verdict. */
export const oldVerdictLabel = /(?:TO REVIEW\. )?Written for (\w+): /;

export function graphReasoning(reachable: boolean): string {
  return `The call graph has ${reachable ? "a" : "no"} path to it from an entry point.`;
}

export function turnsVerdict({ state = "U" }: Target, reachable: boolean): boolean {
  return reachabilityOf[state] === !reachable;
}

/** For a target that gets this verdict. In bulk, nobody has looked at the target, so its words are marked for review. */
export function reasoningChanges(target: Target, reachable: boolean, isBulk = false): Change[] {
  const { at, state, reasoning = "" } = target;
  const sentence = graphReasoning(reachable);
  let value = reasoning.replace(graphReasoning(!reachable), sentence);
  const words = value.replace(sentence, "").trim();
  if (turnsVerdict(target, reachable) && words !== "" && words !== neutralReasoning) {
    const writtenFor = oldVerdictLabel.exec(words)?.[1] as LatticeState | undefined;
    const holdsAgain = writtenFor && words.search(oldVerdictLabel) === 0 && reachabilityOf[writtenFor] === reachable;
    const label = `${isBulk ? reviewMark : ""}Written for ${state}: `;
    const ours = value.includes(sentence) ? `${sentence} ` : "";
    value = ours + (holdsAgain ? words.replace(oldVerdictLabel, "") : label + words);
  }
  return value === reasoning ? [] : [{ kind: "set", path: [...at, "reasoning"], value }];
}
