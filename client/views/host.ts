// The messages between a view and the extension.

import type { SourceLink, ViewMessage } from "../../server/src/core/source-link";

declare function acquireVsCodeApi(): { postMessage(message: ViewMessage): void };

const host = acquireVsCodeApi();

export const root = document.getElementById("view") ?? document.body;

/** Asks for the view's data. `draw` runs for the answer and again after every edit. */
export function connect<Data>(draw: (data: Data) => void): void {
  window.addEventListener("message", (event: MessageEvent<Data>) => draw(event.data));
  host.postMessage({ type: "ready" });
}

/** Makes `element` a link to a place in a file, for mouse and keyboard. */
export function linkTo<T extends HTMLElement | SVGElement>(element: T, link: SourceLink): T {
  const reveal = (): void => host.postMessage({ type: "reveal", link });
  const events: GlobalEventHandlers = element;
  element.setAttribute("role", "link");
  element.setAttribute("tabindex", "0");
  events.addEventListener("click", reveal);
  events.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) reveal();
  });
  return element;
}
