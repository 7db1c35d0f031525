import boardgame from 'boardgame.io/dist/cjs/server.js';
import { duel } from './boardgame-rules.js';

const server = boardgame.Server({ games: [duel], origins: [] });
// It takes only a port, which it hands to `listen`; an options object keeps it on the loopback interface.
const { appServer } = await server.run({ port: { port: 0, host: '127.0.0.1' } });
console.log(`http://127.0.0.1:${appServer.address().port}`);
