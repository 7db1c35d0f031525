// What the commands that call a server share.
import { ThrowdownError } from '../client/index.ts';
import { refusalOf } from '../client/words.ts';
import { InputError, quote } from '../core/names.ts';

/** The refusals, besides a 400, that mean that the command line was wrong. */
const MISTAKES = ['not-found', 'match-full', 'match-over', 'name-taken'];

/** A server's URL as it was typed, with or without the API's own prefix. */
export function serverUrl(typed: string): string {
  if (/^https?:\/\//i.test(typed) && URL.canParse(typed)) return typed.replace(/\/v1\/?$/, '');
  throw new InputError(`${quote(typed)} is not a server's URL, such as http://127.0.0.1:3000.`);
}

/** Throws a server's refusal as the kind of error that gives the right exit status. */
export function rethrowRefusal(error: unknown): never {
  if (!(error instanceof ThrowdownError)) throw error;
  const isMistake = error.status === 400 || MISTAKES.includes(error.code);
  throw new (isMistake ? InputError : Error)(refusalOf(error));
}
