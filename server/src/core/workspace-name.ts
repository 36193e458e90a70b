// What a file or folder is called in a view or a message.

import { isInside, nameOf, relativeTo } from "./paths";
import type { Snapshot } from "./snapshot";

/** No two paths get the same name. Among several workspace folders, it begins with the one that holds the path. */
export function nameInWorkspace(snapshot: Snapshot, path: string): string {
  const { roots } = snapshot;
  const root = roots.find((each) => isInside(each, path));
  if (root === undefined || roots.some((each) => each !== root && nameOf(each) === nameOf(root))) return path;
  const inRoot = relativeTo(root, path);
  if (roots.length > 1) return inRoot ? `${nameOf(root)}/${inRoot}` : nameOf(root);
  return inRoot || (snapshot.kind(`${root}/${nameOf(root)}`) ? root : nameOf(root));
}
