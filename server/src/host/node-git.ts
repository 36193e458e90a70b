// Git behind the Host interface.

import { isFailure, type Failure, type Git } from "../core/host";
import { GitFailure, Repository } from "./git";
import { departuresInStep, historyUpTo, uncommittedDepartures, versionsOf } from "./history";
import { causeOf, decode } from "./read";

export const nodeGit: Git = {
  index: (top) => ask(top, indexOf),
  ignored(top, names) {
    // A name that starts with a colon would be a pattern. Git exits with 1 where it ignores none.
    const input = names.map((name) => `./${name}\0`).join("");
    const ignored = ask(top, (git) => git.records(["check-ignore", "--no-index", "-z", "--stdin"], input));
    return isFailure(ignored) ? [] : ignored.map((name) => name.slice(2));
  },
  versions: (top, names) => ask(top, (git) => versionsOf(git, names)),
  texts: (top, ids) => ask(top, (git) => git.blobs(ids).map((bytes) => decode("", bytes).text.slice(0))),
  head: (top) => ask(top, (git) => git.head()),
  history: (top, head) => ask(top, (git) => historyUpTo(git, head)),
  departures: (top, step) => ask(top, (git) => departuresInStep(git, step)),
  uncommitted: (top, head) => ask(top, (git) => uncommittedDepartures(git, head)),
};

/** A record starts with a tag, which is "S" for a file that git keeps off the disk, and then the mode. */
function indexOf(repository: Repository): ReturnType<Git["index"]> {
  const records = repository.records(["ls-files", "-z", "--stage", "-t"]);
  const named = (start: RegExp): string[] =>
    records.filter((record) => start.test(record)).map((record) => record.slice(record.indexOf("\t") + 1));
  return { files: named(/^. (?!16)/), links: named(/^. 12/), submodules: named(/^. 16/), sparse: named(/^S/) };
}

function ask<T>(top: string, question: (repository: Repository) => T): T | Failure {
  try {
    return question(Repository.at(top));
  } catch (error) {
    if (error instanceof GitFailure) return { failure: error.message.replace(/\.$/, "") };
    // The scratch index needs room in the temporary folder.
    if ((error as NodeJS.ErrnoException).syscall) return { failure: `git could not be asked: ${causeOf(error)}` };
    throw error;
  }
}
