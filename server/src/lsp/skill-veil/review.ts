// Serves the view of all suppressions and the view of those that have changed, and keeps both current.

import { isInside } from "../../core/paths";
import { boundaryOf } from "../../core/projects";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, type Steps } from "../../base/steps";
import { GitFailure, Repository } from "../../host/git";
import { openRevision } from "../../host/revision";
import { inSlices } from "../../host/slices";
import type { Base } from "../../core/revision";
import {
  acceptPending,
  changesOutline,
  pendingOf,
  projectBehind,
  summaryOfAcceptance,
  caveatsOutline,
  entriesOutline,
  failingOutline,
  inventoryOf,
  inventorySummary,
  projectAround,
  reviewOf,
  reviewSummary,
  scannerProjects,
  type PendingFindings,
  type InventoryItem,
  type ReviewRow,
} from "../../skill-veil";
import { notify, onCompanionRequest } from "../companion";
import { toLocation } from "../convert";
import type { ReviewItem, ReviewView } from "../messages/review";
import type { Session } from "../session";
import { pathOf } from "../uris";
import { carryOut } from "./triage";

interface ViewContent {
  readonly summary: string;
  readonly outline: readonly ReviewRow[];
  readonly change?: { readonly base: Base; readonly pending: PendingFindings };
}

export function serveReview(session: Session): void {
  const { snapshot, scheduler } = session;
  const followed = new Map<ReviewView, { shown: readonly ReviewRow[]; now: () => ViewContent; stop: () => void }>();
  const unfollow = (view: ReviewView): null => {
    followed.get(view)?.stop();
    followed.delete(view);
    return null;
  };
  const follow = (view: ReviewView, steps: () => Steps<ViewContent>): null => {
    const shown = followed.get(view)?.shown ?? [];
    unfollow(view);
    const query = cachedInSteps(steps);
    const stop = scheduler.keep("closed", () => {
      const { summary, outline, change } = state.now();
      state.shown = outline;
      const { failing = [], edited = [], digest } = change?.pending ?? {};
      const acceptable = digest === undefined ? undefined : { count: failing.length + edited.length, digest };
      notify(session, "plumbline/reviewSummary", { view, summary, acceptable });
    });
    // Items are named by their index, so they are served from the list that the client was last told of.
    const state = { shown, stop, now: () => query(snapshot, "") };
    followed.set(view, state);
    return null;
  };
  const rootFor = (uri: string): Promise<string> => session.ask(() => projectAround(snapshot, pathOf(uri)).root);

  onCompanionRequest(session, "plumbline/revisions", ({ uri }) =>
    orFailure(async () => {
      const branches = Repository.around(await rootFor(uri)).branches();
      const choices = branches.map((name) => ({ revision: `${name}...`, description: `Since branching from ${name}` }));
      return { choices: [{ revision: "HEAD", description: "Since the last commit" }, ...choices] };
    }),
  );

  onCompanionRequest(session, "plumbline/followChanges", ({ uri, revision }) =>
    orFailure(async () => {
      const root = await rootFor(uri);
      const base = await openRevision(snapshot, root, revision);
      follow("changes", () => changesIn(snapshot, base, root));
      return {};
    }),
  );

  onCompanionRequest(session, "plumbline/acceptChange", ({ digest, reason }) =>
    carryOut(session, "Accept the change", () => {
      const change = followed.get("changes")?.now().change;
      // A scan or an edit may have come while the reason was typed, and nobody has seen what it brought.
      if (change?.pending.digest !== digest)
        return { refusal: "The review has changed meanwhile, so nothing was accepted. Read it again." };
      const { base, pending } = change;
      const projects = new Set([...pending.failing, ...pending.edited].map(projectBehind));
      const all = acceptPending(projects, pending, reason, base);
      if ("refusal" in all) return all;
      return { edits: all.flatMap(({ edits }) => edits), message: summaryOfAcceptance(all), needsAttention: false };
    }),
  );

  onCompanionRequest(session, "plumbline/followEntries", () =>
    followed.has("entries") ? null : follow("entries", () => entriesIn(snapshot)),
  );

  onCompanionRequest(session, "plumbline/unfollow", ({ view }) => unfollow(view));

  onCompanionRequest(session, "plumbline/reviewItems", ({ view, path }) =>
    inSlices(itemsAt(session, followed.get(view)?.shown ?? [], path)),
  );
}

function* changesIn(snapshot: Snapshot, base: Base, root: string): Steps<ViewContent> {
  const projects = (yield* awaited(() => scannerProjects(snapshot))).filter((each) => isInside(root, each.root));
  const review = yield* reviewOf(snapshot, base, root, projects);
  const caveats = yield* awaited(() => caveatsOutline(projects));
  const pending = yield* pendingOf(snapshot, base, projects, review);
  return {
    summary: reviewSummary(review.loosenings, base.name),
    outline: [...caveats, ...changesOutline(snapshot, review, root), ...failingOutline(snapshot, pending)],
    change: { base, pending },
  };
}

function* entriesIn(snapshot: Snapshot): Steps<ViewContent> {
  const projects = yield* awaited(() => scannerProjects(snapshot));
  let listed: InventoryItem[] = [];
  for (const folder of new Set(projects.map(({ root }) => boundaryOf(snapshot, root)))) {
    const within = projects.filter(({ root }) => isInside(folder, root));
    listed = listed.concat(yield* inventoryOf(snapshot, folder, within));
  }
  const caveats = yield* awaited(() => caveatsOutline(projects));
  return { summary: inventorySummary(listed), outline: [...caveats, ...entriesOutline(snapshot, listed)] };
}

function* itemsAt(session: Session, top: readonly ReviewRow[], path: readonly number[]): Steps<ReviewItem[]> {
  const outline = path.reduce((level, index) => level[index]?.children?.() ?? [], top);
  const items: ReviewItem[] = [];
  for (const { location, children, isExpanded = false, ...shown } of outline) {
    const place = yield* awaited(() => location?.());
    items.push({
      ...shown,
      location: place && !place.file.failure ? toLocation(session, place) : undefined,
      isExpanded: children && isExpanded,
    });
    yield 0;
  }
  return items;
}

async function orFailure<T>(work: () => Promise<T>): Promise<T | { failure: string }> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof GitFailure) return { failure: error.message };
    throw error;
  }
}
