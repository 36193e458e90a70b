// Makes richgraph-v1 graphs of a Go program, with golang.org/x/tools/cmd/callgraph.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";

export type Call = [caller: string, callee: string];

export const goSymbol = (name: string) => `sym:go:${hash("sha256", name, "base64url")}`;

/** The algorithms are static, cha, rta and vta. */
export function goCalls(tool: string, algorithm: string, program: string): Call[] {
  const printed = execFileSync(tool, [`-algo=${algorithm}`, "-format={{.Caller}}\t{{.Callee}}", program], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    env: { ...process.env, CGO_ENABLED: "0", GOPROXY: "off" },
  });
  return [...new Set(printed.trimEnd().split("\n"))].sort().map((line) => line.split("\t") as Call);
}

/** The tool prints only calls, so `names` can add the functions that take part in none. */
export function asRichGraph(program: string, calls: Call[], names: Iterable<string> = calls.flat()) {
  return {
    schema: "richgraph-v1",
    nodes: [...new Set(names)].map((display) => ({
      id: goSymbol(display),
      symbol_id: goSymbol(display),
      lang: "go",
      kind: "function",
      display,
      purl: "pkg:golang/go.dev/stdlib",
    })),
    edges: calls.map(([caller, callee]) => ({ from: goSymbol(caller), to: goSymbol(callee), kind: "call" })),
    roots: ["main", "init"].map((phase) => ({ id: goSymbol(`${program}.${phase}`), phase, source: phase })),
  };
}
