// Builders for call graphs, and for samples beside them.
import { goSymbol } from "./go-call-graph";
import { json, sample, sampleTarget } from "./samples";

export const id = (name: string) => `sym:java:${name}`;

/** The same text with a hash for each id. */
export const hashed = (value: object | string) =>
  (typeof value === "string" ? value : json(value)).replace(/sym:java:(\w+)/g, (_, each) => goSymbol(each));

/** From chains such as "main>a>b a~c d^e f", where ~ is a heuristic call, and ^ one that was seen at run time. */
export function richGraph(chains: string, roots = ["main"]) {
  const edges = [...chains.matchAll(/(\w+)([>~^])(?=(\w+))/g)].map(([, from, sign, to]) => ({
    from: id(from),
    to: id(to),
    kind: { ">": "call", "~": "heuristic", "^": "runtime" }[sign],
  }));
  const nodes = [...new Set(chains.match(/\w+/g))].map((name) => ({
    id: id(name),
    symbol_id: id(name),
    display: `${name}()`,
    purl: "pkg:maven/org.example/shop@1.0.0",
  }));
  return {
    schema: "richgraph-v1",
    nodes,
    edges,
    roots: roots.map((name) => ({ id: id(name), phase: "init", source: "ctor" })),
  };
}

/** A sound target: at the end of a chain such as "main>a>b", or unreachable if it is a name alone. */
export function claimed(chain: string, more = {}) {
  const names = chain.split(">");
  const verdict =
    names.length > 1
      ? { bucket: names.length > 2 ? "unknown" : "direct", pathLength: names.length, path: names.map(id) }
      : { latticeState: "SU", bucket: "unreachable", reachable: false, pathLength: null, path: null };
  return sampleTarget(names.at(-1), { ...verdict, ...more });
}

export const sampleOf = (targets: object[], more = {}) => json(sample({ targets, expectedGateDecisions: [], ...more }));

/** Sixty targets with long names, behind shared helpers. Every fourth is unreachable. */
export function wideSample() {
  const qualified = (name: string) => `org.example.shop.checkout.internal.${name}.handle(HttpServletRequest, String)`;
  const chains = Array.from({ length: 60 }, (_, index) =>
    index % 4 === 3
      ? `Unused${index}`
      : `main>Router${index % 2}>Service${index % 7}>${index % 3 ? `Helper${index % 5}>` : ""}Library${index}`,
  );
  const graph = richGraph(chains.join(" "));
  for (const node of graph.nodes) node.display = qualified(node.display.slice(0, -2));
  const targets = chains.map((chain) => ({ ...claimed(chain), display: undefined }));
  return { graph, text: sampleOf(targets, { sampleId: "sample:java:wide:001" }) };
}

/** Calls as a public analyser writes them, in the format that the file's name stands for. */
export function inFormat(file: string, calls: string[][]) {
  const quoted = calls.map((call) => call.map((name) => JSON.stringify(name)));
  if (file.endsWith(".dot")) return `digraph {\n${quoted.map((call) => `  ${call.join(" -> ")};\n`).join("")}}\n`;
  if (file.endsWith(".txt")) return quoted.map((call) => `${call.join(" ")}\n`).join("");
  const calleesOf = (name: string) => calls.filter(([caller]) => caller === name).map(([, callee]) => callee);
  return JSON.stringify(Object.fromEntries(calls.flat().map((name) => [name, calleesOf(name)])));
}
