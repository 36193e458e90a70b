// A click is lost if its element is replaced between the press and the release. So a redraw waits for the release.

/** A release goes unseen after the last three. The time limit is for any other such case. */
const endsOfPress = ["pointerup", "pointercancel", "contextmenu", "blur"];
const longestClickMilliseconds = 10_000;

let released = Promise.resolve();

window.addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    const ended = new AbortController();
    // The click event follows the release, before the next timer.
    const end = (): void => {
      ended.abort();
      setTimeout(resolve);
    };
    for (const event of endsOfPress) window.addEventListener(event, end, { signal: ended.signal });
    setTimeout(end, longestClickMilliseconds);
  });
});

export function afterClick(redraw: () => void): void {
  void released.then(redraw);
}
