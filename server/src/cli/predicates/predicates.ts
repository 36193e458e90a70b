// plumbline predicates

import { matchSets, omissionsOf, selectEntries, statisticsOf } from "../../predicates";
import {
  answerOrder,
  changeKinds,
  missingAnswer,
  shortName,
  solvingAnswers,
  type Criterion,
} from "../../predicates/view-data";
import { groupBy } from "../../base/groups";
import { listOf, quote } from "../../base/quote";
import { openOtherSet, openSet, reportOmissions } from "./predicates-input";
import { counterpartsOf, entryFormats, listedEntries } from "./predicates-output";
import { CommandError, print, warn, withProgress } from "../terminal";

export interface PredicatesArguments {
  readonly format: keyof typeof entryFormats;
  readonly answer?: readonly string[];
  readonly disagree?: boolean;
  readonly outvoted?: string;
  readonly alone?: string;
  readonly contains?: string;
  readonly against?: string;
  readonly change?: string;
}

const answersMeant = new Map([
  ...[...answerOrder, missingAnswer].map((answer): [string, string[]] => [answer, [answer]]),
  ["SOLVED", solvingAnswers],
  ["UNSOLVED", [...answerOrder, missingAnswer].filter((answer) => !solvingAnswers.includes(answer))],
]);

export async function predicates(written: readonly string[], options: PredicatesArguments): Promise<number> {
  const { format, against, change, contains } = options;
  if (change !== undefined && against === undefined) throw new CommandError("--change needs --against.");
  const other = against === undefined ? undefined : await openOtherSet(against);
  const set = await openSet(written);
  const backends = (await withProgress("Counting", statisticsOf(set))).backends.map(({ name }) => name);
  const matched = other && (await withProgress("Comparing", matchSets(set, other)));
  // A backend that only the other set has was not run here, and that can be listed.
  const known = new Set([...backends, ...(matched?.comparison.backends ?? []).map(({ name }) => name)]);
  const criteria = criteriaOf(options, backends, [...known]);
  const chosen = await withProgress(
    "Searching",
    selectEntries(set.snapshot, set, { criteria, text: contains }, matched),
  );
  const counterparts =
    other && matched && counterpartsOf(other.snapshot, (row) => matched.counterpartOf(row, criteria));
  const columns = { backends, otherBackends: matched?.otherBackends };
  await print(entryFormats[format](listedEntries(set.snapshot, chosen, counterparts), columns));
  matched?.comparison.notes.forEach(warn);
  return reportOmissions([...omissionsOf(set), ...(matched?.comparison.omissions ?? [])], [set, other]);
}

function criteriaOf(
  { answer = [], disagree, outvoted, alone, against, change }: PredicatesArguments,
  backends: readonly string[],
  ofBothSets: readonly string[],
): Criterion[] {
  const wanted = answer.map((each) => pairOf("--answer", each, backends, [...answersMeant.keys()]));
  const criteria = [...groupBy(wanted, ({ backend }) => backend)].map(([backend, own]): Criterion => {
    return { kind: "answer", backend, answers: own.flatMap(({ value }) => answersMeant.get(value) ?? []) };
  });
  if (disagree) criteria.push({ kind: "contradiction" });
  if (outvoted !== undefined) criteria.push({ kind: "outvoted", backend: backendNamed(outvoted, backends) });
  if (alone !== undefined) criteria.push({ kind: "unique", backend: backendNamed(alone, backends) });
  if (against !== undefined) criteria.push({ kind: "shared" });
  if (change === undefined) return criteria;
  const { backend, value } = pairOf("--change", change, ofBothSets, changeKinds);
  return [...criteria, { kind: "change", backend, change: value }];
}

/** A backend's full key can hold "=" itself. */
function pairOf<Value extends string>(
  option: string,
  written: string,
  backends: readonly string[],
  values: readonly Value[],
): { backend: string; value: Value } {
  const at = written.lastIndexOf("=");
  const value = values.find((each) => each.toLowerCase() === written.slice(at + 1).toLowerCase());
  if (at < 0 || !value)
    throw new CommandError(`${option} takes a backend, "=" and one of ${listOf(values)}, not ${quote(written)}.`);
  return { backend: backendNamed(written.slice(0, at), backends), value };
}

function backendNamed(name: string, backends: readonly string[]): string {
  const fitting = backends.includes(name) ? [name] : backends.filter((backend) => shortName(backend) === name);
  if (fitting.length > 1)
    throw new CommandError(`${quote(name)} could be ${listOf(fitting.map(quote))}. Give the full key.`);
  const known =
    backends.length > 0
      ? ` There ${backends.length > 1 ? "are" : "is"} ${listOf(backends.slice(0, 20).map(quote), "and")}.`
      : "";
  if (fitting[0] === undefined) throw new CommandError(`No result is of a backend ${quote(name)}.${known}`);
  return fitting[0];
}
