// What the call graph gives a target or an entry point: its names, its verdict and its path.

import { schemaAt } from "../schema/schema";
import type { Change } from "../syntax/change";
import { valueAt, type Path } from "../syntax/tree";
import { nodeIn } from "./graph/graph";
import { isKnown, type Join } from "./join";
import { changesTo, type Reading } from "./readings";
import { graphReasoning, reasoningChanges, turnsVerdict } from "./reasoning";
import { expected, hasRuntimeEvidence, type GroundTruth, type Target } from "./sample";
import { reachabilityOf } from "./tables";

export type Texts = Readonly<Record<string, string | undefined>>;

export interface Fill {
  readonly changes: readonly Change[];
  /** The root that the new path begins at, where the sample does not declare it. */
  readonly newEntry?: Texts;
  /** From reachable to unreachable, or back. */
  readonly turnsVerdict: boolean;
}

/** For an entry point of which the graph does not say them. */
export const entryPointDefaults = { phase: "runtime", source: "call graph" };

/** Undefined where the graph has nothing to say, or nothing new. */
export function fillOf(join: Join, target: Target, node: number, isBulk = false): Fill | undefined {
  const { sample } = join;
  const verdict = join.verdictOn(node);
  if (target.differsFromGraph || !isKnown(verdict)) return undefined;
  // A misspelt state may stand for runtime evidence.
  if (!target.state && valueAt(sample.value, expected(target, "latticeState"))) return undefined;
  const isReached = verdict === "reachable";
  const nodes = isReached ? shortestPath(join, target, node) : [];
  const path = nodes.map((step) => (step === node ? (target.symbolId as string) : join.idOf(step)));
  const reading = readingFor(target, isReached ? path : undefined);
  if (!reading) return undefined;
  const first = reading.path?.[0];
  const isDeclared = first === undefined || sample.entryPoints.some(({ symbolId }) => symbolId === first);
  const newEntry = isDeclared
    ? undefined
    : { symbolId: first, ...entryPointFields(join, nodes[0] as number, () => true) };
  const entryIds = reading.path?.length === 1 ? new Set(reading.path) : (sample.entryPointIds ?? new Set<string>());
  const changes = [...changesTo(sample, target, reading, entryIds), ...reasoningChanges(target, isReached, isBulk)];
  if (changes.length === 0 && !newEntry) return undefined;
  if (!target.reasoning)
    changes.push({ kind: "set", path: [...target.at, "reasoning"], value: graphReasoning(isReached) });
  return { changes, newEntry, turnsVerdict: turnsVerdict(target, isReached) };
}

/** Several paths may begin at one root, which is declared once. */
export function changesOf(fills: readonly Fill[]): Change[] {
  const entries = new Map(fills.flatMap(({ newEntry }) => (newEntry ? [[newEntry.symbolId, newEntry] as const] : [])));
  return [
    ...fills.flatMap(({ changes }) => changes),
    { kind: "add", list: ["entryPoints"], items: [...entries.values()] },
  ];
}

/** Sets fields of a declaration, in their order after its id. With `keepsWritten`, only the missing and empty ones. */
export function fieldChanges(sample: GroundTruth, at: Path, fields: Texts, keepsWritten = false): Change[] {
  let after = "symbolId";
  return Object.entries(fields).flatMap(([key, value]): Change[] => {
    const held = valueAt(sample.value, [...at, key]);
    const change = { kind: "set", path: [...at, key], value: value ?? "", after } as const;
    if (held !== undefined) after = key;
    return value === undefined || value === held || (keepsWritten && held) ? [] : [change];
  });
}

/** An entry point's fields besides its id. What the graph does not give has a default, if the field is `needed`. */
export function entryPointFields({ graph, sample }: Join, node: number, needed: (key: string) => boolean): Texts {
  const root = graph.roots.get(node);
  const phase = schemaAt(sample.schema, ["entryPoints", 0, "phase"])?.enum?.find((each) => each === root?.phase);
  return {
    display: nodeIn(graph, node).display,
    phase: phase ?? (needed("phase") ? entryPointDefaults.phase : undefined),
    source: root?.source ?? (needed("source") ? entryPointDefaults.source : undefined),
  };
}

/** The target's own, if the graph has it and none is shorter. */
function shortestPath(join: Join, { path = [] }: Target, end: number): number[] {
  const found = join.reach.pathTo(end);
  const own = path.flatMap((id) => join.nodeOf(id) ?? []);
  const follows = (node: number, index: number): boolean =>
    index === 0
      ? join.sample.entryPointIds?.has(path[0] ?? "") === true
      : join.graph.calls.has(own[index - 1] as number, node);
  return path.length === found.length && own[found.length - 1] === end && own.every(follows) ? own : found;
}

/** Undefined where the graph's word would replace what a probe saw. */
function readingFor(target: Target, path: readonly string[] | undefined): Reading | undefined {
  const reachable = path !== undefined;
  if (!hasRuntimeEvidence(target)) return { reachable, state: reachable ? "SR" : "SU", path };
  const { state = "SR" } = target;
  if (reachabilityOf[state] !== reachable) return undefined;
  // With no static evidence, a path can only have been observed.
  return { reachable, state, path: state === "RO" && target.path?.at(-1) === target.symbolId ? undefined : path };
}
