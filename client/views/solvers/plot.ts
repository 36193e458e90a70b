// What the plots share: drawing under the content security policy, points that can be clicked, and saving.

import * as Plot from "@observablehq/plot";
import { svg } from "../dom";
import { button, send } from "./controls";

/** For paper, whatever the theme. Okabe and Ito chose these colours to stay apart for colour-blind readers. */
const onPaper: Record<string, string> = {
  "series-0": "#0072b2",
  "series-1": "#d55e00",
  "series-2": "#009e73",
  "series-3": "#cc79a7",
  "series-4": "#e69f00",
  text: "#000",
  page: "#fff",
};
const legendLine = 18;

export function plot(options: Plot.PlotOptions, description?: string): Element {
  const element = Plot.plot(options);
  // The content security policy would reject Plot's <style> on entering the page; statistics.css stands in for it.
  for (const style of element.querySelectorAll("style")) style.remove();
  if (description) element.setAttribute("role", "img");
  element.setAttribute(description ? "aria-label" : "aria-hidden", description ?? "true");
  return element;
}

/** A mark's `render` option that makes each of its points answer to a click. */
export function clickable<Point>(points: readonly Point[], act: (point: Point) => void): Plot.RenderFunction {
  return (indexes, scales, values, dimensions, context, next) => {
    const group = next?.(indexes, scales, values, dimensions, context) ?? null;
    group?.classList.add("points");
    group?.addEventListener("click", ({ target }) => {
      const point = points[indexes[[...group.children].indexOf(target as Element)] ?? -1];
      if (point) act(point);
    });
    return group;
  };
}

/** The file holds the legend too, and needs no style sheet. */
export function saveButton(
  name: "cactus" | "scatter",
  chart: Element,
  legend: { swatch: Element; text: string }[] = [],
): HTMLElement {
  return button("Save as SVG", `save ${name}`, () => {
    const [width = 0, top = 0] = ["width", "height"].map((size) => Number(chart.getAttribute(size)));
    const height = top + legendLine * legend.length + 8;
    const page = svg(
      "svg",
      { width, height, viewBox: `0 0 ${width} ${height}`, color: "#000", "font-family": "sans-serif", "font-size": 11 },
      svg("rect", { width, height, fill: "#fff" }),
      chart.cloneNode(true),
      ...legend.map(({ swatch, text }, index) =>
        svg(
          "g",
          { transform: `translate(40 ${top + legendLine * index})` },
          swatch.cloneNode(true),
          svg("text", { x: 52, y: 11 }, text),
        ),
      ),
    );
    for (const title of page.querySelectorAll("title")) title.remove();
    const text = new XMLSerializer()
      .serializeToString(page)
      .replace(/(?<==")var\(--([\w-]+)\)/g, (_, colour: string) => onPaper[colour] ?? "#000")
      // A backend's name could hold what XML forbids.
      .replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
    send({ type: "save", name, svg: `${text}\n` });
  });
}
