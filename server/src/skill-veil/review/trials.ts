// Asks the scanner what it would find if a file had another text. Starting it takes most of a second, so the questions
// of all trials are put to it together, round by round.

import { remembered } from "../../base/groups";
import type { SourceFile } from "../../syntax/source";
import type { Finding } from "../files/finding";

/** Another text for a file of the project. */
export interface TrialText {
  readonly path: string;
  readonly text: string;
}

export type TrialFinding = Pick<Finding, "ruleId" | "matchValue">;

/** Gives the findings in each text, or why the scanner cannot be asked. */
export type TrialScanner = (
  texts: readonly TrialText[],
) => Promise<readonly (readonly TrialFinding[])[] | { readonly failure: string }>;

/** Yields texts for one file, and is given the findings in each. */
export type Trial<T = void> = Generator<readonly string[], T, readonly (readonly TrialFinding[])[]>;

export interface FileTrial {
  readonly file: SourceFile;
  /** `textsWorthTrying` tells a search how many texts to try in the coming round. More make for fewer rounds. */
  start(textsWorthTrying: () => number): Trial;
}

/** The scanner reads about this much in the time that it takes to start. */
const roundSize = { texts: 100, characters: 400_000 };

/** Returns why the scanner could not be asked. The trials that were still open then stay unfinished. */
export async function runTrials(trials: readonly FileTrial[], scan: TrialScanner): Promise<string | undefined> {
  let share = 1;
  let open = trials.map((each) => {
    const trial = each.start(() => share);
    return { file: each.file, trial, step: trial.next() };
  });
  while ((open = open.filter(({ step }) => !step.done)).length > 0) {
    const texts: TrialText[] = [];
    // The findings of one file begin with the same questions.
    const places = new Map<string, number>();
    const placesByTrial = open.map(({ file: { path }, step }) =>
      (step.value ?? []).map((text) => remembered(places, `${path}\0${text}`, () => texts.push({ path, text }) - 1)),
    );
    const results = await scan(texts);
    if ("failure" in results) return results.failure;
    const size = open.reduce((sum, { file }) => sum + file.text.length, 0);
    share = Math.ceil(Math.min(roundSize.texts / open.length, roundSize.characters / size));
    for (const [index, each] of open.entries())
      each.step = each.trial.next((placesByTrial[index] ?? []).map((place) => results[place] ?? []));
  }
  return undefined;
}
