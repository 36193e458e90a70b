// plumbline score
import { filesUnder } from "../../core/discovery";
import { nameOf } from "../../core/paths";
import { formatsRead, hasNamesakeFormat, namesakeRefusal, scoreOf, withoutCopiesIn } from "../../ground-truth";
import { percentage, scoredTargets, type Score } from "../../ground-truth/view-data";
import { localPath } from "../../host/paths";
import { count } from "../../base/quote";
import { comparisonFormats, scoreFormats } from "./score-output";
import { currentFolder, filesOfFormat, openTargets, shown, warnOfBlindSpots, type Targets } from "../targets";
import { CommandError, print, warn, withProgress } from "../terminal";

export interface ScoreArguments {
  readonly format: keyof typeof scoreFormats;
  readonly graphs?: readonly string[];
  readonly minPrecision?: number;
  readonly minRecall?: number;
}

const mostNotes = 10;

export async function score(written: readonly string[], options: ScoreArguments): Promise<number> {
  const targets = openTargets(written);
  const folders = options.graphs?.map(localPath) ?? [];
  for (const folder of folders)
    if (targets.snapshot.kind(folder) !== "folder") throw new CommandError(`${shown(folder)} is not a folder.`);
  const found = filesOfFormat(targets, ["ground-truth"], "ground truth");
  const paths = withoutCopiesIn(folders, found);
  const scores: Score[] = [];
  for (const folder of folders.length > 0 ? folders : [undefined])
    scores.push(await withProgress("Scoring", scoreOf(targets.snapshot, paths, currentFolder, folder)));
  const [only, second] = scores as [Score, ...Score[]];
  await print(second ? comparisonFormats[options.format](scores) : scoreFormats[options.format](only));

  const isBlind = warnOfBlindSpots(targets);
  warnOfNamesakes(targets, found);
  const omissions = new Set(scores.flatMap((each) => each.omissions));
  omissions.forEach((omission) => warn(omission));
  for (const { notes } of scores) {
    notes.slice(0, mostNotes).forEach((note) => warn(note));
    if (notes.length > mostNotes) warn(`The same holds for ${count(notes.length - mostNotes, "more sample")}.`);
  }
  if (paths.length === 0) throw new CommandError("Found no ground truth.");
  const idle = scores.find(({ total }) => scoredTargets(total) === 0);
  if (idle) throw new CommandError(`No target could be scored. ${whyIdle(idle)}`.trim());
  const shortfalls = scores.flatMap((each) => shortfallsOf(each, options));
  shortfalls.forEach((shortfall) => warn(shortfall));
  return isBlind || omissions.size > 0 || shortfalls.length > 0 ? 1 : 0;
}

/** Warns of files named ground-truth.json that have another format. A user would assume that they were scored. */
function warnOfNamesakes({ snapshot, folders }: Targets, samples: readonly string[]): void {
  const known = new Set(samples);
  const [first, ...others] = folders
    .flatMap((folder) => filesUnder(snapshot, folder))
    .filter((path) => nameOf(path) === "ground-truth.json" && !known.has(path))
    .filter((path) => hasNamesakeFormat(snapshot.read(path)?.text ?? ""));
  const more = others.length > 0 ? `, like ${count(others.length, "more file")}` : "";
  if (first) warn(`${shown(first)} is not scored${more}. ${namesakeRefusal}`);
}

function whyIdle({ graphs, graphsFolder, omissions }: Score): string {
  if (graphs > 0 || omissions.length > 0)
    return graphsFolder === undefined ? "" : `The graphs are those in ${graphsFolder}.`;
  return graphsFolder === undefined
    ? `Found no call graph beside these samples. ${formatsRead}`
    : `Found no call graph for these samples in ${graphsFolder}.`;
}

/** An undefined rate (0 of 0) fails every threshold above 0. Otherwise an analyser could pass by finding nothing. */
function shortfallsOf({ total, graphsFolder }: Score, { minPrecision = 0, minRecall = 0 }: ScoreArguments): string[] {
  const rates = [
    ["precision", total.precision, minPrecision],
    ["recall", total.recall, minRecall],
  ] as const;
  return rates.flatMap(([name, reached, least]) => {
    if ((reached ?? 0) >= least) return [];
    const subject = `The ${name}${graphsFolder === undefined ? "" : ` of ${graphsFolder}`}`;
    const value = reached === null ? "undefined, as no target counts towards it" : percentage(reached);
    return `${subject} is ${value}. --min-${name} asks for ${percentage(least)}.`;
  });
}
