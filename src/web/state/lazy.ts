import { ThrowdownError } from '../../client/index.ts';
import { Known } from './known.ts';

/**
 * A part of the page's script that is fetched only once a screen looks at it. A browser may remember for good that an
 * address has failed to load, so each further try has an address of its own.
 */
export function lazyPart<Module>(url: string): Known<Module> {
  let failures = 0;
  async function load(): Promise<Module> {
    try {
      return await import(/* @vite-ignore */ failures === 0 ? url : `${url}?try=${failures}`);
    } catch {
      failures++;
      throw new ThrowdownError('offline', 'A part of the page could not be fetched.');
    }
  }
  return new Known(load, { isFixed: true });
}
