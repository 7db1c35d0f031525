export { LIMITS, type Limits } from './limits.ts';
export { type Server, type ServerOptions, startServer } from './server.ts';
