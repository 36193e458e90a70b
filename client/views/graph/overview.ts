// The whole sample as a small map, with one target's paths lit. It is a tree, so it needs no slow layout.

import type { CallPathNode } from "../../../server/src/ground-truth/view-data";
import { groupBy } from "../../../server/src/base/groups";
import { svg } from "../dom";
import { reveal } from "../host";
import { clamp } from "../numbers";
import type { GridCell } from "./layout";
import type { Edge, Graph } from "./select";
import { describe, kindOf } from "./symbol";

const height = 96;
const margin = 9;

/** Each symbol hangs below its first caller, and above the middle of its callees. */
function hang({ nodes, edges }: Graph): Map<string, GridCell> {
  const callees = groupBy(edges, ({ from }) => from);
  const called = new Set(edges.map(({ to }) => to));
  const cells = new Map<string, GridCell>();
  let lanes = 0;
  // The second round reaches cycles that nothing calls.
  for (const top of [...nodes.filter(({ id }) => !called.has(id)), ...nodes]) {
    const stack = [{ id: top.id, rank: 0, isLeaving: false }];
    for (let item; (item = stack.pop());) {
      const { id, rank, isLeaving } = item;
      if (isLeaving) {
        const below = (callees.get(id) ?? [])
          .flatMap(({ to }) => cells.get(to) ?? [])
          .filter((cell) => cell.rank > rank);
        const middle = below.reduce((sum, { lane }) => sum + lane / below.length, 0);
        cells.set(id, { rank, lane: below.length > 0 ? middle : lanes++ });
      } else if (!cells.has(id)) {
        cells.set(id, { rank, lane: 0 });
        stack.push({ id, rank, isLeaving: true });
        for (const { to } of (callees.get(id) ?? []).slice().reverse())
          stack.push({ id: to, rank: rank + 1, isLeaving: false });
      }
    }
  }
  return cells;
}

export function drawOverview(
  whole: Graph,
  lit: readonly Edge[],
  current: string | undefined,
  width: number,
): SVGElement {
  const cells = hang(whole);
  const last = [...cells.values()].reduce(
    (most, { rank, lane }) => ({ rank: Math.max(most.rank, rank), lane: Math.max(most.lane, lane) }),
    { rank: 1, lane: 0 },
  );
  const pitch = (width - 2 * margin) / (last.lane + 1);
  const at = (id: string): { cx: number; cy: number } => {
    const { rank = 0, lane = 0 } = cells.get(id) ?? {};
    return { cx: margin + (lane + 0.5) * pitch, cy: margin + (rank / last.rank) * (height - 2 * margin) };
  };
  const lines = (edges: readonly Edge[], style: string): SVGElement => {
    const ends = edges.map(({ from, to }) => [at(from), at(to)].map(({ cx, cy }) => `${cx},${cy}`));
    return svg("path", { class: style, d: ends.map((pair) => `M${pair.join("L")}`).join("") });
  };
  const dot = (node: CallPathNode): SVGElement => {
    const r = node.id === current ? 6 : clamp(pitch / 2, 2, 4.5);
    const style = `dot ${kindOf(node)}${node.id === current ? " current" : ""}`;
    const circle = svg(
      "circle",
      { class: style, r, ...at(node.id), "data-dot": node.id },
      svg("title", {}, describe(node)),
    );
    circle.addEventListener("click", () => reveal(node.link));
    return circle;
  };
  const dots = whole.nodes.filter((node) => kindOf(node) !== "inner");
  dots.sort((a, b) => Number(a.id === current) - Number(b.id === current));
  return svg(
    "svg",
    { width, height, role: "img", "aria-label": "A map of all paths" },
    lines(whole.edges, "calls"),
    lines(lit, "calls lit"),
    ...dots.map(dot),
  );
}
