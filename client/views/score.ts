// The score view.

import {
  scoreColumns,
  scoredTargets,
  type Rated,
  type Score,
  type ScoreAction,
  type ScoredTarget,
  type ScoreMiss,
} from "../../server/src/ground-truth/view-data";
import { groupBy } from "../../server/src/base/groups";
import { html, setChildren, type Child } from "./dom";
import { actionSender, connect, keptChoice, linkTo, root } from "./host";
import { keepingPlace } from "./keep-place";
import { formatCount, plural } from "./numbers";

const mostListed = 200;
const send = actionSender<ScoreAction>();
const unfolded = keptChoice<string[]>("unfolded", []);

function button(text: string, action: ScoreAction): HTMLElement {
  const element = html("button", { type: "button", "data-key": action }, text);
  element.addEventListener("click", () => send(action));
  return element;
}

function header({ samples, graphs, graphsFolder }: Score): HTMLElement {
  const where = graphsFolder === undefined ? "beside the sample" : `in ${graphsFolder}`;
  return html(
    "header",
    {},
    html("h1", {}, "Reachability score"),
    html("p", { class: "muted" }, `${plural(samples, "sample")}, ${formatCount(graphs)} with a graph ${where}.`),
    html(
      "p",
      { class: "actions" },
      button("Score an analyser’s graphs…", "choose graphs"),
      graphsFolder === undefined ? undefined : button("Use the samples’ own", "own graphs"),
      graphsFolder === undefined ? undefined : button("Refresh", "refresh"),
    ),
  );
}

function section(heading: string, explanation: string, ...body: Child[]): HTMLElement {
  return html("section", {}, html("h2", {}, heading), html("p", { class: "muted" }, explanation), ...body);
}

function table({ total, languages }: Score): HTMLElement {
  const row = (name: string, rated: Rated): HTMLElement =>
    html(
      "tr",
      { "data-language": name },
      html("th", { scope: "row" }, name),
      ...scoreColumns.map((column) => html("td", {}, column.of(rated))),
    );
  const headings = scoreColumns.map(({ heading, short }) => html("th", { scope: "col", title: heading }, short));
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Language"), ...headings)),
    html("tbody", {}, ...languages.map((language) => row(language.name, language))),
    languages.length > 1 ? html("tfoot", {}, row("all", total)) : undefined,
  );
}

function list<T>(items: readonly T[], draw: (item: T) => HTMLElement, style = ""): HTMLElement {
  const left = items.length - mostListed;
  const rest = `${formatCount(left)} more. “plumbline score --format json” lists them all.`;
  const more = left > 0 ? html("li", { class: "muted" }, rest) : undefined;
  return html("ul", { class: style }, ...items.slice(0, mostListed).map(draw), more);
}

function place({ name, file, line, symbolId, link }: ScoredTarget): Child[] {
  const anchor = linkTo(html("a", { "data-key": `${file} ${symbolId}` }, name || "(no id)"), link);
  return [anchor, " ", html("span", { class: "muted file" }, `${file}:${line}`)];
}

function miss(each: ScoreMiss): HTMLElement {
  const isPositive = each.kind === "falsePositive";
  const steps = each.path.flatMap(({ name, lacks, skipped }) => [
    ...(skipped ? [html("li", { class: "muted" }, plural(skipped, "more step"))] : []),
    html("li", {}, name, lacks && html("strong", {}, ` the graph lacks this ${lacks}`)),
  ]);
  const fault = each.reason ? `but ${each.reason}` : "but the graph does not reach it";
  const proof = isPositive ? "but the graph reaches it:" : `${fault}${steps[0] ? ". The sample’s path:" : "."}`;
  return html(
    "li",
    { class: each.kind },
    html("p", {}, ...place(each)),
    html("p", {}, html("b", {}, isPositive ? "False positive. " : "False negative. "), `It is ${each.state}, ${proof}`),
    html("ol", {}, ...steps),
  );
}

function unknowns({ unknowns: all }: Score): HTMLElement[] {
  return [...groupBy(all, ({ reason }) => reason)].map(([reason, targets]) => {
    const summary = html("summary", { "data-key": reason }, `${plural(targets.length, "target")}: ${reason}`);
    const details = html(
      "details",
      {},
      summary,
      list(targets, (target) => html("li", {}, ...place(target))),
    );
    details.open = unfolded.value.includes(reason);
    details.addEventListener("toggle", () => {
      unfolded.value = [...unfolded.value.filter((each) => each !== reason), ...(details.open ? [reason] : [])];
    });
    return details;
  });
}

function coverage(label: string, all: Score["states"]): HTMLElement {
  const items = all.map(({ name, meaning, targets }) =>
    html(
      "li",
      { class: targets > 0 ? "" : "never", title: meaning, "data-covered": name },
      html("b", {}, name),
      ` ${targets > 0 ? formatCount(targets) : "never"}`,
    ),
  );
  return html("div", { class: "coverage" }, html("span", {}, label), html("ul", { "aria-label": label }, ...items));
}

function draw(score: Score): void {
  const { misses, total } = score;
  const omissions = [...score.omissions, ...score.notes];
  const isScored = scoredTargets(total) > 0;
  const omitted = list(omissions, (reason) => html("li", {}, reason));
  const noMiss = isScored ? "The graphs agree with every target that they can judge." : "No target could be judged.";
  setChildren(
    root,
    header(score),
    omissions.length > 0
      ? html("section", { class: "notice" }, html("h2", {}, "These figures are incomplete"), omitted)
      : undefined,
    section("By language", "True and false positives and negatives. Positive means reachable.", table(score)),
    section(
      "Coverage",
      "How many targets have each state and bucket.",
      coverage("States", score.states),
      coverage("Buckets", score.buckets),
    ),
    total.unknown > 0 ? section("Unknown", "These count towards neither rate.", ...unknowns(score)) : undefined,
    section(
      "Misses",
      misses.length > 0 ? "Where a graph and its sample disagree." : noMiss,
      list(misses, miss, "misses"),
    ),
  );
}

root.classList.add("score");
connect((score: Score) => keepingPlace(() => draw(score)));
