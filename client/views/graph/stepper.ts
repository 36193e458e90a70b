// Steps from target to target. It moves the editor's cursor, which the drawing then follows.

import type { CallPathNode } from "../../../server/src/ground-truth/view-data";
import { html } from "../dom";
import { reveal } from "../host";
import { formatCount } from "../numbers";

export class Stepper {
  private readonly position = html("span", { class: "position" });
  readonly controls = html(
    "div",
    { class: "buttons", role: "group", "aria-label": "Targets" },
    this.button("‹", "Previous target", -1),
    this.position,
    this.button("›", "Next target", 1),
  );
  private targets: CallPathNode[] = [];
  private index = 0;

  show(targets: CallPathNode[], current: CallPathNode | undefined): void {
    [this.targets, this.index] = [targets, current ? targets.indexOf(current) : -1];
    this.position.textContent = `${formatCount(this.index + 1)} of ${formatCount(targets.length)}`;
  }

  private button(text: string, title: string, step: number): HTMLElement {
    const button = html("button", { type: "button", title, "aria-label": title }, text);
    button.addEventListener("click", () => {
      const next = this.targets.at((this.index + step) % this.targets.length);
      if (next) reveal(next.link, { keepFocus: true });
    });
    return button;
  }
}
