// Which files the reports have read, and which local files a path from some scan stands for.

import { childOf, folderOf, foldersUpTo, resolveFrom } from "../../core/paths";
import { settingsAt } from "../../core/projects";
import { cached, type Snapshot } from "../../core/snapshot";
import { groupBy } from "../../base/groups";
import { canSilence } from "../files/directives";
import { asciiLower } from "../files/fingerprint";
import { isAbsolute, isFromDot, namesOf } from "../files/paths";
import { ownInput, type ScanSetup } from "../files/report";
import { isBuiltInRule } from "../files/thinning";
import { keptReport } from "../project/reports";
import { rulePackDigestAt } from "../project/rule-packs";
import { agentFilesAt } from "../agent-files/agent-files";
import { factsOf, isAsStamped } from "../agent-files/content";
import { isLink } from "../agent-files/listing";
import { isScript, sweptWith } from "../agent-files/sweep";
import { evidenceAt, type Evidence } from "./evidence";
import type { Scan } from "./newest-scans";
import { directivesAt, silencedFiles } from "./silenced";

type PlacedScan = Scan & { readonly file: string };

export const coverageAt = cached((snapshot, root) => new Coverage(evidenceAt(snapshot, root)));

export class Coverage {
  private readonly snapshot: Snapshot;
  private readonly scansByFile: ReadonlyMap<string, readonly PlacedScan[]>;
  /** Without the additional scans, each of which reads only its own file. */
  private readonly scansByFolder: ReadonlyMap<string, readonly PlacedScan[]>;

  constructor(private readonly evidence: Evidence) {
    const placed = evidence.scans.filter((scan): scan is PlacedScan => scan.file !== undefined);
    this.snapshot = evidence.local.snapshot;
    this.scansByFile = groupBy(placed, ({ file }) => file);
    this.scansByFolder = groupBy(
      placed.filter(({ target }) => !target.isAdditional),
      ({ file }) => folderOf(file),
    );
  }

  /** What our own scan ran with, where one is in use. */
  get setup(): ScanSetup | undefined {
    return this.evidence.scans.find(({ target }) => target.inputs)?.report.targets?.[0]?.setup;
  }

  /** Whether a scan has read the file, as it is now or as it was. */
  covers(file: string): boolean {
    return this.readersOf(file).length > 0 || this.evidence.findingsIn(file).length > 0;
  }

  /** Whether a scan has read the file as it is now. A report that is older than the file has not. */
  hasRead(file: string): boolean {
    return this.readersOf(file).some((scan) => this.hasReadAsItIs(scan, file));
  }

  /**
   * Whether a covered file must be scanned again. Only the report that Scan keeps can go out of date, and only while
   * the settings name no reports. Any other report is trusted as it is, because it may come from another checkout.
   */
  isOutdated(file: string): boolean {
    const { root } = this.evidence.local;
    const readers = this.readersOf(file);
    const isKept = ({ report }: Scan): boolean => report.file.path === childOf(root, keptReport);
    if (settingsAt(this.snapshot, root).reports || readers.length === 0 || !readers.every(isKept)) return false;
    return !this.hasRead(file) || readers.some((scan) => scan.file === file && this.hasOtherScriptsNow(scan));
  }

  /** Whether the scan had this rule. Undefined where the reports do not say which rule packs were loaded. */
  hasLoaded(ruleId: string): boolean | undefined {
    const id = asciiLower(ruleId);
    if (isBuiltInRule(id) || this.evidence.byRule.has(id)) return true;
    const reports = new Set(this.evidence.scans.map(({ report }) => report));
    const setups = [...reports].map(({ targets }) => targets?.[0]?.setup);
    if (setups.length === 0 || setups.includes(undefined)) return undefined;
    return setups.every((setup) => setup?.rules.some((each) => asciiLower(each) === id));
  }

  /**
   * Whether the reports have all findings of the file. They do not if inline text dropped some that the report only
   * counts. An entry for such a finding must not be called dead.
   */
  isAllKnownOf(file: string): boolean {
    const silence = silencedFiles(this.snapshot).get(file);
    return this.covers(file) && (!silence || silence.isKnown || !directivesAt(this.snapshot, file).some(canSilence));
  }

