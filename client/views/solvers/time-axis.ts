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
  const start = roundTimes.findLast((time) => time < shortest) ?? shortest / 10;
  const end = roundTimes.find((time) => time >= longest) ?? longest;
  const ticks = roundTimes.filter((time) => time >= start && time <= end);
  const stride = Math.ceil(ticks.length / Math.max(2, mostTicks));
  return { start, end, ticks: ticks.filter((_, index) => index % stride === 0) };
}
