// What has happened that the player may not have seen, and what has been refused them. Nothing here goes unread.
import { signal } from '@preact/signals';

export interface NewsItem {
  text: string;
  /** A later item on the same subject replaces this one. If that is a match's id, it takes the place of the match's notice. */
  subject: string;
  /** Whether it is the answer to something that the player has just done. */
  isRefusal?: boolean;
  /** Whether it must not wait behind other notices. A refusal never does. */
  isUrgent?: boolean;
  onDismiss?(): void;
}

/** The oldest is first. */
export const news = signal<NewsItem[]>([]);

const withoutSubject = (subject: string) => news.peek().filter((item) => item.subject !== subject);

export function tell(text: string, { subject = text, ...others }: Partial<NewsItem> = {}): void {
  news.value = [...withoutSubject(subject), { ...others, text, subject }];
}

export function dismiss(subject: string): void {
  const item = news.peek().find((other) => other.subject === subject);
  if (!item) return;
  news.value = withoutSubject(subject);
  item.onDismiss?.();
}

export function dismissRefusals(): void {
  for (const { subject, isRefusal } of news.peek()) if (isRefusal) dismiss(subject);
}

export function dismissAll(): void {
  for (const { subject } of news.peek()) dismiss(subject);
}
