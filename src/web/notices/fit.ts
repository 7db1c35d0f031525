// Which notices the dock shows. Each is shown whole or not at all, and one that comes never pushes another out.

export interface Measured {
  height: number;
  /** A running clock, a refusal or a sign-out cannot wait for room. */
  isUrgent: boolean;
  isGap: boolean;
}

export interface Room {
  /** How tall the dock can be without covering what the screen keeps clear. */
  free: number;
  /** How much of the window several notices may take together. One alone may take more. */
  share: number;
  /** How tall it can be at all. */
  most: number;
}

/** For notices in the order of their coming, whether each is shown. Only an urgent one may cover what is kept clear. */
export function whichFit(notices: Measured[], { free, share, most }: Room): boolean[] {
  const urgentHeight = notices.reduce((sum, { height, isUrgent }) => sum + (isUrgent ? height : 0), 0);
  let [used, usedByOthers, hasShownOne, isFull] = [0, 0, false, false];
  return notices.map(({ height, isUrgent, isGap }) => {
    if (!isUrgent) {
      const crowdsOutUrgent = urgentHeight > 0 && usedByOthers + height + urgentHeight > most;
      const limit = hasShownOne ? Math.min(free, share) : free;
      isFull ||= crowdsOutUrgent || used + height > limit;
      if (isFull) return false;
      usedByOthers += height;
    }
    used += height;
    hasShownOne ||= !isGap;
    return true;
  });
}