  private readersOf(file: string): PlacedScan[] {
    const readers = [...(this.scansByFile.get(file) ?? [])];
    for (const folder of foldersUpTo(folderOf(file), this.evidence.local.boundary))
      for (const scan of this.scansByFolder.get(folder) ?? [])
        if (scan.file !== file && this.readsAlong(scan, file)) readers.push(scan);
    return readers;
  }

  private readsAlong(scan: PlacedScan, file: string): boolean {
    const { target, placement } = scan;
    if (target.inputs && !Object.hasOwn(target.inputs, inputNameOf(scan, file))) return false;
    if (sweptSetOf(this.snapshot, scan.file).has(file)) return true;
    // A report lists a file that an entry file refers to, even where a link kept the scanner from reading it.
    return (
      this.evidence.pathsByFile.has(file) &&
      !isLink(this.snapshot, file) &&
      target.artifacts.some((path) => placement.place(path) === file)
    );
  }

  private hasReadAsItIs(scan: PlacedScan, file: string): boolean {
    const { inputs, startedAt, timestamp } = scan.target;
    if (!inputs) return Math.floor(factsOf(this.snapshot, file)?.changed ?? 0) <= (startedAt ?? timestamp);
    return (
      scan.report.targets?.[0]?.setup?.packs === rulePackDigestAt(this.snapshot, this.evidence.local.root) &&
      isAsStamped(this.snapshot, file, inputs[inputNameOf(scan, file)])
    );
  }

  /**
   * Whether a script that is swept with this target has changed or is new. The scanner reads an application's scripts
   * along with its AGENTS.md. They are not agent files, so it is the target that counts as outdated. Data files are
   * ignored here, because builds rewrite them all the time.
   */
  private hasOtherScriptsNow(scan: PlacedScan): boolean {
    if (scan.target.isAdditional) return false;
    const { files } = agentFilesAt(this.snapshot, this.evidence.local.root);
    const given = Object.keys(scan.target.inputs ?? {}).map((name) => resolveFrom(folderOf(scan.file), name));
    return [...given, ...sweptWith(this.snapshot, scan.file)].some(
      (path) => isScript(path) && !files.has(path) && this.evidence.local.has(path) && !this.hasReadAsItIs(scan, path),
    );
  }

  /** The local files that a path from some scan may stand for, likeliest reading first. */
  filesMeantBy(written: string): readonly string[] {
    const { local } = this.evidence;
    const direct = this.evidence.placesOf(written);
    const existing = direct.filter((path) => local.has(path));
    if (existing.length > 0) return [...new Set(existing)];
    // Under a known absolute prefix, a path has only one meaning.
    if (isAbsolute(written) && direct.length > 0) return [];
    const longer = local.endingWith(written);
    if (longer.length > 0) return longer;
    // Last, try the path's suffixes, longest first. A relative path must keep two names, because SKILL.md alone
    // identifies nothing. One that starts with "./" is not shortened, because its file was most likely deleted. Leading
    // names that spell the project's own folder may always go.
    const names = namesOf(written);
    const fewest = isAbsolute(written) ? 1 : isFromDot(written) ? Infinity : 2;
    for (let size = names.length - 1; size >= 1; size--) {
      // Checking the suffix's first name alone rules most of them out cheaply.
      if (!local.snapshot.kind(local.resolve(`./${names.at(-size)}`) ?? local.root)) continue;
      const path = local.resolve(`./${names.slice(-size).join("/")}`);
      if ((size >= fewest || local.isSpelledFromParent(names.slice(0, -size))) && local.has(path)) return [path];
    }
    return [];
  }

  onlyFileMeantBy(written: string): string | undefined {
    const files = this.filesMeantBy(written);
    return files.length === 1 ? files[0] : undefined;
  }
}

const sweptSetOf = cached((snapshot, entryFile) => new Set(sweptWith(snapshot, entryFile)));

function inputNameOf(scan: PlacedScan, file: string): string {
  return file === scan.file ? ownInput : file.slice(childOf(folderOf(scan.file), "").length);
}
