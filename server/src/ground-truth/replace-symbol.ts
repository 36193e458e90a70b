// Puts a node of the graph in the place of a symbol that was written wrongly.

import { actionOf } from "../core/actions";
import type { Action } from "../core/results";
import type { Fix } from "../core/rule";
import type { Snapshot } from "../core/snapshot";
import type { Change } from "../syntax/change";
import { quote } from "../base/quote";
import { spanOf } from "../syntax/region";
import { touches, type Span } from "../syntax/text";
import { parses } from "../syntax/tree";
import { fieldChanges } from "./fill";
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
    const value = written.role === "path" ? join.idOf(node) : join.newIdOf(node, written.role === "target");
    const display = nameIn(graph, node);
    const changes = uses.flatMap(({ at, role }): Change[] => {
      const isDeclaration = role === "target" || role === "entry point";
      const isNamed = isDeclaration && (value !== nodeIn(graph, node).id || sample.displays.has(written.id));
      return [{ kind: "set", path: at, value }, ...fieldChanges(sample, at.slice(0, -1), isNamed ? { display } : {})];
    });
    return { title: `Change to ${quote(display)}`, safety: "review", changes };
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
