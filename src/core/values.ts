// For arguments that may not be what their types say, because the caller is JavaScript or has just parsed them.
import { InputError, quote } from './names.ts';

export const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Says what a value should have been, and what it was. */
export const mustBe = (subject: string, expected: string, value: unknown): string =>
  `${subject} must be ${expected}, but it is ${describe(value)}`;

export const badArgument = (subject: string, expected: string, value: unknown): InputError =>
  new InputError(`${mustBe(subject, expected, value)}.`);

function describe(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return `the string ${quote(value)}`;
  if (value === null || typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Promise) return 'a promise';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}
