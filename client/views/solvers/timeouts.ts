// The timeouts that a plot draws, so that a reader can tell how long the backends were given.

import { formatDuration } from "../../../server/src/predicates/duration";
import type { CactusLine } from "../../../server/src/predicates/view-data";

export const timeoutStroke = { stroke: "var(--text)", strokeOpacity: 0.8, strokeDasharray: "6 3" };

/** The distinct ones, shortest first. */
export function timeoutsOf(lines: readonly CactusLine[]): number[] {
  return [...new Set(lines.flatMap(({ timeoutsNs }) => timeoutsNs))].sort((a, b) => a - b);
}

/** A sentence for the caption. It names the backends where their timeouts differ. */
export function aboutTimeouts(lines: readonly CactusLine[], brief: (name: string) => string): string {
  const own = lines.flatMap(({ backend, timeoutsNs }) =>
    backend === undefined ? [] : { backend, text: timeoutsNs.map(formatDuration).join(" to ") || "not stated" },
  );
  const { length } = timeoutsOf(lines);
  if (length === 0) return "The data states no timeout.";
  if (length === 1 && new Set(own.map(({ text }) => text)).size === 1)
    return `Straight dashes mark the timeout of ${own[0]?.text}.`;
  return `Straight dashes mark the timeouts: ${own.map(({ backend, text }) => `${brief(backend)} ${text}`).join(", ")}.`;
}
