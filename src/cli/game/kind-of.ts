// The terminal chooses between a match of two and a group here. Each has the rest of its side in its own folder.
import { isGroup } from '../../client/group-words.ts';
import type { Match } from '../../client/index.ts';
import { GROUP } from './group/kind.ts';
import type { Kind } from './kind.ts';
import { PAIR } from './pair/kind.ts';

export const kindOf = (match: Match): Kind => (isGroup(match) ? GROUP : PAIR);
