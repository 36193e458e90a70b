// Gathers what a reader finds into a graph. Edges can come before nodes, so a node is numbered where it is first named.

import { addTo } from "../../base/groups";
import { NumberList } from "../../base/number-list";
import type { Steps } from "../../base/steps";
import { Calls, inBatches } from "./calls";
import type { CallGraph, GraphNode, GraphRoot } from "./graph";
import { charactersIn, nameInId, namesOf, wordsOf } from "./names";

const nodesPerStep = 1024;

export class GraphBuilder {
  readonly nodes: GraphNode[] = [];
  readonly roots: GraphRoot[] = [];
  readonly calls = new NumberList();
  readonly possibleCalls = new NumberList();
  readonly observedCalls = new NumberList();
  /** Only the symbol ids that differ from their node's id. */
  readonly bySymbol = new Map<string, number>();
  private readonly byId = new Map<string, number>();

  constructor(private readonly hasOnlyNames: boolean) {}

  numberOf(written: string): number {
    const known = this.byId.get(written);
    if (known !== undefined) return known;
    const { hasOnlyNames } = this;
    // A slice of a string keeps all of that string in memory, so the name is copied.
    const id = hasOnlyNames ? (JSON.parse(JSON.stringify(written)) as string) : written;
    this.byId.set(id, this.nodes.length);
    return this.nodes.push({ id, display: hasOnlyNames ? id : undefined, isDeclared: hasOnlyNames }) - 1;
  }

  *finish(): Steps<CallGraph> {
    const { nodes, byId, bySymbol, hasOnlyNames } = this;
    // Nodes that share a symbol id are one symbol to a sample.
    const merged = new Int32Array(nodes.length);
    const byDisplay = new Map<string, number | undefined>();
    const byWords = new Map<string, number[]>();
    const index = (node: number): void => {
      const { id, display } = nodes[node] as GraphNode;
      merged[node] = bySymbol.get(id) ?? node;
      if (display === undefined || merged[node] !== node) return;
      byDisplay.set(display, byDisplay.has(display) ? undefined : node);
      if (hasOnlyNames) addTo(byWords, wordsOf(display), node);
    };
    yield* inBatches(nodes.length, index, nodesPerStep);
    byWords.delete("");
    const withId = (node: number | undefined): number | undefined =>
      node !== undefined && nodes[node]?.isDeclared ? merged[node] : undefined;
    const withName = (name: string): number | undefined => byDisplay.get(name) ?? byId.get(name);
    const searchTexts: string[] = [];
    const searchCharacters = new Int32Array(nodes.length);
    const prepareSearch = (node: number): void => {
      const known = nodes[node] as GraphNode;
      const names = hasOnlyNames ? [known.display ?? ""] : withId(node) === node ? namesOf(known) : [];
      searchTexts[node] = names.join(" ").toLowerCase();
      searchCharacters[node] = charactersIn(searchTexts[node]);
    };
    yield* inBatches(nodes.length, prepareSearch, nodesPerStep);
    const roots = new Map(this.roots.map((root) => [merged[root.node] as number, root]));
    const calls = yield* Calls.pack(this.calls, merged);
    return {
      nodes,
      hasOnlyNames,
      roots,
      likelyEntries: roots.size > 0 ? [...roots.keys()] : yield* calls.uncalled(),
      calls,
      possibleCalls: yield* Calls.pack(this.possibleCalls, merged),
      observedCalls: yield* Calls.pack(this.observedCalls, merged),
      searchTexts,
      searchCharacters,
      find: (id, display = id) =>
        hasOnlyNames
          ? (withName(nameInId(id)) ?? withName(id) ?? byDisplay.get(display))
          : (bySymbol.get(id) ?? withId(byId.get(id)) ?? byDisplay.get(id) ?? byDisplay.get(display)),
      withWords: (name) => (hasOnlyNames && byWords.get(wordsOf(name))) || [],
    };
  }
}
