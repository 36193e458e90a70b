// Finds and keeps the call graph in a folder.

import { sameItems } from "../../base/groups";
import { quote, someOf } from "../../base/quote";
import { entriesIn } from "../../core/discovery";
import type { Failure } from "../../core/host";
import { formatAt } from "../../core/identify";
import { childOf, folderOf, nameOf } from "../../core/paths";
import { sourceInSteps } from "../../core/read";
import { cached, cachedInSteps, type Snapshot } from "../../core/snapshot";
import type { Steps } from "../../base/steps";
import { limits, megabyte } from "../../syntax/source";
import type { Text } from "../../syntax/text";
import type { GraphBuilder } from "./builder";
import type { CallGraph } from "./graph";
import { readDot, startOfDot } from "./read-dot";
import { graphSchemas, readJson } from "./read-json";
import { readPairs } from "./read-pairs";

type GraphSign = "schema" | "fields";

export const formatsRead =
  "Plumbline reads richgraph-v1 and stella.callgraph.v1, Graphviz DOT (*.dot, *.gv), callees by caller (callgraph.json) and a pair of names on each line (callgraph.txt).";

const usualName = "richgraph-v1.json";
/** Sorted keys put `schema` after all the edges, so a graph is also known by its first items. */
const lengthLookedAt = 1 << 18;

/** Git may ignore it. Where the folder has several of the same rank, reading this one fails and names them. */
export function graphPathIn(snapshot: Snapshot, folder: string): string | undefined {
  return candidatesIn(snapshot, folder)[0];
}

export const graphAt = cachedInSteps<CallGraph | Failure>(function* (snapshot, path) {
  const rivals = candidatesIn(snapshot, folderOf(path)).map(nameOf);
  if (rivals.length > 1)
    return { failure: `${someOf(rivals, quote)} lie in one folder, which can have only one graph` };
  const file = yield* sourceInSteps(
    snapshot,
    { sizeLimit: limits.databaseSize, pagedAbove: megabyte, standsAlone: true },
    path,
  );
  const failure = file?.failure?.replace(/^The file cannot be read: |\.$/g, "").replace(/^The file/, "it");
  if (!file || failure) return { failure: failure ?? "it is not a regular file" };
  const { length } = file.text;
  try {
    const reading = readerOf(path, file.text);
    let step = reading.next();
    for (; !step.done; step = reading.next()) yield Math.min(1, step.value / length);
    return yield* step.value.finish();
  } catch (error) {
    return { failure: (error as Error).message };
  }
});

export const filesIn = cached((snapshot, folder): readonly string[] => {
  const files = entriesIn(snapshot, folder).filter(({ kind }) => kind === "file");
  return files.map(({ name }) => childOf(folder, name)).sort();
}, sameItems);

/** Its steps give the length read so far. Any two words are a pair, so only a text file is taken for pairs. */
function readerOf(path: string, text: Text): Steps<GraphBuilder> {
  const head = text.slice(0, lengthLookedAt);
  if (head.trim() === "") throw new Error("it is empty");
  if (/^\s*\{\s*["}]/.test(head) || path.endsWith(".json")) return readJson(text);
  return path.endsWith(".txt") && !startOfDot.test(head) ? readPairs(text) : readDot(text);
}

/** The files of the best rank: the usual name, a StellaOps schema, StellaOps' fields, and then the other formats. */
const candidatesIn = cached((snapshot, folder): readonly string[] => {
  const usual = childOf(folder, usualName);
  if (snapshot.kind(usual)) return [usual];
  const files = filesIn(snapshot, folder);
  const having = (sign: GraphSign): string[] =>
    files.filter((path) => path.endsWith(".json") && graphSignAt(snapshot, path) === sign);
  const others = files.filter((path) => /\.(dot|gv)$|\/callgraph\.(json|txt)$/i.test(path));
  return [having("schema"), having("fields"), others].find(({ length }) => length > 0) ?? [];
}, sameItems);

const graphSignAt = cached((snapshot, path): GraphSign | undefined => {
  if (formatAt(snapshot, path)) return undefined;
  const text = snapshot.hostAt(path).peek(path);
  if (typeof text === "object" && "failure" in text) return undefined;
  const head = text.slice(0, lengthLookedAt);
  const schemas = [...head.matchAll(/"schema"\s*:\s*"([^"]*)"/g)];
  if (schemas.some(([, name = ""]) => graphSchemas.includes(name))) return "schema";
  // Any kind of graph has nodes and edges, so a call graph must show more.
  const isOfCalls =
    /(call|rich).?graph/i.test(nameOf(path)) ||
    /"(symbol_id|symbolKey|sourceId|roots|entrypoints)"\s*:|"(id|from)"\s*:\s*"sym:/.test(head);
  const lists = text.length > lengthLookedAt ? /"(nodes|edges)"\s*:\s*\[/ : /"edges"\s*:\s*\[/;
  return isOfCalls && schemas.length === 0 && lists.test(head) ? "fields" : undefined;
});
