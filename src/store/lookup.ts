import type { Session, Value } from './driver.ts';

const MOST_KEYS = 2000;

interface Question<Row> {
  rows: Row[];
  answer: Promise<Row[]>;
  resolve(rows: Row[]): void;
  reject(error: unknown): void;
}

/**
 * Makes a look-up by key. Those that arrive together, or while a query is out, share the next query, so a crowd
 * takes one connection and a few round trips. In `from`, the parts of a key are `k.value->>1`, `k.value->>2` and so on.
 */
export function lookUp<Key extends Value[], Row>(
  session: Session,
  columns: string,
  from: string,
): (...key: Key) => Promise<Row[]> {
  const sql = session.dialect.forEach(`k.value->>0 as question, ${columns}`, from);
  const waiting = new Map<string, Question<Row>>();
  let running = false;

  async function run(): Promise<void> {
    running = true;
    while (waiting.size > 0) {
      // Runs after every promise that is ready now, and so after whatever else they ask.
      await null;
      await new Promise(process.nextTick);
      const batch = [...waiting].slice(0, MOST_KEYS);
      for (const [key] of batch) waiting.delete(key);
      try {
        const keys = `[${batch.map(([key], at) => `[${at},${key.slice(1)}`)}]`;
        for (const { question, ...row } of await session.query<Row & { question: Value }>(sql, keys)) {
          batch[Number(question)][1].rows.push(row as Row);
        }
        for (const [, { resolve, rows }] of batch) resolve(rows);
      } catch (error) {
        for (const [, { reject }] of batch) reject(error);
      }
    }
    running = false;
  }

  return (...parts) => {
    const key = JSON.stringify(parts);
    let question = waiting.get(key);
    if (!question) {
      const made = { rows: [] as Row[] } as Question<Row>;
      made.answer = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
      question = made;
      waiting.set(key, made);
    }
    if (!running) run();
    return question.answer;
  };
}
