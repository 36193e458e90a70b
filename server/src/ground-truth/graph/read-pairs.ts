// Reads a caller and its callee from each line.

import type { Steps } from "../../base/steps";
import type { Text } from "../../syntax/text";
import { linesIn, quoted, unquoted } from "../../syntax/token-stream";
import { GraphBuilder } from "./builder";

const linesPerStep = 1024;
const pair = new RegExp(String.raw`^(${quoted}|[^\s"]+)\s+(?:\S*->\s+)?(${quoted}|[^\s"]+)$`);
/** Between tabs, a name may have spaces without being quoted. */
const pairWithTab = /^([^\t]+)\t(?:\S*->\t)?([^\t]+)$/;

export function* readPairs(text: Text): Steps<GraphBuilder> {
  const graph = new GraphBuilder(true);
  const lines = linesIn(text);
  for (let number = 1, line = lines.next(); line !== ""; number++, line = lines.next()) {
    if (number % linesPerStep === 0) yield lines.offset;
    const written = line.trim();
    if (written === "" || written.startsWith("#")) continue;
    const [, caller, callee] = pair.exec(written) ?? pairWithTab.exec(written) ?? [];
    if (!caller || !callee || callee === "->") throw new Error(`its line ${number} is not a pair of names`);
    graph.calls.pushPair(graph.numberOf(unquoted(caller)), graph.numberOf(unquoted(callee)));
  }
  return graph;
}
