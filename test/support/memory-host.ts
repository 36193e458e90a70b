// A disk of plain maps, at a fixed time.

import type { Host } from "../../server/src/core/host";
import { isInside } from "../../server/src/core/paths";
import { unread } from "../../server/src/syntax/source";

export function memoryHost(files: Map<string, string>, now: number): Host {
  const kindOf = (path: string) =>
    files.has(path) ? "file" : [...files.keys()].some((file) => isInside(path, file)) ? "folder" : undefined;
  return {
    stat: (path) => kindOf(path) && { kind: kindOf(path), size: files.get(path)?.length ?? 0 },
    list(folder) {
      const inside = [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
      const names = new Set(inside.map((path) => path.slice(folder.length + 1).split("/")[0]));
      return [...names].map((name) => ({ name, kind: kindOf(`${folder}/${name}`), isLink: false }));
    },
    realPath: (path) => path,
    peek: (path) => files.get(path) ?? { failure: "it does not exist" },
    read: (path) => (files.has(path) ? { path, text: files.get(path), encoding: "utf-8" } : unread(path, "Missing.")),
    bytes: (path) => (files.has(path) ? Buffer.from(files.get(path)) : { failure: "it does not exist" }),
    now: () => now,
    sliceIsOver: () => false,
  };
}
