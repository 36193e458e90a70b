// What a test may need that not every machine has. `needs(this, "git")` skips the test, and says why in its title.
import which from "which";

const isPosix = process.platform !== "win32";

const conditions = {
  "symbolic links": () => isPosix,
  "file modes": () => isPosix,
  signals: () => isPosix,
  "POSIX file names": () => isPosix,
  "POSIX paths": () => isPosix,
  Windows: () => !isPosix,
  Linux: () => process.platform === "linux",
};

/** Anything but one of the conditions is the name of a program, such as "git" or "skill-veil". */
export type Need = keyof typeof conditions | (string & {});

export function needs({ test }: Pick<Mocha.Context, "test">, ...wanted: Need[]) {
  const lacking = wanted.find((need) => !(conditions[need]?.() ?? which.sync(need, { nothrow: true })));
  if (lacking === undefined) return;
  if (!test.pending) test.title += ` (needs ${lacking})`;
  test.skip();
}
