// The changes to a project's plumbline.json that let more pass.

import { settingsOf, severities, type Settings } from "../../core/config";
import { filesUnder } from "../../core/discovery";
import { childOf, relativeTo, resolveFrom } from "../../core/paths";
import { configAt, rootAround } from "../../core/projects";
import type { Location } from "../../core/results";
import { awaited, type Steps } from "../../base/steps";
import { sameItems } from "../../base/groups";
import { count, quote, someOf } from "../../base/quote";
import { spanOf } from "../../syntax/region";
import type { Path } from "../../syntax/tree";
import { findingSeverities } from "../files/finding";
import { namesOf } from "../files/paths";
import { suppressionFormats } from "../project/project-files";
import type { Project } from "../verdicts/project";
import { scanArgumentOf } from "../findings/scan-argument";
import { widerPatterns } from "./exclusions";
import { startOf, wideChange, type Loosening } from "./loosening";

type SettingChange = readonly [at: Path, message: string];

export function* settingLoosenings(project: Project, former: Project): Steps<Loosening[]> {
  const { snapshot, root } = project;
  const config = yield* awaited(() => configAt(snapshot, root));
  const [is, was] = yield* awaited(() => [ownSettings(project), ownSettings(former)] as const);
  const changes = [
    ...(yield* patternChanges(project, is, was)),
    ...thresholdChange(is, was),
    ...(yield* awaited(() => [...ruleChanges(project, former), ...sourceChanges(project, former, is, was)])),
  ];
  const placeOf = (at: Path): Location =>
    config ? { file: config.file, span: spanOf(config, at, "head") } : startOf(childOf(root, "plumbline.json"));
  return changes.map(([at, message]) => wideChange(String(at[0]), message, () => placeOf(at)));
}

function* patternChanges({ snapshot, root }: Project, is: Settings, was: Settings): Steps<SettingChange[]> {
  const isSame = sameItems(is.exclude, was.exclude) && sameItems(is.include, was.include);
  const files = isSame ? [] : yield* awaited(() => filesUnder(snapshot, root));
  const names = files.map((path) => path.slice(childOf(root, "").length));
  const inWords = (left: string[]): string =>
    left.length > 0 ? `${count(left.length, "more file")}: ${someOf(left, quote)}` : "more, though no file yet";
  const wider = [...(yield* widerPatterns(is.exclude, was.exclude, names))].map(([pattern, left]): SettingChange => [
    ["exclude", is.exclude.indexOf(pattern)],
    `The exclusion ${quote(pattern)} leaves out ${inWords(left)}.`,
  ]);
  const narrower = [...(yield* widerPatterns(was.include, is.include, names))].map(([pattern, left]): SettingChange => [
    ["include"],
    `"include" no longer takes in all of ${quote(pattern)}, which leaves out ${inWords(left)}.`,
  ]);
  return [...wider, ...narrower];
}

/** A folder that is no project of its own has the levels of the project around it. */
function* ruleChanges(project: Project, former: Project): Generator<SettingChange> {
  const [is, was] = [project, former].map(
    ({ snapshot, root }) => configAt(snapshot, rootAround(snapshot, root))?.settings.rules,
  );
  const mildestLast = [...severities, "off"];
  for (const { code, severity } of project.snapshot.rules) {
    const [level, formerLevel] = [is?.get(code) ?? severity, was?.get(code) ?? severity];
    if (mildestLast.indexOf(level) > mildestLast.indexOf(formerLevel))
      yield [["rules", code], `The rule ${code} goes from ${formerLevel} to ${level}.`];
  }
}

/** Without a threshold, the editor assumes "high", and a command fails only where it is given one. */
function thresholdChange({ failOn: is }: Settings, { failOn: was }: Settings): SettingChange[] {
  if (was && !is) return [[["failOn"], `"failOn" was ${was} and is gone, so only --fail-on makes the gate fail.`]];
  const isMilder = findingSeverities.indexOf(is ?? "high") > findingSeverities.indexOf(was ?? "high");
  return isMilder ? [[["failOn"], `"failOn" goes from ${was ?? "the editor's default, high,"} to ${is}.`]] : [];
}

/** Other reports, rule packs or files of entries can say anything. So these count whenever they differ. */
function* sourceChanges(project: Project, former: Project, is: Settings, was: Settings): Generator<SettingChange> {
  const name = (written: string): string => relativeTo(project.root, resolveFrom(project.root, written)) || ".";
  function* compare(key: string, of: (settings: Settings) => readonly string[] | undefined): Generator<SettingChange> {
    const [ours, theirs] = [is, was].map((settings) => of(settings) && [...new Set(of(settings))].sort());
    if (ours && theirs ? sameItems(ours, theirs) : ours === theirs) return;
    const inWords = (values: string[] | undefined): string =>
      values ? someOf(values, quote) || "none" : "the default";
    yield [[key], `"${key}" changes from ${inWords(theirs)} to ${inWords(ours)}.`];
  }
  yield* compare("reports", ({ reports }) => reports?.map(name));
  yield* compare("pathMappings", ({ pathMappings }) =>
    [...pathMappings].map(([prefix, folder]) => `${namesOf(prefix).join("/")} → ${name(folder)}`),
  );
  yield* compare("rulesDir", ({ rulesDir }) => (rulesDir === undefined ? [] : [name(rulesDir)]));
  for (const format of suppressionFormats)
    if (project.pathOf(format) !== former.pathOf(format))
      yield* compare(format, ({ [format]: named }) => (named === undefined ? undefined : [name(named)]));
  if (is.dispositions !== undefined)
    yield* compare("dispositions", ({ dispositions }) => (dispositions === undefined ? [] : [name(dispositions)]));
  // Nothing is wider than the whole project.
  if (is.scanPath !== was.scanPath && name(scanArgumentOf(project)) !== ".")
    yield* compare("scanPath", ({ scanPath }) => (scanPath === undefined ? undefined : [name(scanPath)]));
}

/** Without what the command line or the editor has put in their place. */
function ownSettings({ snapshot, root }: Project): Settings {
  return configAt(snapshot, root)?.settings ?? settingsOf(snapshot);
}
