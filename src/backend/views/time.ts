import { LRUCache } from 'lru-cache';

// Formatting a date costs more than the rest of a view, and busy matches keep showing the same few seconds.
const secondsAsText = new LRUCache<number, string>({
  max: 4096,
  memoMethod: (second) => new Date(second * 1000).toISOString().slice(0, -'000Z'.length),
});
const MILLISECONDS_AS_TEXT = Array.from({ length: 1000 }, (_, ms) => `${String(ms).padStart(3, '0')}Z`);

/** The same as `new Date(ms).toISOString()`. */
export function showTime(ms: number): string {
  const second = Math.floor(ms / 1000);
  const upToSecond = secondsAsText.get(second) ?? secondsAsText.memo(second);
  return upToSecond + MILLISECONDS_AS_TEXT[Math.floor(ms - second * 1000)];
}
