import { type OfflineOptions, playOffline } from '../game/offline.ts';

export default (options: OfflineOptions) => playOffline(options);
