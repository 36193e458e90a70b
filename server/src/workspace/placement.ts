// Works out where a report's paths are on this machine. A report does not record the folder that it was made in.
import type { Finding } from "../formats/skill-veil/finding";
import { namesOf } from "../formats/skill-veil/paths";
import type { ReportFile } from "../formats/skill-veil/report";
import { groupBy } from "../syntax/groups";
import type { LocalFiles } from "./local-files";
import { folderOf, foldersUpTo, isInside, resolveFrom } from "./local-paths";
import { occursIn } from "./locate";

export interface Placement {
  /** The local path, which need not exist, or undefined where that cannot be told. */
  readonly place: (reported: string) => string | undefined;
  /** Equal for placements that place alike. */
  readonly key: string;
  /** The report may as well be of a copy, or of another project with the same file names. */
  readonly guessed: boolean;
}

export const nowhere: Placement = { place: () => undefined, key: "", guessed: false };

/** Replaces the leading names of a path by a local folder. */
interface Move {
  readonly drop: readonly string[];
  readonly base: string;
  readonly guessed?: boolean;
}

interface Tally {
  readonly found: number;
  /** The files that have their findings' text. */
  readonly confirmed: number;
  /** The files that agree in more than a name as common as SKILL.md. */
  readonly named: number;
}

const sampleSize = 24;
const mostMoves = 64;

/** One scan has one argument, so all its paths vote for one move. A path alone could be a deleted file's. */
export function placementOf(report: ReportFile, local: LocalFiles, mappings: ReadonlyMap<string, string>): Placement {
  const mapped = [...mappings]
    .map(([prefix, folder]): Move => ({ drop: namesOf(prefix), base: resolveFrom(local.root, folder) }))
    .sort((a, b) => b.drop.length - a.drop.length);
  const byMapping = (path: string): string | undefined =>
    mapped.reduce<string | undefined>((found, move) => found ?? moved(path, move, local), undefined);

  const witnesses = new Map<string, Finding[]>();
  for (const { skillPath, findings } of report.targets ?? []) {
    if (!witnesses.has(skillPath)) witnesses.set(skillPath, []);
    for (const finding of findings) {
      if (finding.artifactPath === undefined) continue;
      const known = witnesses.get(finding.artifactPath);
      if (!known) witnesses.set(finding.artifactPath, [finding]);
      else if (known.length < 3) known.push(finding);
    }
  }
  const moves = new Map<string, Move | undefined>();
  const unmapped = [...witnesses.keys()].filter((path) => byMapping(path) === undefined);
  for (const [anchor, paths] of groupBy(unmapped, anchorOf)) {
    const step = Math.ceil(paths.length / sampleSize);
    const sample = paths.filter((_, index) => index % step === 0);
    moves.set(anchor, new Election(sample, witnesses, local, folderOf(report.file.path)).winner());
  }
  const place = (path: string): string | undefined => {
    const move = moves.get(anchorOf(path));
    return byMapping(path) ?? (move && moved(path, move, local));
  };
  return { place, key: JSON.stringify([...moves]), guessed: [...moves.values()].some((move) => move?.guessed) };
}

export function isAbsolute(path: string): boolean {
  return /^([a-z]:)?[\\/]/i.test(path);
}

function anchorOf(path: string): string {
  return isAbsolute(path) ? `/${namesOf(path)[0]}` : "";
}

function moved(path: string, { drop, base }: Move, local: LocalFiles): string | undefined {
  const names = namesOf(path);
  const fits = names.length > drop.length && drop.every((name, index) => names[index] === name);
  return fits ? local.resolve(`./${names.slice(drop.length).join("/")}`, base) : undefined;
}

class Election {
  private readonly absolute: boolean;
  /** The move that takes the paths as they are. */
  private readonly plain: Move | undefined;

  constructor(
    private readonly sample: readonly string[],
    private readonly witnesses: ReadonlyMap<string, readonly Finding[]>,
    private readonly local: LocalFiles,
    private readonly reportFolder: string,
  ) {
    const [first = ""] = sample;
    this.absolute = isAbsolute(first);
    if (!this.absolute) this.plain = { drop: [], base: local.root };
    else if (local.resolve(first)) this.plain = { drop: namesOf(local.boundary), base: local.boundary };
  }

