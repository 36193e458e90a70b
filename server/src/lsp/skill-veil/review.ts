// Serves the view of all suppressions and the view of those that have changed, and keeps both current.

import { isInside } from "../../core/paths";
import { boundaryOf } from "../../core/projects";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, type Steps } from "../../core/steps";
import { GitFailure, Repository } from "../../host/git";
import { openRevision } from "../../host/revision";
import { inSlices } from "../../host/slices";
import { trialScannerOf } from "../../scan-runner/trial-scan";
import type { Base } from "../../core/revision";
import {
  changesOutline,
  caveatsOutline,
  draftReviewOf,
  entriesOutline,
  failingOutline,
  finishReview,
  inventoryOf,
  inventorySummary,
  projectAround,
  reviewSummary,
  scannerProjects,
  type InventoryItem,
  type ReviewRow,
  type Review,
  type TrialScanner,
} from "../../skill-veil";
import { notify, onCompanionRequest } from "../companion";
import { toLocation } from "../convert";
import type { ReviewItem, ReviewView } from "../messages/review";
import type { Session } from "../session";
import { pathOf } from "../uris";

interface ViewContent {
  readonly summary: string;
  readonly outline: readonly ReviewRow[];
}

/** A view's content or, if that still needs a run of the scanner, a function that produces it. */
type Draft = ViewContent | (() => Promise<ViewContent>);

export function serveReview(session: Session): void {
  const { snapshot, scheduler } = session;
  const followed = new Map<ReviewView, { shown: readonly ReviewRow[]; stop: () => void }>();
  const unfollow = (view: ReviewView): null => {
    followed.get(view)?.stop();
    followed.delete(view);
    return null;
  };
  const follow = (view: ReviewView, steps: (signal: AbortSignal) => Steps<Draft>): null => {
    const shown = followed.get(view)?.shown ?? [];
    unfollow(view);
    const ended = new AbortController();
    const query = cachedInSteps(() => steps(ended.signal));
    const show = ({ summary, outline }: ViewContent): void => {
      state.shown = outline;
      notify(session, "plumbline/reviewSummary", { view, summary });
    };
    let [latest, turn] = [undefined as Draft | undefined, Promise.resolve()];
    const tell = (): void => {
      const draft = (latest = query(snapshot, ""));
      if (typeof draft !== "function") return show(draft);
      // Drafts are completed one at a time. One that a newer edit has superseded is dropped.
      const isWanted = (): boolean => draft === latest && !ended.signal.aborted;
      const complete = async (): Promise<void> => {
        const content = isWanted() && (await draft());
        if (content && isWanted()) show(content);
      };
      show({ summary: "Reading the new text…", outline: state.shown });
      turn = turn.then(complete).catch((error: unknown) => (isWanted() ? session.reportFailure(error) : undefined));
    };
    const stopTelling = scheduler.keep("closed", tell);
    const stop = (): void => {
      stopTelling();
      ended.abort();
    };
    // Items are named by their index, so they are served from the list that the client was last told of.
    const state = { shown, stop };
    followed.set(view, state);
    return null;
  };
  const rootFor = (uri: string): Promise<string> => session.ask(() => projectAround(snapshot, pathOf(uri)).root);

  onCompanionRequest(session, "plumbline/revisions", ({ uri }) =>
    orFailure(async () => {
      const branches = await (await Repository.around(await rootFor(uri))).branches();
      const choices = branches.map((name) => ({ revision: `${name}...`, description: `Since branching from ${name}` }));
      return { choices: [{ revision: "HEAD", description: "Since the last commit" }, ...choices] };
    }),
  );

  onCompanionRequest(session, "plumbline/followChanges", ({ uri, revision, program = "skill-veil" }) =>
    orFailure(async () => {
      const root = await rootFor(uri);
      const base = await openRevision(snapshot, root, revision);
      const choice = { program, howToName: "in the setting plumbline.scanner.path" };
      follow("changes", (signal) => changesIn(snapshot, base, root, trialScannerOf(snapshot, { ...choice, signal })));
      return {};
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

function* changesIn(snapshot: Snapshot, base: Base, root: string, scan: TrialScanner): Steps<Draft> {
  const projects = (yield* awaited(() => scannerProjects(snapshot))).filter((each) => isInside(root, each.root));
  const draft = yield* draftReviewOf(snapshot, base, root, projects);
  const caveats = yield* awaited(() => caveatsOutline(projects));
  const failing = yield* failingOutline(snapshot, projects);
  const contentOf = (review: Review): ViewContent => ({
    summary: reviewSummary(review.loosenings, base.name),
    outline: [...caveats, ...changesOutline(snapshot, review, root), ...failing],
  });
  return draft.edited.length === 0 ? contentOf(draft) : async () => contentOf(await finishReview(draft, scan));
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
