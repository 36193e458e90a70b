// Lights up the paths of the symbol under the pointer or in focus, and spells out its clipped name.

import type { CallPathNode } from "../../../server/src/ground-truth/view-data";
import { html } from "../dom";
import type { Drawing } from "./drawing";
import { endsOf, pathsOf } from "./select";
import { describe } from "./symbol";

const hint = "Click a symbol or press Enter to show it in the file. Arrow keys move between symbols.";

function symbolAt(target: EventTarget | null): string | undefined {
  return target instanceof Element ? target.closest<SVGElement>("[data-symbol]")?.dataset.symbol : undefined;
}

export class Highlight {
  readonly details = html("p", { class: "details" }, hint);
  private nodes = new Map<string, CallPathNode>();
  private drawing: Drawing | undefined;
  private resting: string | undefined;
  private current: string | undefined | null;

  constructor(area: HTMLElement) {
    // Not "pointerover": scrolling by keyboard slides symbols under a resting pointer, and focus should win then.
    area.addEventListener("pointermove", ({ target }) =>
      this.show(symbolAt(target) ?? symbolAt(document.activeElement)),
    );
    area.addEventListener("pointerleave", () => this.show(symbolAt(document.activeElement)));
    area.addEventListener("focusin", ({ target }) => this.show(symbolAt(target)));
    area.addEventListener("focusout", ({ relatedTarget }) => this.show(symbolAt(relatedTarget)));
  }

  /** `resting` is lit while no symbol is pointed at. */
  reset(nodes: CallPathNode[], drawing: Drawing | undefined, resting: string | undefined): void {
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    [this.drawing, this.resting, this.current] = [drawing, resting, null];
    this.show(undefined);
  }

  private show(pointed: string | undefined): void {
    const id = pointed ?? this.resting;
    if (pointed === this.current) return;
    this.current = pointed;
    const node = id === undefined ? undefined : this.nodes.get(id);
    this.details.textContent = node ? describe(node) : hint;
    if (!this.drawing) return;

    const { element, lines } = this.drawing;
    const edges = node ? pathsOf([node], [...lines.keys()]) : [];
    const litEdges = new Set(edges);
    const litNodes = endsOf(edges);
    element.classList.toggle("tracing", edges.length > 0 && pointed !== undefined);
    for (const [edge, line] of lines) {
      // Edges share stretches, so a lit one has to be painted last.
      if (line.classList.toggle("lit", litEdges.has(edge))) line.parentNode?.append(line);
    }
    for (const symbol of element.querySelectorAll<SVGElement>(".node")) {
      symbol.classList.toggle("lit", litNodes.has(symbol.dataset.symbol ?? ""));
    }
  }
}
