// A group plays one game after another under one code. Each game is a match, whose `rematch` leads to the next.
import { Refusal } from '../../protocol/codes.ts';
import { newInvite } from '../ids.ts';
import { withNoEvents } from '../match/decision.ts';
import { groupForNextGame, refuseIfRemoved } from '../match/group.ts';
import { kindOf } from '../match/kind.ts';
import { codeKey, hasStarted, hostOnlyHosts, inviteOf, type MatchRecord, seatOf } from '../match/record.ts';
import type { AskedSettings } from '../settings/match.ts';
import type { Facts, Plan } from './facts.ts';
import { apply } from './match.ts';
import { OFFER_MS, planJoin, planNewMatch } from './new-match.ts';

/** Reads the match that an invite code leads to. It answers with no match if there is none. */
export interface FindInvite {
  type: 'find-invite';
  code: string;
}

export function planFindInvite({ code }: FindInvite, facts: Facts): Plan {
  const first = facts.matchWith('invite', code);
  const match = first && !kindOf(first).hasLobby ? first : newestWithCode(code, first, facts);
  return { decisions: match ? [withNoEvents(match)] : [], writes: [] };
}

/** The code that a group's next game will have. A studio's group has none until its first rematch. */
const codeOf = (game: MatchRecord): string | null => inviteOf(game) ?? game.group.nextCode;

/** Whether it was called off before its start. */
const isPassedOver = (game: MatchRecord): boolean => game.status === 'finished' && !hasStarted(game);

function nextGameOf({ rematch }: MatchRecord, facts: Facts): MatchRecord | undefined {
  const next = rematch ? facts.match(rematch.id) : undefined;
  // It may have been withdrawn between the reads of the two matches.
  return next && !isPassedOver(next) ? next : undefined;
}

/** `known` is any game with this code, if one is known. The index of codes saves walking a whole evening from there. */
function newestWithCode(code: string, known: MatchRecord | undefined, facts: Facts): MatchRecord | undefined {
  const latest = facts.matchWith('pair', codeKey(code));
  const before = latest && isPassedOver(latest) && latest.origin.kind === 'rematch' ? latest.origin.of : undefined;
  let game = before ? facts.match(before) : (latest ?? known);
  // Another may have been made since that look-up. One that release 0.3.0 made has a code of its own.
  for (let next = game && nextGameOf(game, facts); next && codeOf(next) === code; next = nextGameOf(next, facts)) {
    game = next;
  }
  return game;
}

function newestGameFrom(earlier: MatchRecord, facts: Facts): MatchRecord {
  const next = nextGameOf(earlier, facts);
  if (!next) return earlier;
  const code = codeOf(next);
  return newestGameFrom((code && newestWithCode(code, next, facts)) || next, facts);
}

/** Joins the newest game, or if that is over, makes the one after it. `asked` is a game that has been played. */
export function planAnotherGo(asked: MatchRecord, player: string, settings: AskedSettings, facts: Facts): Plan {
  const last = newestGameFrom(asked, facts);
  if (last.status !== 'finished') return planJoin(last, player, facts);
  refuseIfRemoved(last, player);
  const hostPlays = !hostOnlyHosts(last);
  const seat = seatOf(last, player);
  if (!hostPlays && seat !== 1) throw new Refusal('forbidden', 'Only the host can ask for another go.');

  const code = codeOf(last) ?? newInvite();
  const parts = {
    owner: player,
    settings: { ...settings, format: { pick: last.state.format.pick ?? 'winner', seats: last.capacity } },
    origin: { kind: 'rematch', of: last.id, for: null, code, sharesCode: true },
    waitMs: OFFER_MS,
    request: null,
    hostPlays,
    group: groupForNextGame(last, player),
  } as const;
  const plan = planNewMatch(parts, [], facts);
  // The write of this note is what keeps two people who ask at once from making a game each.
  const rematch = { id: plan.decisions[0].match.id, offeredBy: seat ?? 1 };
  plan.decisions.push(apply(last, { type: 'note-rematch', rematch, group: { nextCode: code } }, facts));
  return plan;
}

/** Someone who was removed before the start has no seat, and is told why rather than that they have none. */
export function refuseIfRemovedFromNewest(asked: MatchRecord, player: string, facts: Facts): void {
  refuseIfRemoved(newestGameFrom(asked, facts), player);
}
