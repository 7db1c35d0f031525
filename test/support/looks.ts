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

/** Saves a picture of the page, if SCREENSHOTS names a folder. */
export async function saveScreenshot(page, name, { fullPage = true } = {}) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage });
}

/** The windows in which the least fits. `text` is the size of the browser's text. */
export const TIGHT_WINDOWS = [
  { width: 320, height: 568, text: 100 },
  { width: 375, height: 553, text: 100 },
  { width: 720, height: 340, text: 100 },
  { width: 375, height: 553, text: 200 },
];

export async function resize(page, { width, height, text = 100 }) {
  await page.evaluate((text) => (document.documentElement.style.fontSize = `${text}%`), text);
  await page.setViewportSize({ width, height });
  await page.evaluate(async () => {
    for (const box of [window, ...document.querySelectorAll('.many, .carry-on')]) box.scrollTo(0, 0);
    // The notices are laid out again once the new sizes have been observed.
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  });
}

/**
 * Asks the browser what lies at the middle and near each edge of whatever matches a selector, and gives the words of each
 * that is not there whole. With `mayScroll`, each is first scrolled to, as a player could.
 */
export function outOfReach(page, selector, { mayScroll = false } = {}) {
  return page.evaluate(
    ([selector, mayScroll]) => {
      const INSET = 3;
      function isThere(element) {
        if (mayScroll) element.scrollIntoView();
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const edges = [
          [left + INSET, y],
          [right - INSET, y],
          [x, top + INSET],
          [x, bottom - INSET],
        ];
        const isAt = (point) => element.contains(document.elementFromPoint(...point));
        // What is taller than the room above the notices can still be tapped.
        return mayScroll ? edges.some(isAt) : [[x, y], ...edges].every(isAt);
      }
      const drawn = [...document.querySelectorAll(selector)].filter((element) =>
        element.checkVisibility({ visibilityProperty: true }),
      );
      return drawn.filter((element) => !isThere(element)).map((element) => element.textContent || element.outerHTML);
    },
    [selector, mayScroll],
  );
}
