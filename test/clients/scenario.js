// The TypeScript client's side of clients.test.ts.
import { Client, isMyTurn } from '../../dist/client/index.js';

const [url, ...tokens] = process.argv.slice(2);
const [host, guest] = tokens.map((token) => new Client(url, { token }).connect());
const challenge = new Promise((resolve) => guest.on('challenge', resolve));

async function playOut(session, start, gesture) {
  const live = session.live(await start);
  for await (const match of live) if (isMyTurn(match)) await live.move(gesture);
  return live.match;
}

async function report(...ends) {
  const [end] = await Promise.all(ends);
  console.log(`${end.origin} ${end.result.by}`);
  return end;
}

const duel = (hosted, joining) => report(playOut(host, hosted, 'rock'), playOut(guest, joining, 'paper'));

await Promise.all([host.ready(), guest.ready()]);
await report(playOut(host, host.createMatch({ bot: 'champion', rounds: 6 }), 'rock'));
const invite = await host.createMatch();
const { seats } = await duel(invite, guest.join(invite.you.invite));
await duel(await host.createMatch({ opponent: seats[1].id }), guest.accept((await challenge).id));
const quick = await duel(await host.quickMatch(), guest.quickMatch());
await duel(await host.rematch(quick.id), guest.rematch(quick.id));
await playOut(host, host.createMatch({ bot: 'random', moveSeconds: 777 }), 'rock').catch(({ code }) =>
  console.log(code),
);
for (const session of [host, guest]) session.close();
