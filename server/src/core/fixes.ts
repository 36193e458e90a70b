// The shapes that most fixes have.

import { quote } from "../base/quote";
import type { Change } from "../syntax/change";
import type { Scalar, Value } from "../syntax/spelling";
import type { Path } from "../syntax/tree";
import type { Fix } from "./rule";

export function setTo(title: string, path: Path, value: Value, safety: Fix["safety"] = "review"): Fix {
  return { title, safety, changes: [{ kind: "set", path, value }] };
}

export function changeTo(path: Path, value: Scalar, safety?: Fix["safety"]): Fix {
  return setTo(`Change to ${typeof value === "string" ? quote(value) : value}`, path, value, safety);
}

export function renameTo(path: Path, name: string): Fix {
  return { title: `Rename to "${name}"`, safety: "review", changes: [{ kind: "rename", path, name }] };
}

export function removalOf(
  title: string,
  listKey: string,
  entries: readonly { readonly index: number }[],
  safety: Fix["safety"] = "review",
): Fix {
  return { title, safety, changes: [{ kind: "remove", list: [listKey], indexes: entries.map(({ index }) => index) }] };
}

/** A fix that needs a look, and so is never applied along with the safe ones. */
export function fixOf(title: string, ...changes: readonly (Change | readonly Change[])[]): Fix {
  return { title, safety: "review", changes: changes.flat() };
}
