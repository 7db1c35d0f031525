// One Chromium for each worker. It starts with the worker's first browser test, and ends with the worker.
import { chromium } from 'playwright-core';
import { test } from 'vitest';
import { tools } from './backend.ts';
import { MEMORY_FOLDER } from './memory-folder.ts';

/** A name for the loopback address that, like a LAN address, browsers do not count as secure. */
export const LAN = 'lan.test';

/** Chromium heeds only its last list of disabled features, so those of Playwright's that matter here are repeated. */
const DISABLED_BY_PLAYWRIGHT = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];

/** For each new window, these start processes that no test uses. Together they cost about as much as the page does. */
const UNUSED_PROCESSES = [
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
];

/** With these, a window would get a new process or frame at each load. */
const REPLACEMENTS = ['ProactivelySwapBrowsingInstance', 'RenderDocument'];

const ARGUMENTS = [
  `--host-resolver-rules=MAP ${LAN} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  '--no-proxy-server',
  '--animation-duration-scale=0',
  '--disable-gpu',
  '--disable-software-rasterizer',
  `--disable-features=${[...DISABLED_BY_PLAYWRIGHT, ...UNUSED_PROCESSES, ...REPLACEMENTS].join()}`,
  // Fewer processes spend less on talking to each other. The second feature is Playwright's own.
  '--disable-site-isolation-trials',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface',
];

// biome-ignore lint/correctness/noEmptyPattern: Vitest reads from the pattern which other fixtures this one needs.
export const withChromium = test.extend('browser', { scope: 'worker' }, async ({}, { onCleanup }) => {
  // Playwright has Chromium keep the memory that its processes share in temporary files.
  const env = { ...process.env, TMPDIR: MEMORY_FOLDER };
  const browser = await chromium.launch({ executablePath: tools.chromium, args: ARGUMENTS, env });
  onCleanup(() => browser.close());
  return browser;
});
