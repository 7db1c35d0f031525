import { redraw } from './redraw.ts';

/** What has happened that the player may not have seen, newest first. It stays until it is dismissed, or they start a match. */
export let news: string[] = [];

export function tell(item: string): void {
  news = [...new Set([item, ...news])];
  redraw();
}

export function dismiss(item: string): void {
  news = news.filter((other) => other !== item);
  redraw();
}

export function dismissAll(): void {
  news = [];
  redraw();
}
