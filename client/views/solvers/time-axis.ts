// A logarithmic time axis whose ticks are round in the unit they are shown in.

const powersOfTen = Array.from({ length: 11 }, (_, exponent) => 10 ** exponent);
const minute = 6e10;
const hour = 3.6e12;
const roundTimes = [...powersOfTen, minute, 10 * minute, hour, 10 * hour, 100 * hour];

export interface TimeAxis {
  /** Always above zero and below every positive time, which leaves a place for times of zero. */
  start: number;
  end: number;
  ticks: number[];
}

export function timeAxis(times: number[], mostTicks: number): TimeAxis {
  const positive = times.filter((time) => time > 0);
  const shortest = positive.length > 0 ? positive.reduce((a, b) => Math.min(a, b)) : 10;
  const longest = positive.reduce((a, b) => Math.max(a, b), shortest);
  // A whole decade of margin would leave much of a plot empty.
  const start = Math.max(shortest / 1.5, roundTimes.findLast((time) => time < shortest) ?? 0);
  const end = Math.min(longest * 1.2, roundTimes.find((time) => time >= longest) ?? Infinity);
  const within = (times: number[]): number[] => times.filter((time) => time >= start && time <= end);
  const finer = (factors: number[]): number[] =>
    within(powersOfTen.flatMap((time) => factors.map((factor) => time * factor)));
  const ticks = [within(roundTimes), finer([1, 3]), finer([1, 2, 5])].find(({ length }) => length > 2) ?? [start, end];
  const stride = Math.ceil(ticks.length / Math.max(2, mostTicks));
  return { start, end, ticks: ticks.filter((_, index) => index % stride === 0) };
}