  winner(): Move | undefined {
    const { plain, sample } = this;
    // Reading the paths as they are needs no search of the disk, so it is tried first.
    const tally = plain && this.tally(plain);
    if (tally?.found === sample.length && (this.absolute || tally.confirmed > 0)) return plain;

    const ranked = this.candidates()
      .map((move) => ({ move, ...this.tally(move) }))
      .filter((each) => each.move === plain || this.isCredible(each.move, each))
      .map(({ move, found, confirmed, named }) => ({
        move: move === plain || (named > 0 && !this.dropsForeignFolder(move)) ? move : { ...move, guessed: true },
        score: [found, confirmed, Number(move === plain), -move.drop.length, Number(this.isNatural(move))],
      }))
      .sort((a, b) => compare(b.score, a.score));
    const [best, second] = ranked;
    return best && second && compare(best.score, second.score) === 0 ? undefined : best?.move;
  }

  private candidates(): Move[] {
    const { local, plain } = this;
    const moves = new Map<string, Move>();
    const add = (move: Move): void => {
      const key = `${move.drop.join("/")}\0${move.base}`;
      if (!moves.has(key) && moves.size < mostMoves) moves.set(key, move);
    };
    if (plain) add(plain);
    // A report made in this very folder names its files exactly.
    if (plain && this.absolute) return [plain];
    for (const path of this.sample) {
      const names = namesOf(path);
      const tryMove = (move: Move): void => void (local.has(moved(path, move, local)) && add(move));
      for (let size = 0; size < names.length; size++) tryMove({ drop: names.slice(0, size), base: local.root });
      for (const base of foldersUpTo(this.reportFolder, local.root)) tryMove({ drop: [], base });
    }
    for (const path of this.sample) {
      const names = namesOf(path);
      const { items, shared } = local.sharingLongestEnd(path);
      // Too many namesakes to tell apart.
      if (items.length > mostMoves / 2 || (shared < names.length && !this.absolute)) continue;
      for (const file of items) {
        const base = file.split("/").slice(0, -shared).join("/");
        if (isInside(local.root, base)) add({ drop: names.slice(0, -shared), base });
      }
    }
    return [...moves.values()];
  }

  private tally(move: Move): Tally {
    const tally = { found: 0, confirmed: 0, named: 0 };
    for (const path of this.sample) {
      const file = moved(path, move, this.local);
      if (!this.local.has(file)) continue;
      const names = namesOf(path);
      const source = this.local.disk.read(file);
      tally.found++;
      if (source && this.witnesses.get(path)?.some((finding) => occursIn(source, finding))) tally.confirmed++;
      const sameFolder = names.at(-2) === namesOf(file).at(-2);
      if (sameFolder || (move.drop.length === 0 && this.isNatural(move))) tally.named++;
    }
    return tally;
  }

  private isCredible(move: Move, { found, confirmed, named }: Tally): boolean {
    if (found === 0 || confirmed + named === 0) return false;
    if (!this.dropsForeignFolder(move) || found > 1) return true;
    // One such path is as likely a deleted copy's, unless much of it agrees.
    const kept = Math.max(...this.sample.map((path) => namesOf(path).length)) - move.drop.length;
    return kept >= (confirmed > 0 ? 2 : 3);
  }

  /** A scan from a parent folder starts its paths with this folder's name, unless the checkout had another. */
  private dropsForeignFolder({ drop }: Move): boolean {
    return !this.absolute && !this.local.isSpelledFromParent(drop);
  }

  /** A report is usually saved in or below the folder that was scanned. */
  private isNatural({ base }: Move): boolean {
    return base === this.local.root || isInside(base, this.reportFolder);
  }
}

function compare(a: readonly number[], b: readonly number[]): number {
  return a.reduce((order, value, index) => order || value - (b[index] ?? 0), 0);
}
