// Git behind the Host interface.

import { isFailure, type Failure, type Git } from "../core/host";
import { versionsOf } from "./file-versions";
import { GitFailure, Repository } from "./git";
import { departuresInStep, historyUpTo, uncommittedDepartures } from "./history";
import { causeOf, decode } from "./read";

export const nodeGit: Git = {
  index: (top) =>
    orFailure(() => {
      const index = {
        files: [] as string[],
        sparse: [] as string[],
        submodules: [] as string[],
        links: [] as string[],
      };
      // A record starts with a tag, which is "S" for a file that git keeps off the disk, and then the mode.
      for (const record of Repository.at(top).recordsNow(["ls-files", "-z", "--stage", "-t"])) {
        const name = record.slice(record.indexOf("\t") + 1);
        if (record.startsWith("160000", 2)) index.submodules.push(name);
        else index.files.push(name);
        if (record.startsWith("120000", 2)) index.links.push(name);
        if (record.startsWith("S")) index.sparse.push(name);
      }
      return index;
    }),
  ignored(top, names) {
    // A name that starts with a colon would be a pattern. Git exits with 1 where it ignores none.
    const input = names.map((name) => `./${name}\0`).join("");
    const ignored = orFailure(() =>
      Repository.at(top).recordsNow(["check-ignore", "--no-index", "-z", "--stdin"], input),
    );
    return isFailure(ignored) ? [] : ignored.map((name) => name.slice(2));
  },
  versions: (top, names) => orFailure(() => versionsOf(Repository.at(top), names)),
  texts: (top, ids) =>
    orFailure(() =>
      (ids.length > 0 ? Repository.at(top).blobs(ids) : []).map((bytes) => decode("", bytes).text.slice(0)),
    ),
  head: (top) =>
    orFailure(
      () => Repository.at(top).outputNow(["rev-list", "-1", "--ignore-missing", "HEAD", "--"]).trim() || undefined,
    ),
  history: (top, head) => orFailure(() => historyUpTo(Repository.at(top), head)),
  departures: (top, step) => orFailure(() => departuresInStep(Repository.at(top), step)),
  uncommitted: (top, head) => orFailure(() => uncommittedDepartures(Repository.at(top), head)),
};

function orFailure<T>(ask: () => T): T | Failure {
  try {
    return ask();
  } catch (error) {
    if (error instanceof GitFailure) return { failure: error.message.replace(/\.$/, "") };
    // The scratch index needs room in the temporary folder.
    if ((error as NodeJS.ErrnoException).syscall) return { failure: `git could not be asked: ${causeOf(error)}` };
    throw error;
  }
}
