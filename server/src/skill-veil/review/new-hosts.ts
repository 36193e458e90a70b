// The hosts that a change brings into a project's agent files. No rule need fire for an address to be worth a look.

import { foldersUpTo } from "../../core/paths";
import type { Location } from "../../core/results";
import type { Base } from "../../core/revision";
import type { Span } from "../../syntax/text";
import { agentFilesAt } from "../agent-files/agent-files";
import { natureOf, textOnDisk } from "../agent-files/content";
import { distanceToSecret } from "../findings/secrets";
import type { Project } from "../verdicts/project";
import { ChangedFile } from "./edited";
import { codeIn, isPage } from "./page-code";
import { SpanSet } from "./span-set";

export interface NewHost extends Location {
  /** In lower case, without a user, port or path. */
  readonly host: string;
  readonly isInCode: boolean;
  /** In lines. */
  readonly toSecret: number;
}

const placeholder = /\$\([^)\n]{0,200}\)|\{[^}\s]{0,80}\}|<[^>\s]{0,80}>/.source;
/** What follows "://", up to the path. */
const authority = new RegExp(`(?<=:\\\\?/\\\\?/)(?:${placeholder}|[^\\s/\\\\?#"'\`<>])+`, "g");
/** These programs take an address without a scheme. */
const fetching = /\b(?:curl|wget|nc|ncat|ssh|scp|rsync|iwr|irm|git clone) .{1,1000}/g;
const bareAddress = /(?<=[\s"'@])(?:(?:[\w-]+\.)+[a-z]{2,}(?=[/:]| \d)|\d+(?:\.\d+){3}\b)/gi;
const hostName =
  /^\[[\da-f:.]+\]|^(?:0x[\da-f]{8}|\d{8,})\b|(?<![\p{L}\p{N}_$-])[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)+/u;

/** Each host once, at its riskiest place. Those in code come first, and of those the nearest to a secret. */
export function newHostsOf(base: Base, folder: string, projects: readonly Project[]): NewHost[] {
  // A changed submodule stands for its files.
  const hasChanged = (path: string): boolean => [...foldersUpTo(path, folder)].some((each) => base.changed.has(each));
  const found = projects.flatMap(({ snapshot, root }) =>
    [...agentFilesAt(snapshot, root).files.keys()]
      .filter((path) => hasChanged(path) && natureOf(snapshot, path) !== "binary")
      .flatMap((path) => hostsAddedTo(ChangedFile.at(snapshot, base, path))),
  );
  found.sort((a, b) => Number(b.isInCode) - Number(a.isInCode) || a.toSecret - b.toSecret);
  const unknown = new Map<string, NewHost>();
  for (const each of found) if (!unknown.has(each.host)) unknown.set(each.host, each);
  // Most files have none of the hosts, and this tells so more quickly than reading their addresses.
  const anyOfThem = new RegExp([...unknown.keys()].map((host) => host.replace(/[.[\]]/g, "\\$&")).join("|"), "i");
  for (const { root } of projects)
    for (const path of agentFilesAt(base.snapshot, root).files.keys()) {
      if (unknown.size === 0) return [];
      const text = natureOf(base.snapshot, path) === "binary" ? "" : textOnDisk(base.snapshot, path);
      if (anyOfThem.test(text)) for (const { host } of hostsIn(text)) unknown.delete(host);
    }
  return [...unknown.values()];
}

function hostsAddedTo(changed: ChangedFile | undefined): NewHost[] {
  if (!changed) return [];
  const { file, old } = changed;
  const known = new Set(hostsIn(old.text.slice(0)).map(({ host }) => host));
  const added = hostsIn(file.text.slice(0)).filter(({ host }) => !known.has(host));
  const code = added.length > 0 && isPage(file.path) ? new SpanSet(codeIn(file)) : undefined;
  return added.map(({ host, span }) => {
    return { host, file, span, isInCode: code?.overlaps(span) ?? true, toSecret: distanceToSecret(file, span) };
  });
}

function hostsIn(text: string): { host: string; span: Span }[] {
  const bare = [...text.matchAll(fetching)].flatMap((line) =>
    [...line[0].matchAll(bareAddress)].map(({ 0: written, index }) => ({ 0: written, index: line.index + index })),
  );
  return [...text.matchAll(authority), ...bare].flatMap(({ 0: written, index }) => {
    const withoutUser = written.replace(new RegExp(placeholder, "g"), "").replace(/^.*@/, "");
    const host = hostName.exec(withoutUser.slice(0, 300).toLowerCase())?.[0];
    return host === undefined ? [] : { host, span: { start: index, end: index + written.length } };
  });
}
