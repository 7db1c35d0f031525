// Only a screen with a QR code loads this, and the library with it.
import { renderSVG } from 'uqr';

/** Scanners need a blank margin of this many squares. */
const QUIET_ZONE = 4;

export const qrPicture = (link: string): string =>
  `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: QUIET_ZONE, ecc: 'M' }))}`;
