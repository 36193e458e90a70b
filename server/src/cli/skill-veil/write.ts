// How the commands that change entries write them.

import { WriteConflict, WriteFailure } from "../../host/replace";
import { shown } from "../targets";
import { CommandError } from "../terminal";

export const dryRunRemark = "This was a dry run, so nothing was written.";

/** Each conflict means that another command has finished, so this many can write at the same time. */
const mostAttempts = 100;

/** Runs a command again where another has changed a file between its reading and its writing. */
export async function retryingOnConflict(command: () => Promise<number>): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await command();
    } catch (error) {
      if (!(error instanceof WriteFailure)) throw error;
      if (!(error instanceof WriteConflict) || attempt === mostAttempts)
        throw new CommandError(`${shown(error.path)} was not written: ${error.message}.`);
    }
  }
}
