// The page chooses between the words for a match of two and those for a group here.
import { isGroup } from '../../client/group-words.ts';
import type { Match } from '../../client/index.ts';
import { GROUP_WORDS } from './group.ts';
import { PAIR_WORDS } from './pair.ts';
import type { Words } from './words.ts';

export const wordsFor = (match: Match): Words => (isGroup(match) ? GROUP_WORDS : PAIR_WORDS);
