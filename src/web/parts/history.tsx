import type { CheckedRound, Match } from '../../client/index.ts';
import { sides } from '../words.ts';

export function History({ match, rounds }: { match: Match; rounds: readonly CheckedRound[] }) {
  if (rounds.length === 0) return null;
  const verified = rounds.filter((round) => round.verified).length;
  return (
    <section class="card">
      <h2>Past rounds</h2>
      {verified > 0 && (
        <p class="verified">
          ✓ The house's commitment checked out in {verified === 1 ? '1 round' : `${verified} rounds`}: it chose before
          it saw {match.you ? 'your' : 'the'} move.
        </p>
      )}
      <table>
        <thead>
          <tr>
            <th>Round</th>
            {sides(match).map((at) => (
              <th key={at}>
                <bdi>{match.seats[at].name}</bdi>
              </th>
            ))}
            <th>Result</th>
          </tr>
        </thead>
        <tbody>
          {rounds.toReversed().map(({ round, gestures, winner, reason }) => (
            <tr key={round}>
              <td>{round}</td>
              {sides(match).map((at) => (
                <td key={at}>{winner === at + 1 ? <strong>{gestures[at]}</strong> : gestures[at]}</td>
              ))}
              <td>{reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
