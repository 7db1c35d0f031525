import type { Picks } from '../../core/format.ts';
import type { OfflineOptions } from './offline.ts';

export interface OnlineOptions extends OfflineOptions {
  invite?: true;
  join?: string;
  quick?: true;
  pick?: Picks;
  capacity?: number;
  hostOnly?: true;
  name?: string;
  as?: string;
}
