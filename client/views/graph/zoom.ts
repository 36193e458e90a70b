import { html } from "../dom";
import { clamp } from "../numbers";

const step = 1.25;
const least = 0.2;
const most = 3;

/** Scales the drawing inside a scrolling viewport. The scale outlives the drawing. */
export class Zoom {
  readonly controls: HTMLElement;
  private readonly level: HTMLElement;
  private scale = 1;

  constructor(private readonly viewport: HTMLElement) {
    this.level = this.button("reset", "100%", "Reset zoom", () => 1);
    this.controls = html(
      "div",
      { class: "buttons", role: "group", "aria-label": "Zoom" },
      this.button("out", "−", "Zoom out", () => this.scale / step),
      this.level,
      this.button("in", "+", "Zoom in", () => this.scale * step),
      this.button("fit", "Fit", "Fit to width", () => this.fittingScale()),
    );
  }

  /** Call after putting a new drawing into the viewport. */
  apply(): void {
    const drawing = this.viewport.querySelector("svg");
    const percent = `${Math.round(this.scale * 100)}%`;
    this.level.textContent = percent;
    this.level.setAttribute("aria-label", `Reset zoom, now ${percent}`);
    drawing?.setAttribute("width", String(Math.floor(drawing.viewBox.baseVal.width * this.scale)));
    drawing?.setAttribute("height", String(Math.floor(drawing.viewBox.baseVal.height * this.scale)));
  }

  private fittingScale(): number {
    const drawing = this.viewport.querySelector("svg");
    return drawing ? Math.min(1, this.viewport.clientWidth / drawing.viewBox.baseVal.width) : 1;
  }

  private set(scale: number): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.viewport;
    const next = clamp(scale, least, most);
    const ratio = next / this.scale;
    this.scale = next;
    this.apply();
    // Keeps the middle in place, except at the start, where the entry points should stay in view.
    const moved = (offset: number, size: number): number => (offset === 0 ? 0 : (offset + size / 2) * ratio - size / 2);
    this.viewport.scrollTo(moved(scrollLeft, clientWidth), moved(scrollTop, clientHeight));
  }

  private button(name: string, text: string, title: string, scale: () => number): HTMLElement {
    const button = html("button", { type: "button", "data-zoom": name, title, "aria-label": title }, text);
    button.addEventListener("click", () => this.set(scale()));
    return button;
  }
}
