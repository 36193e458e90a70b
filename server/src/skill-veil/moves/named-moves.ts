// Names the moves of files as a person would: by the highest folder that has moved as a whole.

import { spelledWithoutLinks } from "../../core/discovery";
import type { Snapshot } from "../../core/snapshot";
import { remembered } from "../../base/groups";
import { sharedEnd } from "../files/former-fingerprints";
import { namesOf } from "../files/paths";

/** A file or a folder, without a leading dot. */
export interface NamedMove {
  readonly from: string;
  readonly to: string;
}

interface MovedFile {
  /** As an entry spells the old path, and a report the new one. */
  readonly written: string;
  readonly now: string;
  readonly formerPath?: string;
}

/**
 * Names each file's move, keyed by `written`. A folder counts as moved if it is gone, and all files that left it went
 * to one place.
 */
export function nameMoves(snapshot: Snapshot, files: readonly MovedFile[]): Map<string, NamedMove> {
  const destinations = new Map<string, Set<string>>();
  const readings = files.map(({ written, now }) => readingsOf(written, now));
  for (const { from, to } of readings.flat()) remembered(destinations, from, () => new Set<string>()).add(to);
  return new Map(
    files.map(({ written, formerPath }, index) => {
      const own = readings[index] ?? [];
      const isWhole = ({ from }: NamedMove, depth: number): boolean => {
        const folder = formerPath?.split("/").slice(0, -depth).join("/");
        const remains = folder && snapshot.kind(folder) && spelledWithoutLinks(snapshot, folder) === folder;
        return depth === 0 || (!remains && destinations.get(from)?.size === 1);
      };
      return [written, own.findLast(isWhole) as NamedMove];
    }),
  );
}

/** The move of the file itself, and then of each folder above it that would explain it. */
function readingsOf(oldPath: string, newPath: string): NamedMove[] {
  const before = namesOf(oldPath);
  const after = namesOf(newPath);
  const kept = Math.max(0, Math.min(sharedEnd(before, after), before.length - 1, after.length - 1));
  return Array.from({ length: kept + 1 }, (_, depth) => ({
    from: before.slice(0, before.length - depth).join("/"),
    to: after.slice(0, after.length - depth).join("/"),
  }));
}
