import { WebSocketServer } from 'ws';
import { newGame, play } from './game.js';

const rooms = new Map();
const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);

server.on('connection', (socket, { url }) => {
  if (!rooms.has(url)) rooms.set(url, { game: newGame(), sockets: [] });
  const { game, sockets } = rooms.get(url);
  const seat = sockets.push(socket) - 1;
  socket.on('message', (data) => {
    const move = JSON.parse(data);
    const step = play(game, seat, move);
    if (step === 'refused' || (step === 'pending' && !move.announce)) return;
    const frame = JSON.stringify(step === 'pending' ? { moved: move.round } : { last: game.last, scores: game.scores });
    for (const each of sockets) each.send(frame);
  });
});
