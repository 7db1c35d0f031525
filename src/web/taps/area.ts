/** A place in the window, in pixels. */
export interface Point {
  x: number;
  y: number;
}

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const isWithin = ({ x, y }: Point, { left, top, right, bottom }: Area, margin = 0): boolean =>
  x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;

export const centreOf = ({ left, top, right, bottom }: Area): Point => ({
  x: (left + right) / 2,
  y: (top + bottom) / 2,
});

export const shifted = ({ left, top, right, bottom }: Area, { x, y }: Point): Area => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});
