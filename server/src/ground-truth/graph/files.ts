// Finds and keeps the call graph in a folder.

import type { Failure } from "../../core/host";
import { formatAt } from "../../core/identify";
import { isFailure } from "../../core/host";
import { childOf, nameOf } from "../../core/paths";
import { cached, cachedInSteps } from "../../core/snapshot";
import { sameItems } from "../../base/groups";
import { limits, megabyte, type SourceFile } from "../../syntax/source";
import type { CallGraph } from "./graph";
import { graphSchemas, readCallGraph } from "./read";

type GraphSign = "schema" | "fields";

export const usualGraphName = "richgraph-v1.json";

/** Sorted keys put `schema` after all the edges, so a graph is also known by its first items. */
const lengthLookedAt = 1 << 18;

/** The file with the usual name, else one that names a graph's schema, else one with a graph's fields. Git may ignore it. */
export const graphPathIn = cached((snapshot, folder): string | undefined => {
  const usual = childOf(folder, usualGraphName);
  if (snapshot.kind(usual)) return usual;
  const firstWith = (sign: GraphSign): string | undefined =>
    jsonFilesIn(snapshot, folder).find((path) => graphSignAt(snapshot, path) === sign);
  return firstWith("schema") ?? firstWith("fields");
});

export const graphAt = cachedInSteps<CallGraph | Failure>(function* (snapshot, path) {
  const buffer = snapshot.buffer(path);
  // A change behind a link is reported under the real name.
  const host = snapshot.hostAt(snapshot.hostAt(path).realPath(path));
  const length = buffer?.text.length ?? host.stat(path)?.size ?? 0;
  if (length > limits.databaseSize)
    return { failure: `it is larger than the limit of ${limits.databaseSize / megabyte} MB` };
  return yield* readCallGraph(buffer ? piecesOf(buffer) : host.stream(path), length);
});

const jsonFilesIn = cached((snapshot, folder): readonly string[] => {
  const entries = snapshot.hostAt(folder).list(folder);
  const files = isFailure(entries) ? [] : entries.filter(({ kind, name }) => kind === "file" && name.endsWith(".json"));
  return files.map(({ name }) => childOf(folder, name)).sort();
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

function* piecesOf({ text }: SourceFile): Generator<string> {
  const size = 1 << 16;
  for (let start = 0; start < text.length; start += size) yield text.slice(start, start + size);
}
