// What a terminal asks before it obeys a command that cannot be undone.

export type Leaving = 'resign' | 'cancel';

export interface Question {
  text: string;
  /** What is said after any answer but yes. */
  afterNo: string;
}

export const isYes = (answer: string): boolean => /^y(es)?$/i.test(answer);

export const aboutResigning = (question: string): Question => ({
  text: `${question} Type yes to resign, or no to play on.`,
  afterNo: 'You have not resigned.',
});
