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
  /** How tall it can be at all. */
  most: number;
}

/** For notices in the order of their coming, whether each is shown. The first is, even if it covers something. */
export function whichFit(notices: Measured[], { free, most }: Room): boolean[] {
  const urgentHeight = notices.reduce((sum, { height, isUrgent }) => sum + (isUrgent ? height : 0), 0);
  let [used, usedByOthers, hasShownOne, isFull] = [0, 0, false, false];
  return notices.map(({ height, isUrgent, isGap }) => {
    if (!isUrgent) {
      const crowdsOutUrgent = urgentHeight > 0 && usedByOthers + height + urgentHeight > most;
      isFull ||= crowdsOutUrgent || (hasShownOne && used + height > free);
      if (isFull) return false;
      usedByOthers += height;
    }
    used += height;
    hasShownOne ||= !isGap;
    return true;
  });
}
