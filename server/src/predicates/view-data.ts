// What the statistics view asks for and draws. Browser code shares this file.

export const answerOrder = ["VALID", "INVALID", "SOLVABLE", "UNKNOWN", "TIMEOUT", "ERROR"];
export const solvingAnswers = answerOrder.slice(0, 3);
/** Stands for the answer of a backend that has no result for an entry. */
export const missingAnswer = "MISSING";
export const groupings = ["formalism", "machine", "folder", "probcli", "timeout"] as const;
export type EntryGrouping = (typeof groupings)[number];

/** Solver times vary between runs, so only this factor counts as a change. */
export const notableFactor = 2;

/** The columns of a table of backends, by their key. Each has a title, and says what it means and what is better. */
export const figureColumns = {
  attempted: ["Attempted", "predicates that it has a result for"],
  notRun: ["Not run", "predicates that it has no result for"],
  solved: ["Solved", "answered VALID, INVALID or SOLVABLE; higher is better"],
  outvoted: ["Outvoted", "solved, but more backends gave the opposite answer; lower is better"],
  late: ["Late", "solved, but after its timeout; lower is better"],
  unique: ["Alone", "solved by no other backend; higher is better"],
  fastest: ["Fastest", "solved, and by no other backend sooner; higher is better"],
  par2Ns: ["PAR-2", "mean time, where unsolved or not run counts twice the timeout; lower is better"],
  medianNs: ["Median", "median time, solved or not, where not run counts the timeout; lower is better"],
} as const;

export const changeColumns = {
  compared: ["Compared", "distinct texts that it has a result for in both sets"],
  notRunHere: ["Not run here", "with a result only in the other set"],
  notRunThere: ["Not run there", "with a result only in this set"],
  gained: ["Gained", "solved here, and tried in vain in the other set; higher is better"],
  lost: ["Lost", "solved in the other set, and tried in vain here; lower is better"],
  contradicted: ["Contradicted", "VALID in one set and INVALID in the other; lower is better"],
  slowed: ["Slowed", `solved in both, and more than ${notableFactor} times as slow here; lower is better`],
  quickened: ["Quickened", `solved in both, and more than ${notableFactor} times as fast here; higher is better`],
} as const;

export type FigureKind = keyof typeof figureColumns;
export type ChangeKind = keyof typeof changeColumns;
export const changeKinds = Object.keys(changeColumns) as ChangeKind[];
export const noCrossCheck = "No contradiction could be found: no predicate has two answers of VALID or INVALID.";

export interface Performance {
  /** Entries with a result. */
  attempted: number;
  solved: number;
  /** Null where an unsolved result states no timeout, or there is no result. */
  par2Ns: number | null;
}

export interface BackendFigures extends Performance, Record<Exclude<FigureKind, "par2Ns" | "medianNs">, number> {
  name: string;
  /** Answers that were never given are absent. */
  answers: Record<string, number>;
  medianNs: number | null;
}

export interface Figures {
  predicates: number;
  contradictions: number;
  /** Entries with two answers of VALID or INVALID. Only these can show a contradiction. */
  crossChecked: number;
  backends: BackendFigures[];
  /** Solves what any backend solves, and has the lowest score of each entry. */
  virtualBest: Performance;
}

export interface Statistics extends Figures {
  files: number;
  machines: number;
  distinctPredicates: number;
  /** What the figures leave out, such as files that do not parse. */
  omissions: string[];
  /** What a reader of the figures must know, such as that they pool different timeouts. */
  notes: string[];
}

export interface GroupFigures extends Figures {
  name: string;
}

/** In distinct texts. `crossChecked` ones have VALID or INVALID in both sets, so only they can be contradicted. */
export type BackendChanges = { name: string } & Record<ChangeKind | "crossChecked", number>;

export interface SetComparison {
  /** Entries of the other set. */
  predicates: number;
  /** Entries of this set whose text occurs in the other. */
  shared: number;
  /** Entries of the other set whose text does not occur in this one. */
  onlyThere: number;
  backends: BackendChanges[];
  omissions: string[];
  notes: string[];
}

