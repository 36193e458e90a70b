// Puts a node of the graph in the place of a symbol that was written wrongly.

import { actionOf } from "../core/actions";
import type { Action } from "../core/results";
import type { Fix } from "../core/rule";
import type { Snapshot } from "../core/snapshot";
import type { Change } from "../syntax/change";
import { quote } from "../base/quote";
import { spanOf } from "../syntax/region";
import { touches, type Span } from "../syntax/text";
import { parses, valueAt } from "../syntax/tree";
import { nameIn, nodeIn } from "./graph/graph";
import { ownJoin, type Join } from "./join";
import type { GroundTruth, SymbolUse } from "./sample";
import { nearestNodes } from "./slips";
import { isTargetId } from "./symbols";

/** Each changes every use of the symbol, and the display name beside a declaration. */
export function replacementsFor(join: Join, written: SymbolUse): Fix[] {
  const { sample, graph } = join;
  const uses = sample.symbolUses.filter(({ id }) => id === written.id);
  return nearestNodes(join, written).map((node) => {
    const { id, display } = nodeIn(graph, node);
    const value = written.role === "target" ? targetIdOf(join, node) : stepIdOf(join, node);
    const changes = uses.flatMap(({ at, role }): Change[] => {
      const displayAt = [...at.slice(0, -1), "display"];
      const needsName = value !== id || valueAt(sample.value, displayAt) !== undefined;
      const isNamed = (role === "target" || role === "entry point") && needsName;
      const naming: Change[] = isNamed
        ? [{ kind: "set", path: displayAt, value: display ?? id, after: "symbolId" }]
        : [];
      return [{ kind: "set", path: at, value }, ...naming];
    });
    return { title: `Change to ${quote(nameIn(graph, node))}`, safety: "review", changes };
  });
}

/** For a target that has a bare name as its id. The schema reports that, and knows nothing of the graph. */
export function bareNameActions(sample: GroundTruth, snapshot: Snapshot, span: Span): Action[] {
  const bare = (parses(sample.document) ? sample.symbolUses : []).find(
    ({ role, id, at }) => role === "target" && !isTargetId(id) && touches(spanOf(sample, at), span),
  );
  const join = bare && ownJoin(snapshot, sample);
  return join ? replacementsFor(join, bare).map((fix) => actionOf(sample, fix)) : [];
}

/** The graph's id. Where the schema forbids that for a target, an id that finds the node by its display name. */
export function targetIdOf(join: Join, node: number): string {
  const id = join.graph.hasOnlyNames ? join.idOf(node) : nodeIn(join.graph, node).id;
  return isTargetId(id) ? id : join.madeIdOf(node);
}

/**
 * The graph's id, unless the sample declares the node under a readable id and its display name. A path must spell its
 * ends as they are declared.
 */
export function stepIdOf(join: Join, node: number): string {
  const own = join.idOf(node);
  const isKept = join.graph.hasOnlyNames || (isTargetId(own) && join.sample.displays.has(own));
  return isKept ? own : nodeIn(join.graph, node).id;
}
