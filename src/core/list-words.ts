const LIST = new Intl.ListFormat('en-GB');

/** Names in a sentence, as in "rock, paper and 3 more". It has at most `mostParts` parts, that count included. */
export function listOf(names: readonly string[], mostParts = Infinity): string {
  if (names.length <= mostParts) return LIST.format(names);
  const named = names.slice(0, mostParts - 1);
  return LIST.format([...named, `${names.length - named.length} more`]);
}
