// Checks on how a screen looks, and to whom.
import { join } from 'node:path';
import axe from 'axe-core';

/** The only rules of axe's whose verdict depends on the theme. */
export const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** What axe finds wrong with the screen, by all of its usual rules or by those given. */
export async function axeFaults(page, rules) {
  const hasAxe = await page.evaluate(() => 'axe' in globalThis);
  if (!hasAxe) await page.evaluate(`${axe.source}; undefined`);
  // Describing each element that passes, and sending that out of the page, would take longer than the checks do.
  const options = { resultTypes: ['violations'], selectors: false, ...(rules && { runOnly: rules }) };
  return page.evaluate(async (options) => {
    const { violations } = await globalThis.axe.run(options);
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  }, options);
}

/** Saves a picture of the whole page, if SCREENSHOTS names a folder. */
export async function saveScreenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}
