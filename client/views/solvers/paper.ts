// Saves a plot as a figure for a paper. It is drawn anew at a fixed size, holds its legend, and needs no style sheet.

import { svg } from "../dom";
import { button, send } from "./controls";
import { paperColours } from "./series";

export interface LegendItem {
  readonly swatch: Element;
  readonly text: string;
}

export interface PaperFigure {
  readonly chart: Element;
  readonly legend: readonly LegendItem[];
  /** What the figure covers and leaves out, so that it can be read without the view. */
  readonly caption: string;
}

const font = { family: "Helvetica, Arial, sans-serif", size: 12 };
const [lineHeight, margin, gap] = [18, 16, 20];

export function saveButton(name: "cactus" | "scatter", draw: () => PaperFigure): HTMLElement {
  return button("Save as SVG", `save ${name}`, () => send({ type: "save", name, svg: fileOf(draw()) }));
}

function fileOf({ chart, legend, caption }: PaperFigure): string {
  const width = sizeOf(chart, "width");
  const { items, bottom } = laidOut(legend, width, sizeOf(chart, "height") + margin / 2);
  const captionLines = wrapped(caption, width - 2 * margin).map((line, at) =>
    svg("text", { x: margin, y: bottom + (at + 1) * lineHeight }, line),
  );
  const height = bottom + captionLines.length * lineHeight + margin;
  // The tails of an axis label's letters reach below the chart.
  chart.setAttribute("overflow", "visible");
  const page = svg(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      color: "#000",
      "font-family": font.family,
      "font-size": font.size,
    },
    svg("rect", { width, height, fill: "#fff" }),
    chart,
    ...items,
    ...captionLines,
  );
  for (const title of page.querySelectorAll("title")) title.remove();
  for (const part of page.querySelectorAll("*"))
    for (const own of ["font-family", "font-size"]) part.removeAttribute(own);
  const text = new XMLSerializer()
    .serializeToString(page)
    .replace(
      /(?<=(?:fill|stroke)=")var\(--(?:series-(\d+)|text)\)/g,
      (_, series?: string) => paperColours[Number(series)] ?? "#000",
    )
    // A backend's name could hold what XML forbids.
    .replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
  return `${text}\n`;
}

/** In as many columns as fit. A text that is wider than the figure goes on in the next line. */
function laidOut(legend: readonly LegendItem[], width: number, top: number): { items: Element[]; bottom: number } {
  const indent = Math.max(0, ...legend.map(({ swatch }) => sizeOf(swatch, "width"))) + 6;
  const room = width - 2 * margin;
  const column = Math.min(room, indent + gap + Math.max(0, ...legend.map(({ text }) => widthOf(text))));
  const columns = Math.floor(room / column);
  let y = top;
  const items = legend.map(({ swatch, text }, index) => {
    const lines = wrapped(text, column - indent);
    const item = svg(
      "g",
      { transform: `translate(${margin + (index % columns) * column} ${y})` },
      swatch,
      ...lines.map((line, at) => svg("text", { x: indent, y: font.size - 1 + at * lineHeight }, line)),
    );
    if (index % columns === columns - 1 || index === legend.length - 1) y += lines.length * lineHeight;
    return item;
  });
  return { items, bottom: y };
}

function wrapped(text: string, room: number): string[] {
  const lines: string[] = [];
  for (const piece of text.match(/[^ ,]{1,24}[ ,]*|[ ,]+/gu) ?? []) {
    const last = lines.at(-1);
    if (last === undefined || widthOf(last + piece) > room) lines.push(piece);
    else lines[lines.length - 1] = last + piece;
  }
  return lines;
}

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
ruler.font = `${font.size}px ${font.family}`;

/** With room to spare, for a viewer that has another of the fonts. */
function widthOf(text: string): number {
  return Math.ceil(1.1 * ruler.measureText(text).width);
}

function sizeOf(element: Element, side: "width" | "height"): number {
  return Number(element.getAttribute(side));
}
