// Nanoseconds as people read them. This file imports nothing, so that browser code can share it.

const units = [
  { name: "h", size: 3.6e12 },
  { name: "min", size: 6e10 },
  { name: "s", size: 1e9 },
  { name: "ms", size: 1e6 },
  { name: "µs", size: 1e3 },
];

export function formatDuration(nanoseconds: number): string {
  const rounded = Number(nanoseconds.toPrecision(3));
  const unit = units.find(({ size }) => rounded >= size) ?? { name: "ns", size: 1 };
  return `${Number((nanoseconds / unit.size).toPrecision(3))} ${unit.name}`;
}
