// Left untyped, so that the benchmarks' use of Throwdown is checked without installing the peers.
declare module '@colyseus/*';
declare module 'boardgame.io/*';
declare module 'undici';
