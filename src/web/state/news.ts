// What has happened that the player may not have seen. An item stays until it is dismissed, or they pass over it to start a match.
import { computed, signal } from '@preact/signals';

export interface NewsItem {
  text: string;
  /** A later item on the same subject replaces this one. */
  subject: string;
  onDismiss?(): void;
}

/** The newest is first. */
const news = signal<NewsItem[]>([]);

const MOST_SHOWN = 3;
export const shownNews = computed(() => news.value.slice(0, MOST_SHOWN));

const withoutSubject = (subject: string) => news.peek().filter((item) => item.subject !== subject);

export function tell(text: string, { subject = text, onDismiss }: Partial<NewsItem> = {}): void {
  news.value = [{ text, subject, onDismiss }, ...withoutSubject(subject)];
}

export function dismiss(subject: string): void {
  const item = news.peek().find((other) => other.subject === subject);
  if (!item) return;
  news.value = withoutSubject(subject);
  item.onDismiss?.();
}

export function dismissAll(): void {
  for (const { subject } of news.peek()) dismiss(subject);
}
