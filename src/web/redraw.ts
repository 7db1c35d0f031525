import { useState } from 'preact/hooks';

let draw: ((state: object) => void) | undefined;

/** Draws the whole page again. Whatever changes the state that lives outside the components calls this. */
export const redraw = (): void => draw?.({});

/** For the root component. */
export function useRedraws(): void {
  draw = useState({})[1];
}
