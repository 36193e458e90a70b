// Timestamps as the scanner's date library, chrono, reads them: RFC 3339, relaxed.

import { count } from "../../base/quote";

export interface Instant {
  readonly milliseconds: number;
  /** Equal for equal instants, to the nanosecond. */
  readonly key: string;
}

const date = String.raw`([+-]\d+|\d{1,4})\s*-\s*(\d\d?)\s*-\s*(\d\d?)`;
const time = String.raw`\s*(\d\d?)\s*:\s*(\d\d?)\s*:\s*(\d\d?)(?:\.(\d+))?`;
const zone = String.raw`(?:z|utc|([+\u2212-])(\d\d)[:\s]*([0-5]\d))`;
const pattern = new RegExp(String.raw`^${date}[t ]${time}\s*${zone}$`, "i");
const lastYear = 262_142;

export function parseTimestamp(text: string): Instant | undefined {
  const match = pattern.exec(text.trim());
  if (!match) return undefined;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = match.slice(1, 7).map(Number);
  const [fraction = "", sign, zoneHours = "0", zoneMinutes = "0"] = match.slice(7);
  const midnight = new Date(0);
  midnight.setUTCFullYear(year, month - 1, day);
  const realDay = Math.abs(year) <= lastYear && midnight.getUTCMonth() === month - 1 && midnight.getUTCDate() === day;
  if (!realDay || hour > 23 || minute > 59 || second > 60 || Number(zoneHours) > 23) return undefined;
  const offset = (sign === "+" ? 1 : -1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const wholeSeconds = midnight.getTime() + ((hour * 60 + minute - offset) * 60 + second) * 1000;
  const nanoseconds = Number(fraction.slice(0, 9).padEnd(9, "0"));
  // A leap second is not the same instant as the second after it.
  return {
    milliseconds: wholeSeconds + Math.floor(nanoseconds / 1e6),
    key: `${wholeSeconds}.${nanoseconds}${second === 60 ? "+" : ""}`,
  };
}

export const day = 86_400_000;

export function formatTimestamp(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+Z$/, "Z");
}

export function formatDate(milliseconds: number): string {
  return formatTimestamp(milliseconds).replace(/T.*/, "");
}

export const usualTermInDays = 90;
export const offeredTermsInDays = [usualTermInDays, 30, 365];

/** At midnight UTC, which is tidier in a diff than the moment of writing. */
export function expiryAfter(days: number, now: number): string {
  return formatTimestamp((Math.floor(now / day) + days) * day);
}

export function timeLeft({ milliseconds }: Instant, now: number): string {
  const days = Math.floor((milliseconds - now) / day);
  return days < 1 ? "less than a day" : count(days, "day");
}

/** Reads a span such as "90d". */
export function parseDays(text: string): number | undefined {
  return /^\d{1,5}d$/.test(text) ? parseInt(text) : undefined;
}
