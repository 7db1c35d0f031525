const MINUTE = 60;
const HOUR = 3600;
const DAY = 86_400;

export const dateOf = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** A length of time in the largest unit that gives it exactly: "5 minutes", but "90 seconds". */
export function durationOf(seconds: number): string {
  const units = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE });
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ['second', 1];
  return `${seconds / size} ${unit}${seconds === size ? '' : 's'}`;
}

/** What a clock shows. Only the server can say that the time is up, so it never shows 0:00. */
export function clockFace(seconds: number): string {
  if (seconds <= 0) return '–:––';
  if (seconds >= HOUR) return `${Math.round(seconds / HOUR)} h`;
  return `${Math.floor(seconds / MINUTE)}:${String(seconds % MINUTE).padStart(2, '0')}`;
}
