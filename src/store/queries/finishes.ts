// Each finished match has one row in `throwdown_finishes`. So that one index serves all three kinds of finish, the
// column `place` holds a result's number in the feed, or a marker below 1 for the other two. Only this file knows that.
import type { StampedRow } from '../rows.ts';
import type { Sql } from '../sql.ts';
import type { RowOf } from '../writes.ts';

interface Ended {
  match: string;
  finishedAt: number;
}

/** A result that has its place in the feed. `hash` covers it and every result before it. */
export type NumberedResult = Ended & { kind: 'numbered'; number: number; hash: string };

export type Finish =
  /** A match that never had two seats filled, or that ended before there was a feed. */
  | (Ended & { kind: 'no-result' })
  /** A result that nobody has read yet. */
  | (Ended & { kind: 'unnumbered' })
  | NumberedResult;

const MARKERS = { 'no-result': -1, unnumbered: 0 };
const FIRST_NUMBER = 1;

type FinishRow = RowOf<'addFinish'>;

export function finishRow(finish: Finish): FinishRow {
  const { match: match_id, finishedAt: finished_at } = finish;
  if (finish.kind === 'numbered') return { place: finish.number, finished_at, match_id, mark: finish.hash };
  return { place: MARKERS[finish.kind], finished_at, match_id, mark: '' };
}

export function finishQueries(sql: Sql) {
  return {
    /** The finishes that have no number, and ended between two times, oldest first. */
    async withoutNumber(kind: keyof typeof MARKERS, from: number, to: number, limit: number): Promise<Finish[]> {
      const rows = await sql.query<FinishRow>(
        `select finished_at, match_id from throwdown_finishes
        where place = $1 and finished_at between $2 and $3 order by finished_at, match_id limit $4`,
        MARKERS[kind],
        from,
        to,
        limit,
      );
      return rows.map((row) => ({ kind, match: row.match_id, finishedAt: row.finished_at }));
    },

    /** The results from this number on, each with its match's data. */
    async numbered(from: number, limit: number): Promise<(NumberedResult & { data: string })[]> {
      const rows = await sql.query<FinishRow & { data: string }>(
        `select place, finished_at, match_id, mark, (select data from matches where id = match_id) as data
        from throwdown_finishes where place >= $1 order by place limit $2`,
        Math.max(FIRST_NUMBER, from),
        limit,
      );
      return rows.map(({ place, finished_at, match_id, mark, data }) => ({
        kind: 'numbered',
        match: match_id,
        finishedAt: finished_at,
        number: place,
        hash: mark,
        data,
      }));
    },

    feedState: () => sql.query<StampedRow>('select stamp, data from throwdown_feed order by id'),
  };
}
