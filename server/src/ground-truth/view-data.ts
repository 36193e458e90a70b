// What the call paths view draws. Browser code shares this file.

import type { SourceLink } from "../core/source-link";

export interface CallPathNode {
  /** The symbol id, unique in the graph. */
  id: string;
  /** The display name, or the id where there is none. */
  label: string;
  /** Set on entry points: the phase, or "" while it is missing. */
  phase?: string;
  /** Set on targets. `state` is a lattice code such as "CR", or "?" while it is invalid. */
  target?: { state: string; stateName: string; reachable: boolean | null };
  link: SourceLink;
}

export interface CallPaths {
  title: string;
  nodes: CallPathNode[];
  /** Each pair of neighbours on some path, once. `targets` lists the targets whose paths use it. */
  edges: { from: string; to: string; targets: string[] }[];
  /** Why the drawing may be incomplete. */
  notice?: string;
}
