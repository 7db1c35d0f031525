import type { Sql, Value } from '../sql.ts';

const MOST_KEYS_A_QUERY = 2000;

/** In a look-up's SQL, the parts of the key that is being looked up. */
export const [KEY, SECOND_KEY, THIRD_KEY] = ['k.value->>1', 'k.value->>2', 'k.value->>3'];

/** A key that somebody has asked for. Everyone who asks for it before its query starts shares the answer. */
class Question<Row> {
  readonly rows: Row[] = [];
  resolve!: (rows: Row[]) => void;
  reject!: (error: unknown) => void;
  readonly answer = new Promise<Row[]>((resolve, reject) => {
    this.resolve = resolve;
    this.reject = reject;
  });

  constructor(readonly key: Value[]) {}
}

/**
 * Makes a function that finds the rows for a key. Keys that are asked for together, or while a query is out, share the
 * next query. So a crowd takes one connection and a few round trips.
 */
export function lookUp<Row, Key extends Value[] = [key: string]>(
  sql: Sql,
  columns: string,
  from: string,
): (...key: Key) => Promise<Row[]> {
  // The query gets a JSON array of keys, each behind its position, and says which position each row answers.
  const text = sql.dialect.forEach(`k.value->>0 as question, ${columns}`, from);
  const waiting = new Map<string, Question<Row>>();
  let isRunning = false;

  function takeQuestions(): Question<Row>[] {
    const taken = [...waiting].slice(0, MOST_KEYS_A_QUERY);
    for (const [name] of taken) waiting.delete(name);
    return taken.map(([, question]) => question);
  }

  async function ask(questions: Question<Row>[]): Promise<void> {
    const keys = JSON.stringify(questions.map(({ key }, position) => [position, ...key]));
    try {
      for (const { question, ...row } of await sql.query<Row & { question: Value }>(text, keys)) {
        questions[Number(question)].rows.push(row as Row);
      }
      for (const { resolve, rows } of questions) resolve(rows);
    } catch (error) {
      for (const { reject } of questions) reject(error);
    }
  }

  async function run(): Promise<void> {
    isRunning = true;
    while (waiting.size > 0) {
      // These two waits only gather keys: they let every promise that is ready run first, and ask for its own.
      await null;
      await new Promise(process.nextTick);
      await ask(takeQuestions());
    }
    isRunning = false;
  }

  return (...key) => {
    const name = JSON.stringify(key);
    const question = waiting.get(name) ?? new Question<Row>(key);
    waiting.set(name, question);
    if (!isRunning) run();
    return question.answer;
  };
}
