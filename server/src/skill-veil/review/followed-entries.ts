// The base's entries as they would be had they followed the files that git says were renamed. Compared with these, an
// entry of ours that followed its file is no change, and a strict override that stayed behind is one.

import { relativeTo, resolveFrom, type Renaming } from "../../core/paths";
import { awaited, type Steps } from "../../base/steps";
import { addTo, groupBy } from "../../base/groups";
import type { Baseline } from "../files/baseline";
import type { FiledEntry, SuppressionEntry } from "../files/entries";
import { fingerprintAt } from "../files/former-fingerprints";
import { namesOf, parsePath, type Platform, type ScannerPath } from "../files/paths";
import { selectorKey, type SelectorEntry, type SelectorFile } from "../files/selector-file";
import { SuffixIndex } from "../files/suffix-index";
import type { PlacedFinding } from "../findings/evidence";
import { respelled } from "../findings/renamed-paths";
import type { Project } from "../verdicts/project";
import { pathMatcher } from "../verdicts/selection";

/** An entry of ours that differs from the base's only in the path of a renamed file. */
export type FollowedEntry = FiledEntry & Renaming;

interface Spelling {
  readonly path: ScannerPath;
  readonly platform: Platform;
}

/** A renamed file, as the reports spell it and as they would have spelled it before. */
interface RespelledFile extends Renaming {
  readonly before: Spelling;
  readonly after: Spelling;
}

export class EntryFollower {
  readonly followed: FollowedEntry[] = [];
  private readonly byOldPath = new SuffixIndex<RespelledFile>();
  /** By the new spelling. */
  private readonly files = new Map<string, RespelledFile>();
  private readonly rewritten = new Set<SuppressionEntry>();

  /** `formerPaths` leads from each renamed file to its old path. */
  static *of(project: Project, formerPaths: ReadonlyMap<string, string>): Steps<EntryFollower> {
    const follower = new EntryFollower(project, formerPaths);
    const { pathsByFile } = yield* awaited(() => project.evidence);
    for (const [to, from] of formerPaths) {
      const unreported = { path: parsePath(`./${relativeTo(project.root, to)}`), platform: "posix" } as const;
      for (const after of pathsByFile.get(to) ?? [unreported]) follower.addFile({ from, to }, after);
      yield 0;
    }
    return follower;
  }

  private constructor(
    private readonly project: Project,
    readonly formerPaths: ReadonlyMap<string, string>,
  ) {}

  /** Whether the finding's file was renamed, and none of these entries of the base covered it at its old path. */
  hasMovedUnder(entries: readonly SuppressionEntry[], { where, silencedBy }: PlacedFinding): boolean {
    if (!where?.file || !this.formerPaths.has(where.file) || silencedBy?.namesRule) return false;
    const file = this.files.get(where.path.text);
    const coveredBefore = (entry: SuppressionEntry): boolean => {
      if (this.rewritten.has(entry)) return true;
      if ("fingerprint" in entry) return false;
      return entry.artifactPath === undefined || (file !== undefined && pathMatcher(entry.artifactPath)(file.before));
    };
    return entries.length > 0 && !entries.some(coveredBefore);
  }

  /**
   * The base's baseline, with an entry added for each finding whose file was renamed. The finding must reproduce the
   * old entry's fingerprint at the old path.
   */
  *baseline(former: Baseline | undefined, ours: Baseline | undefined): Steps<Baseline | undefined> {
    if (!former || this.files.size === 0) return former;
    const evidence = yield* awaited(() => this.project.evidence);
    const [theirs, own] = [former, ours].map((file) =>
      groupBy(file?.entries.filter(({ sound }) => sound) ?? [], ({ fingerprint }) => fingerprint),
    );
    const entries = [...former.entries];
    for (const { finding } of evidence.findings) {
      const file = this.files.get(finding.artifactPath ?? "");
      if (!file) continue;
      yield 0;
      const [original] = theirs?.get(fingerprintAt(finding, file.before.path.text)) ?? [];
      if (!original) continue;
      const entry = { ...original, fingerprint: finding.fingerprint, artifactPath: finding.artifactPath };
      entries.push(entry);
      this.rewritten.add(entry);
      const [heir] = own?.get(finding.fingerprint) ?? [];
      if (ours && heir && !theirs?.has(finding.fingerprint))
        this.followed.push({ owner: ours, entry: heir, from: file.from, to: file.to });
      own?.delete(finding.fingerprint);
    }
    return { ...former, entries };
  }

  *selectors(former: SelectorFile | undefined, ours: SelectorFile | undefined): Steps<SelectorFile | undefined> {
    if (!former || this.files.size === 0) return former;
    const selections = yield* awaited(() => this.project.selections);
    const known = new Set(former.entries.map(selectorKey));
    const kept = new Set(ours?.entries.map(selectorKey));
    const heirs = new Map<string, SelectorEntry[]>();
    for (const entry of ours?.entries ?? []) {
      if (!entry.sound || entry.artifactPath === undefined || known.has(selectorKey(entry))) continue;
      const files = new Set([...selections.pathsLike(entry.artifactPath).matching].map(({ file }) => file));
      const [file = resolveFrom(this.project.root, entry.artifactPath)] = files;
      if (files.size <= 1) addTo(heirs, selectorKey({ ...entry, artifactPath: file }), entry);
      yield 0;
    }
    const entries: SelectorEntry[] = [];
    for (const entry of former.entries) {
      yield 0;
      const written = entry.artifactPath ?? "";
      const left = entry.sound ? this.filesThatLeft(written) : [];
      if (left.length === 0 || kept.has(selectorKey(entry)) || selections.pathsLike(written).matching.size > 0)
        entries.push(entry);
      for (const { from, to, after } of left) {
        // Our entry only counts as having followed its file if its path is no shorter. A shorter suffix would match
        // more files.
        const depth = namesOf(relativeTo(this.project.root, to)).length;
        const fewestNames = /^\.?[\\/]/.test(written) ? depth : Math.min(namesOf(written).length, depth);
        const heir = heirs
          .get(selectorKey({ ...entry, artifactPath: to }))
          ?.find(({ artifactPath = "" }) => namesOf(artifactPath).length >= fewestNames);
        const moved = { ...entry, artifactPath: heir?.artifactPath ?? after.path.text };
        entries.push(moved);
        this.rewritten.add(moved);
        if (ours && heir) this.followed.push({ owner: ours, entry: heir, from, to });
      }
    }
    return { ...former, entries };
  }

  /** The files that a path matched before they were renamed, and no longer does. */
  private filesThatLeft(written: string): RespelledFile[] {
    const matches = pathMatcher(written);
    return this.byOldPath.related(written).filter(({ before, after }) => matches(before) && !matches(after));
  }

  private addFile(renaming: Renaming, after: Spelling): void {
    const { platform, path } = after;
    const before = {
      path: parsePath(respelled(path.text, renaming.to, renaming.from, this.project.root), platform),
      platform,
    };
    const file = { ...renaming, before, after };
    this.files.set(path.text, file);
    this.byOldPath.add(before.path.text, file);
  }
}
