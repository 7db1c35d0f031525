// In a process, a bot shares its built-in objects with the code that reads its input and writes its answers. In a
// sandbox that code is out of its reach, so a bot that changes one of them might play differently there.
import vm from 'node:vm';

const LANGUAGE_GLOBALS = Object.getOwnPropertyNames(vm.runInNewContext('this')).filter((name) => name !== 'console');

const isObject = (value: unknown): value is object => Object(value) === value;
// Reading by descriptor runs no getter, and so none of the bot's code.
const dataOf = (owner: object, key: PropertyKey): unknown => Object.getOwnPropertyDescriptor(owner, key)?.value;

/** Notes the state of a realm's built-in objects, and gives a function that says whether it is still the same. */
export function watchBuiltIns(global: object, unnamed: readonly object[]): () => boolean {
  const named = LANGUAGE_GLOBALS.map((name) => dataOf(global, name)).filter(isObject);
  const prototypes = named.map((owner) => dataOf(owner, 'prototype')).filter(isObject);
  const builtIns = [...named, ...prototypes, ...unnamed];

  function survey(): unknown[] {
    const state = LANGUAGE_GLOBALS.map((name) => dataOf(global, name));
    for (const builtIn of builtIns) {
      state.push(Object.getPrototypeOf(builtIn), Object.isExtensible(builtIn));
      for (const key of Reflect.ownKeys(builtIn)) {
        const { value, get, set, writable } = Object.getOwnPropertyDescriptor(builtIn, key) as PropertyDescriptor;
        state.push(key, value, get, set, writable);
      }
    }
    return state;
  }

  const before = survey();
  return () => {
    const now = survey();
    return now.length === before.length && now.every((value, at) => Object.is(value, before[at]));
  };
}
