// Turns the grid into pixels for a pane of a given width.

import { clamp } from "../numbers";
import type { GridCell, Grid } from "./layout";

export const nodeHeight = 38;
const margin = 12;
const chainRankGap = 16;
const tightRankGap = 30;
const wideRankGap = 64;
const laneGap = 12;
const narrowestNode = 112;
const scrollingNode = 156;
const widestNode = 420;

export interface Geometry {
  downward: boolean;
  nodeWidth: number;
  rankGap: number;
  width: number;
  height: number;
}

/** Prefers left to right, and goes top to bottom where that leaves more of each label visible. */
export function fit(grid: Grid, paneWidth: number, wantedNodeWidth: number): Geometry {
  const room = (count: number, gap: number): number => Math.floor((paneWidth - 2 * margin + gap) / count - gap);
  const span = (count: number, size: number, gap: number): number => count * (size + gap) - gap + 2 * margin;
  const wanted = clamp(wantedNodeWidth, narrowestNode, widestNode);
  const roomAcross = room(grid.ranks, tightRankGap);
  const roomDown = room(grid.lanes, laneGap);
  const downward = roomAcross < wanted && roomDown > roomAcross && roomDown >= narrowestNode;
  const available = downward ? roomDown : roomAcross;
  // Once the drawing has to scroll sideways anyway, squeezing labels and edges gains nothing.
  const scrolls = available < narrowestNode;
  const rankGap = scrolls ? wideRankGap : downward && grid.lanes === 1 ? chainRankGap : tightRankGap;
  const nodeWidth = Math.min(wanted, scrolls ? scrollingNode : available);
  return {
    downward,
    nodeWidth,
    rankGap,
    width: downward ? span(grid.lanes, nodeWidth, laneGap) : span(grid.ranks, nodeWidth, rankGap),
    height: downward ? span(grid.ranks, nodeHeight, rankGap) : span(grid.lanes, nodeHeight, laneGap),
  };
}

/** The top left corner of the node in `cell`. */
export function corner({ downward, nodeWidth, rankGap }: Geometry, { rank, lane }: GridCell): { x: number; y: number } {
  return downward
    ? { x: margin + lane * (nodeWidth + laneGap), y: margin + rank * (nodeHeight + rankGap) }
    : { x: margin + rank * (nodeWidth + rankGap), y: margin + lane * (nodeHeight + laneGap) };
}

export function loopPath(geometry: Geometry, cell: GridCell): string {
  const { x, y } = corner(geometry, cell);
  return `M${x + geometry.nodeWidth - 42},${y} c0,-13 22,-17 22,0`;
}

/** Runs straight through each rank and bends only in the gaps, so that it passes behind no node. */
export function edgePath(geometry: Geometry, from: GridCell, crossings: GridCell[], to: GridCell): string {
  const { downward, nodeWidth, rankGap } = geometry;
  const direction = Math.sign(to.rank - from.rank);
  const reach = (direction * (downward ? nodeHeight : nodeWidth)) / 2;
  const bend = direction * rankGap * 0.4;
  const arrow = direction * 6;
  // An edge that closes a cycle keeps clear of the edge it answers.
  const aside = direction < 0 ? 10 : 0;
  const at = (cell: GridCell, along: number): string => {
    const { x, y } = corner(geometry, cell);
    const across = cell === from || cell === to ? aside : 0;
    return `${x + nodeWidth / 2 + (downward ? across : along)},${y + nodeHeight / 2 + (downward ? along : across)}`;
  };

  let path = `M${at(from, reach)}`;
  let previous = from;
  for (const cell of [...crossings, to]) {
    path += ` C${at(previous, reach + bend)} ${at(cell, -reach - arrow - bend)} ${at(cell, -reach - arrow)}`;
    path += ` L${at(cell, cell === to ? -reach : reach)}`;
    previous = cell;
  }
  return path;
}
