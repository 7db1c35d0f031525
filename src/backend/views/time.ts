// Formatting a date costs more than the rest of a view, and busy matches keep showing the same few seconds.
const secondsAsText = new Map<number, string>();
const MOST_SECONDS = 4096;
const MILLISECONDS_AS_TEXT = Array.from({ length: 1000 }, (_, ms) => `${String(ms).padStart(3, '0')}Z`);

/** The same as `new Date(ms).toISOString()`. */
export function showTime(ms: number): string {
  const second = Math.floor(ms / 1000);
  const upToSecond = secondsAsText.get(second) ?? formatSecond(second);
  return upToSecond + MILLISECONDS_AS_TEXT[Math.floor(ms - second * 1000)];
}

function formatSecond(second: number): string {
  const text = new Date(second * 1000).toISOString().slice(0, -'000Z'.length);
  if (secondsAsText.size === MOST_SECONDS) secondsAsText.clear();
  secondsAsText.set(second, text);
  return text;
}
