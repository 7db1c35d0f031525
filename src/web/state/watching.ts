// A link for watchers may be opened on a projector, in a browser that has a player. Such a page is loaded apart from
// the rest and is cut off from the browser's storage, so it has no token, move or notice that it could give away.

const isAddressForWatching = (): boolean => location.hash.startsWith('#/watch/');

export const isForWatching = isAddressForWatching();

/** Whether the address has changed to the other kind, for which the page must be loaded again. */
export const needsReload = (): boolean => isAddressForWatching() !== isForWatching;
