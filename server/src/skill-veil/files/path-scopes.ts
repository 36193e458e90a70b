// Which paths of waivers and overrides match all the files that another one does.

import { remembered } from "../../base/groups";
import { parsePath, suffixFloor } from "./paths";

/**
 * A node in a tree of paths, read from the file name backwards. Paths that match the same files share a node. `wider`
 * is the parent, which matches all that this node does. The root stands for an entry without a path.
 */
export interface PathScope {
  readonly id: number;
  readonly wider?: PathScope;
}

/** Starts a tree, and gives the function that finds a path's node in it. A long path costs its length once. */
export function pathScopes(): (written: string | undefined) => PathScope {
  const anyPath: PathScope = { id: 0 };
  const [steps, known] = [new Map<string, PathScope>(), new Map<string, PathScope>()];
  const step = (wider: PathScope, name: string): PathScope =>
    remembered(steps, `${wider.id} ${name}`, () => ({ id: steps.size + 1, wider }));
  return (written) =>
    written === undefined
      ? anyPath
      : remembered(known, written, () => {
          const { components, absolute, length } = parsePath(written);
          // A short path matches its own spelling alone, and an absolute one is no other path's suffix.
          const suffix = length < suffixFloor ? anyPath : components.reduceRight(step, anyPath);
          return absolute || length < suffixFloor ? step(suffix, `//${written}`) : suffix;
        });
}

export function* andWider(path: PathScope): Generator<PathScope> {
  for (let at: PathScope | undefined = path; at; at = at.wider) yield at;
}
