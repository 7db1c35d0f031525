// Remembers where each control has been, so as to tell since when it has been under a finger.
import { type Area, isWithin, type Point, shifted } from './area.ts';

/** A gesture sinks by a few pixels when it is played, and that is no move. */
const PLAY_PX = 6;
const MOST_STAYS = 20;

/** A control, or a notice, as it lies now. */
export interface Sighting {
  control: unknown;
  area: Area;
  /** Whether it lies over the page, so that whatever is beneath comes into view when it goes. */
  isCover: boolean;
}

interface Stay {
  area: Area;
  from: number;
}

interface History extends Sighting {
  /** The newest is first. */
  stays: Stay[];
}

export class Places {
  #histories = new Map<unknown, History>();
  #uncovered: Stay[] = [];

  /** The page has changed. Whatever has come or moved is new to its place from `now`. */
  noteChange(sightings: Sighting[], now: number): void {
    const before = this.#histories;
    this.#histories = new Map();
    for (const sighting of sightings) {
      const stays = before.get(sighting.control)?.stays ?? [];
      const hasMoved = stays.length === 0 || !isSamePlace(stays[0].area, sighting.area);
      const newest = hasMoved ? [{ area: sighting.area, from: now }] : [];
      this.#histories.set(sighting.control, { ...sighting, stays: [...newest, ...stays].slice(0, MOST_STAYS) });
    }
    const lifted = [...before.values()].filter(({ control, isCover }) => isCover && !this.#histories.has(control));
    this.#uncovered = [...lifted.map(({ area }) => ({ area, from: now })), ...this.#uncovered].slice(0, MOST_STAYS);
  }

  /** The player has scrolled, or turned the phone. They know where things have gone, so nothing is new for that. */
  noteScroll(sightings: Sighting[]): void {
    for (const { control, area } of sightings) {
      const history = this.#histories.get(control);
      if (!history) continue;
      const by = { x: area.left - history.area.left, y: area.top - history.area.top };
      history.stays = history.stays.map((stay) => ({ ...stay, area: shifted(stay.area, by) }));
      history.stays[0].area = area;
      history.area = area;
    }
  }

  /** Since when a control that is at this point has been there, and in view. */
  cameAt(control: unknown, point: Point): number {
    const [present, ...earlier] = this.#histories.get(control)?.stays ?? [];
    let cameAt = present?.from ?? -Infinity;
    for (const { area, from } of earlier) {
      if (!isWithin(point, area, PLAY_PX)) break;
      cameAt = from;
    }
    const uncoveredAt = this.#uncovered.find(({ area }) => isWithin(point, area))?.from ?? -Infinity;
    return Math.max(cameAt, uncoveredAt);
  }
}

const EDGES = ['left', 'top', 'right', 'bottom'] as const;

const isSamePlace = (one: Area, other: Area): boolean =>
  EDGES.every((edge) => Math.abs(one[edge] - other[edge]) <= PLAY_PX);
