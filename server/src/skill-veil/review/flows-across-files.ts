// A data flow can run from one file of a skill to an address in another. Its finding lies in the first file alone, and
// stays the same when the second one sends more to that address.

import { nameOf } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import { quote } from "../../base/quote";
import { partsOf } from "../findings/match-parts";
import { comparisonOf } from "./comparison";
import type { CoveredFinding } from "./covers";
import { editOf, newTextIn } from "./edited";
import type { Base } from "../../core/revision";
import type { Loosening } from "./loosening";

/** One for each other file of the skill that has gained a line with an address of the flow. */
export function newSinksOf(
  snapshot: Snapshot,
  base: Base,
  formerPaths: ReadonlyMap<string, string>,
  covered: CoveredFinding,
): Loosening[] {
  const { audit, reported, verdict, formerAction, cover } = covered;
  const { target, placement } = reported.scan;
  const addresses = partsOf(reported.finding.matchValue, false)?.texts ?? [];
  return target.artifacts.flatMap((artifact): Loosening | [] => {
    const path = placement.place(artifact);
    if (path === undefined || path === reported.where?.file || snapshot.kind(path) !== "file") return [];
    const edited = editOf(snapshot, base, path, formerPaths.get(path) ?? path, () => [covered]);
    const added = edited ? newTextIn(edited).flatMap((hunk) => hunk.added) : [];
    const sinks = added.filter(({ text }) => addresses.some((address) => text.includes(address)));
    const [span] = sinks;
    if (!edited || !span) return [];
    const own = comparisonOf([{ removed: [], added: sinks }], reported.finding);
    const comparison = { ...own, summary: `in ${quote(nameOf(path))}, ${own.summary}` };
    return {
      kind: "edited",
      message: `An old ${cover.noun} ${formerAction ? "downgrades" : "hides"} a data flow to the address on this new line.`,
      reason: cover.reason,
      findings: [{ audit, reported, verdict, formerAction, comparison, comparedFile: edited.file }],
      oldEntry: cover.location,
      location: () => ({ file: edited.file, span }),
    };
  });
}
