// Carries focus and scroll positions over a redraw. `data-key` names an element and its replacement.

interface FocusedControl {
  key: string;
  index: number;
}

/** Kept here because the page loses track of its focused element while the editor has the keyboard. */
let lastFocus: FocusedControl | undefined;

function keyed(): (HTMLElement | SVGElement)[] {
  return [...document.querySelectorAll<HTMLElement | SVGElement>("[data-key]")];
}

function focusAgain({ key, index }: FocusedControl): void {
  if (document.activeElement !== document.body) return;
  const elements = keyed();
  // When an edit renames or removes the element, the one now in its place is the best guess.
  const successor = elements.find((element) => element.dataset.key === key) ?? elements[index] ?? elements.at(-1);
  successor?.focus({ preventScroll: true });
}

function currentFocus(): FocusedControl | undefined {
  const elements = keyed();
  const index = elements.findIndex((element) => element === document.activeElement);
  const key = elements[index]?.dataset.key;
  return key === undefined ? undefined : { key, index };
}

for (const type of ["focusin", "click"]) {
  window.addEventListener(type, () => {
    lastFocus = currentFocus();
  });
}
window.addEventListener("focus", () => {
  if (lastFocus) focusAgain(lastFocus);
});

export function keepingPlace(redraw: () => void): void {
  const focus = currentFocus();
  const scrolls = new Map(
    [...document.querySelectorAll<HTMLElement>(".scrolls")].map((element) => [
      element.dataset.key ?? element,
      { left: element.scrollLeft, top: element.scrollTop },
    ]),
  );
  const { scrollX, scrollY } = window;

  redraw();

  for (const element of document.querySelectorAll<HTMLElement>(".scrolls")) {
    const position = scrolls.get(element.dataset.key ?? element);
    if (position) element.scrollTo(position);
  }
  window.scrollTo(scrollX, scrollY);
  // Most redraws follow typing in the editor, and focusing now would take the keyboard away from it.
  if (focus && document.hasFocus()) focusAgain(focus);
}
