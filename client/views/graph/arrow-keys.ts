// Moves focus to the nearest symbol in an arrow's direction, because Tab alone is slow among hundreds.

const directions = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

// A symbol in line is preferred to a closer one off to the side.
const sidewaysCost = 3;

export function moveWithArrowKeys(area: HTMLElement): void {
  area.addEventListener("keydown", (event) => {
    const direction = directions.get(event.key);
    const { target } = event;
    if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!(target instanceof SVGElement)) return;

    const start = target.getBoundingClientRect();
    let best: { symbol: SVGElement; cost: number } | undefined;
    for (const symbol of area.querySelectorAll<SVGElement>("[data-symbol]")) {
      const { x, y } = symbol.getBoundingClientRect();
      const ahead = (x - start.x) * direction.x + (y - start.y) * direction.y;
      const sideways = Math.abs((x - start.x) * direction.y + (y - start.y) * direction.x);
      const cost = ahead + sidewaysCost * sideways;
      if (ahead > 1 && cost < (best?.cost ?? Infinity)) best = { symbol, cost };
    }
    if (!best) return;
    event.preventDefault();
    best.symbol.focus({ preventScroll: true });
    best.symbol.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
