import { Client } from '../../client/index.ts';

/** The server is wherever the page came from, which may be under a proxy's path prefix. */
export const serverUrl = new URL('.', location.href);

/** This client has no token. It reads what anyone may, and so works whatever has become of the player. */
export const visitor = new Client(serverUrl);

/** The server's `settings.js` has marked the document before this runs. */
export const isSignUpOpen = document.documentElement.dataset.signUp !== 'closed';

export const takesOwnRules = document.documentElement.dataset.ownRules !== 'refused';
