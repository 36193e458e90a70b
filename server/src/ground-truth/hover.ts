// What ground truth adds to the schema's descriptions: a symbol's verdict, and the gate tables.

import { meaningOf, schemaAt } from "../schema/schema";
import { inert } from "../syntax/markdown";
import type { Path } from "../syntax/tree";
import { gateOutcome } from "./gates";
import type { GateDecision, GroundTruth } from "./read";
import { symbolAt } from "./symbols";

export function sampleNotes(sample: GroundTruth, path: Path, offset: number): string[] {
  const gate = path[0] === "expectedGateDecisions" ? sample.gateDecisions[Number(path[1])] : undefined;
  return [...symbolNotes(sample, offset), ...(gate ? gateNotes(sample, gate) : [])];
}

export function stateMeaning({ schema }: GroundTruth, state: string | undefined): string {
  return meaningOf(schemaAt(schema, ["targets", 0, "expected", "latticeState"]), state) ?? "";
}

function symbolNotes(sample: GroundTruth, offset: number): string[] {
  const id = symbolAt(sample, offset)?.id;
  if (id === undefined) return [];
  const target = sample.targetsById.get(id)?.[0];
  const entryPoint = sample.entryPoints.find(({ symbolId }) => symbolId === id);
  return [
    ...(entryPoint
      ? [`**Entry point** ${inert(entryPoint.display ?? id)}, in the phase ${entryPoint.phase ?? "?"}.`]
      : []),
    ...(target
      ? [
          `**Target** ${inert(target.display ?? id)}, in the state ${target.state ?? "?"}. ${stateMeaning(sample, target.state)}`,
        ]
      : []),
  ];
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
    `For \`${gate.status}\` the tables give **${verdicts[0].decision}**, the strictest of:`,
    ["| Gate | Why | Gives |", "|---|---|---|", ...rows].join("\n"),
    `Gates whose inputs are not in this file can only make it stricter.${partial}`,
  ];
}
