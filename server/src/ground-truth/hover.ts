// What ground truth adds to the schema's descriptions: a symbol's name and verdicts, and the gate tables.

import type { InlayHint } from "../core/results";
import type { Snapshot } from "../core/snapshot";
import { meaningOf, schemaAt } from "../schema/schema";
import { inert } from "../syntax/markdown";
import { spanOf } from "../syntax/region";
import { covers, touches, type Span } from "../syntax/text";
import type { Path } from "../syntax/tree";
import { comparisonWith, ownComparison, readableName } from "./comparison";
import { gateOutcome } from "./gates";
import { isKnown, ownGraphPath, whyUnknown } from "./join";
import type { GateDecision, GroundTruth } from "./sample";
import { symbolAt } from "./symbols";

export function sampleNotes(sample: GroundTruth, snapshot: Snapshot, path: Path, offset: number): string[] {
  const gate = path[0] === "expectedGateDecisions" ? sample.gateDecisions[Number(path[1])] : undefined;
  const id = symbolAt(sample, offset)?.id;
  return [
    ...(id === undefined ? [] : [...symbolNotes(sample, id), ...graphNotes(sample, snapshot, id)]),
    ...(gate ? gateNotes(sample, gate) : []),
  ];
}

export function stateMeaning({ schema }: GroundTruth, state: string | undefined): string {
  return meaningOf(schemaAt(schema, ["targets", 0, "expected", "latticeState"]), state) ?? "";
}

/** Puts a name after each id that is a hash, except where a `display` stands beside it. */
export function nameHints(sample: GroundTruth, range: Span, snapshot: Snapshot): InlayHint[] {
  // An editor does not ask again, so this waits for the graph.
  const comparison = ownComparison(snapshot, sample);
  return sample.symbolUses.flatMap(({ id, at, role }) => {
    if (!touches(spanOf(sample, at.slice(0, 2)), range)) return [];
    const isNamed = (role === "target" || role === "entry point") && sample.displays.has(id);
    const text = isNamed ? id : readableName(id, sample, comparison);
    const offset = text === id ? -1 : spanOf(sample, at).end;
    return covers(range, offset) ? { offset, text } : [];
  });
}

function graphNotes(sample: GroundTruth, snapshot: Snapshot, id: string): string[] {
  const graphPath = ownGraphPath(snapshot, sample);
  if (graphPath === undefined) return [];
  const comparison = snapshot.ifReady(() => comparisonWith(snapshot, sample, graphPath));
  if (!comparison) return ["The call graph is still being read."];
  if ("failure" in comparison) return [`The call graph cannot be read: ${inert(comparison.failure)}.`];
  const { display = id, verdict = comparison.ambiguous.has(id) ? "ambiguous" : "absent" } =
    comparison.symbols.get(id) ?? {};
  const known = verdict === "reachable" ? "is reached from an entry point" : "is not reached from any entry point";
  return [`**Call graph:** ${inert(display)} ${isKnown(verdict) ? known : `is unknown: ${whyUnknown[verdict]}`}.`];
}

function symbolNotes(sample: GroundTruth, id: string): string[] {
  const target = sample.targetsById.get(id)?.[0];
  const entryPoint = sample.entryPoints.find(({ symbolId }) => symbolId === id);
  const notes: string[] = [];
  if (entryPoint)
    notes.push(`**Entry point** ${inert(entryPoint.display ?? id)}, in the phase ${entryPoint.phase ?? "?"}.`);
  if (target)
    notes.push(
      `**Target** ${inert(target.display ?? id)}, in the state ${target.state ?? "?"}. ${stateMeaning(sample, target.state)}`,
    );
  return notes;
}

function gateNotes(sample: GroundTruth, gate: GateDecision): string[] {
  const { target, verdicts } = gateOutcome(sample, gate);
  if (!verdicts[0]) return [];
  const rows = verdicts.map(({ gate: name, input, decision }) =>
    name === "lattice"
      ? `| Lattice state | The target is ${input}. ${stateMeaning(sample, input)} | ${decision} |`
      : `| Uncertainty tier | The sample is ${input}. | ${decision} |`,
  );
  const partial = verdicts.some(({ gate: name }) => name === "lattice")
    ? ""
    : ` The state of ${target ? "the target is in doubt" : "an undeclared target is unknown"}.`;
  return [
    `For \`${gate.requestedStatus}\` the tables give **${verdicts[0].decision}**, the strictest of:`,
    ["| Gate | Why | Gives |", "|---|---|---|", ...rows].join("\n"),
    `Gates whose inputs are not in this file can only make it stricter.${partial}`,
  ];
}
