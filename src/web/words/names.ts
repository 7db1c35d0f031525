// Every name of a player or a bot goes through one of these on its way to the screen.
import { computed } from '@preact/signals';
import type { Match } from '../../client/index.ts';
import { type Person, seatName, shownName } from '../../client/names.ts';
import { bots } from '../state/choices.ts';

const botNames = computed(() => bots.loaded.value?.map(({ name }) => name));

export const nameOfPerson = (person: Person): string => shownName(person, botNames.value);

/** Namesakes in one match each get a tag. Seats count from 1. */
export const nameOfSeat = (match: Match, seat: number): string => seatName(match, seat, botNames.value);

export const nameOfOpponent = (match: Match): string => nameOfSeat(match, match.you?.seat === 2 ? 1 : 2);
