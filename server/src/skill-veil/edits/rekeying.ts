// The changes that give baseline entries their findings back.

import type { Change } from "../../syntax/change";
import { addIfNew } from "../../base/groups";
import type { BaselineEntry } from "../files/baseline";
import type { Finding } from "../files/finding";
import type { DriftedEntry } from "../moves/drift";
import { keepingOrder } from "./order";

export interface Rekeying {
  readonly entry: BaselineEntry;
  readonly finding: Finding;
}

export function rekeyingOf({ entry, reported }: DriftedEntry): Rekeying {
  return { entry, finding: reported.finding };
}

/** Of several entries that lead to one finding, the first is kept. The `dead` are removed in the same change. */
export function changesFor(rekeyings: readonly Rekeying[], dead: readonly BaselineEntry[] = []): Change[] {
  const taken = new Set<string>();
  const removed = dead.map(({ index }) => index);
  const changes = rekeyings.flatMap(({ entry, finding }): Change[] => {
    if (!addIfNew(taken, finding.fingerprint)) {
      removed.push(entry.index);
      return [];
    }
    const set = (key: string, value: string | null): Change => ({
      kind: "set",
      path: ["entries", entry.index, key],
      value,
    });
    const keepsPath = entry.artifactPath === undefined || entry.artifactPath === finding.artifactPath;
    return [
      set("fingerprint", finding.fingerprint),
      ...(keepsPath ? [] : [set("artifact_path", finding.artifactPath ?? null)]),
    ];
  });
  if (removed.length > 0) changes.push({ kind: "remove", list: ["entries"], indexes: removed });
  return changes.length > 0 ? [...changes, ...keepingOrder("entries")] : [];
}