/** `solved` entries were each solved in at most `ns`. */
export interface CactusLine {
  /** Absent for the virtual best. */
  backend?: string;
  points: { solved: number; ns: number }[];
  /** The shortest and the longest that the backend's results state. */
  timeoutsNs: number[];
}

export const duelOutcomes = ["x faster", "y faster", "tie", "only x", "only y", "neither", "not run"] as const;
export type DuelOutcome = (typeof duelOutcomes)[number];

/** Entries with about the same two times are one point, so the plot's cost does not grow with the data. */
export interface Scatter {
  x: string;
  y: string;
  cellsPerDecade: number;
  /** A cell of null means unsolved. An entry that either backend did not run has no point. */
  points: { x: number | null; y: number | null; count: number }[];
  outcomes: Record<DuelOutcome, number>;
}

/** A condition on entries. One without a backend speaks of all together. */
export type Criterion =
  | { kind: "answer"; backend: string; answers: string[] }
  | { kind: "solved"; backend?: string; withinNs?: number }
  | { kind: "unique" | "fastest" | "late" | "outvoted"; backend: string }
  | { kind: "unsolved" | "notRun" | "contradiction" | "distinct" | "shared" }
  | { kind: "group"; by: EntryGrouping; name: string }
  | { kind: "duel"; x: string; y: string; outcome: DuelOutcome }
  | { kind: "cell"; backend: string; cell: number | null; cellsPerDecade: number }
  | { kind: "change"; backend: string; change: ChangeKind };

export interface ListQuery {
  title: string;
  criteria: Criterion[];
  /** Must occur in the predicate, the machine's path or the file's name, in any letter case. */
  text?: string;
  page?: number;
}

/** Finds an entry by its text, which lasts through edits and formatting, as an offset does not. */
export interface EntryKey {
  file: string;
  textKey: number;
  /** Decides between repeats of one text. */
  index: number;
}

export interface ListedOccurrence {
  key: EntryKey;
  file: string;
  machine: string;
  results: { backend: string; answer: string; timeNs: number | null }[];
}

export interface ListedPredicate extends ListedOccurrence {
  label: string;
  /** In a comparison's list, the entry of the other set. Its backends have the names of their partners in this set. */
  other?: ListedOccurrence;
}

export const pageSize = 50;

export interface EntryList {
  query: ListQuery;
  total: number;
  page: number;
  entries: ListedPredicate[];
}

/** All that the user has chosen in the view. */
export interface ViewChoices {
  by?: EntryGrouping;
  x?: string;
  y?: string;
  list?: ListQuery;
}

export interface StatisticsView extends Statistics {
  /** The files and folders that were asked for. */
  covers: string[];
  cactus: CactusLine[];
  scatter?: Scatter;
  /** The largest; `total` counts them all. */
  groups: { by: EntryGrouping; total: number; largest: GroupFigures[] };
  against?: SetComparison & { covers: string[] };
  list?: EntryList;
  /** Files of either set that are open in the editor and do not parse, as happens while typing. */
  brokenWhileOpen: string[];
}

/** "Not run" and "Outvoted" are left out where they would hold only zeros. */
export function figureKindsOf(backends: readonly BackendFigures[]): FigureKind[] {
  const all = Object.keys(figureColumns) as FigureKind[];
  return all.filter((kind) => (kind !== "notRun" && kind !== "outvoted") || backends.some((each) => each[kind] > 0));
}

/** False where a count of zero would say only that there was nothing to judge by. */
export function isKnown({ compared, crossChecked }: BackendChanges, kind: ChangeKind): boolean {
  if (kind === "compared" || kind === "notRunHere" || kind === "notRunThere") return true;
  return (kind === "contradicted" ? crossChecked : compared) > 0;
}

export function comparesSets({ kind }: Criterion): boolean {
  return kind === "shared" || kind === "change";
}

/** Without the settings in brackets. */
export function shortName(backend: string): string {
  return backend.replace(/(?<!^)\[[^]*/, "");
}

/** Never rounds some to none, or nearly all to all. */
export function percentage(part: number, whole: number): string {
  const share = whole > 0 ? (100 * part) / whole : 0;
  if (share > 0 && share < 0.1) return "<0.1%";
  return share > 99.9 && share < 100 ? ">99.9%" : `${Number(share.toFixed(1))}%`;
}
