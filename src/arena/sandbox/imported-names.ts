// Node finds the exports of a CommonJS file by reading its text, and so may find fewer than it has. An import by name
// is sure all the same, because the module has already loaded in a process. An import of the whole namespace is not.

const BY_NAME = /\b(?:import|export)\s*(?:[\w$]+\s*,?\s*)?(?:\{([\w$\s,]*)\}\s*)?(?:from\s*)?(['"])(.*?)\2/g;

/** The names that an ES module takes from `specifier`, or undefined if it may do more than import them by name. */
export function importedNames(text: string, specifier: string): string[] | undefined {
  const statements = [...text.matchAll(BY_NAME)].filter((statement) => statement[3] === specifier);
  const mentions = text.split(`'${specifier}'`).length - 1 + text.split(`"${specifier}"`).length - 1;
  if (statements.length === 0 || statements.length !== mentions) return undefined;
  const items = statements.flatMap(([, list = '']) => list.split(','));
  const names = items.flatMap((item) => item.match(/[\w$]+/)?.[0] ?? []);
  return [...new Set(names)].filter((name) => name !== 'default');
}
