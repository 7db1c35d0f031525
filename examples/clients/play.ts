import { Client, isMyTurn } from 'throwdown/client';

const client = new Client(process.argv[2] ?? 'http://127.0.0.1:3000');
await client.signUp('typescript');
const session = client.connect();
const live = session.live(await session.createMatch({ bot: 'champion' }));

for await (const match of live) {
  if (match.last) console.log(`Round ${match.last.round}: ${match.last.reason}`);
  if (isMyTurn(match)) await live.move('rock');
}
console.log(`The match is ${live.match?.status}.`);
session.close();
