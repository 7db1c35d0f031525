// What has happened that the player may not have seen. An item stays until it is dismissed, or they start a match.
import { signal } from '@preact/signals';

export interface NewsItem {
  text: string;
  /** A later item on the same subject replaces this one. */
  subject: string;
  onDismiss?(): void;
}

/** The newest is first. */
export const news = signal<NewsItem[]>([]);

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
