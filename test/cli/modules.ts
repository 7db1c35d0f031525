// Modules as students write them, and some that lean on whatever could differ between a sandbox and a process.

const esm = (choose, before = '') =>
  `${before}\nexport default { create: ({ rules, random }) => ({ choose() { ${choose} } }) };`;
const common = (choose, before = '') => esm(choose, before).replace('export default', 'module.exports =');
const RANDOM = 'Math.floor(Math.random() * 3)';

export const HELPERS = {
  'pick.mjs': `export const first = ${RANDOM}; export const pick = () => ${RANDOM};`,
  'pick.cjs': `exports.first = ${RANDOM}; exports.pick = () => ${RANDOM}; exports.bump = () => exports.first++;`,
  'unlexed.cjs': 'const helpers = { pick: () => 1 }; module.exports = helpers;',
  'again.mjs': 'export * from "./unlexed.cjs";',
  'plan.json': '[2, 0, 1, 1]',
  'circle.cjs': 'exports.isPlain = Object.getPrototypeOf(require("./requires-in-a-circle.cjs")) === Object.prototype;',
};

/** These must play in a sandbox, or a contest would be slow. */
export const ORDINARY = {
  'class.mjs': `import { first, pick } from './pick.mjs';
    class Bot { #last = first; choose() { return (this.#last + pick()) % 3 } observe(_, theirs) { this.#last = theirs } }
    export default { create: () => new Bot() };`,
  'imports-common.mjs': esm(
    'bump(); return (first + lib.first + draw()) % 3',
    'import lib, {\n first, bump, pick as draw } from "./pick.cjs";',
  ),
  'common.js': common(
    'return (plan[n++ % 4] + pick() + random.int(3)) % 3',
    'const { pick } = require("./pick.cjs"), plan = require("./plan.json"); n = require.main === module ? 1 : 0;',
  ),
  'awaits.mjs': `let atLoad = 0, inCreate = 0, last = await 0;
    (async () => { for (; atLoad < 100; atLoad++) await null })();
    export default { create() {
      const start = atLoad;
      (async () => { for (; inCreate < 100; inCreate++) await null })();
      return {
        async choose() { await null; return (start + inCreate + last) % 3 },
        async observe(_, theirs) { for (let n = 0; n < 30; n++) await null; last = theirs },
      };
    } };`,
  'generator.mjs': esm(
    `console.log('%s', { toString: () => n++ }, rules.gestures);
     try { rules.index('lizard') } catch (error) { n += error instanceof Error }
     return (steps.next().value + n + (rules.gestures instanceof Array)) % 3`,
    `let n = 0; const steps = (function* () { for (;;) yield ${RANDOM} })();`,
  ),
};

/** Each of these plays or fails in a way that only a process is sure to show. */
export const UNUSUAL = {
  'namespace.mjs': esm('return lib.pick ? 1 : 2', 'import * as lib from "./unlexed.cjs";'),
  'print-error.mjs': esm('try { console.log("%j", 1n) } catch (error) { return error instanceof TypeError ? 1 : 2 }'),
  'stack.mjs': esm('return new Error().stack.includes("module-host") ? 1 : 2'),
  'late-catch.mjs': esm('late?.catch(() => {}); if (++n === 5) late = Promise.reject(1); return 1', 'let n = 0, late;'),
  'print-name.mjs': esm('return console.log.name === "log" && console.log !== console.warn ? 1 : 2'),
  'throws.mjs': esm('if (++n === 5) throw new Error("oops"); return 1', 'let n = 0;'),
  'built-in.mjs': esm('if (++n === 5) Function.prototype.apply = null; return 1', 'let n = 0;'),
  'requires-esm.cjs': common('return pick()', 'const { pick } = require("./pick.mjs");'),
};

/** More of those, for a run with THROWDOWN_ALL_MODULES=1. */
export const RARE = {
  'export-all.mjs': esm('return lib.pick ? 1 : 2', 'import * as lib from "./again.mjs";'),
  'json.mjs': esm('return plan[random.int(4)]', 'import plan from "./plan.json" with { type: "json" };'),
  'typeof.mjs': esm('return typeof process === "object" ? 1 : 2'),
  'global-keys.mjs': esm('return Object.keys(globalThis).length % 3'),
  'this-keys.cjs': common(
    'return keys.charCodeAt(random.int(keys.length)) % 3',
    'const keys = (function () { return Object.keys(this).join() })();',
  ),
  'this-names.cjs': common('return Object.getOwnPropertyNames((function () { return this })()).indexOf("process") % 3'),
  'module-keys.cjs': common('return Object.keys(module).includes("paths") ? 1 : 2'),
  'console-keys.mjs': esm('return "Console" in console ? 1 : 2'),
  'meta.mjs': esm('return Object.keys(import.meta).includes("resolve") ? 1 : 2'),
  'dynamic.mjs': esm('return import("./pick.mjs").then(({ pick }) => pick())'),
  'dynamic.cjs': common('return import("./pick.mjs").then(({ pick }) => pick())'),
  'eval.mjs': esm(
    'return Promise.resolve(`import("node:fs")`).then(eval).then(() => 0, (e) => (e instanceof Error ? 1 : 2))',
  ),
  'prepare.mjs': esm('Error.prepareStackTrace = (_, calls) => calls.length; return new Error().stack % 3'),
  'inspect.mjs': esm('let n = 2; console.log({ [Symbol.for("nodejs.util.inspect.custom")]: () => (n = 1) }); return n'),
  'overflow.mjs': esm(
    'const dive = () => dive() + 1; try { dive() } catch (e) { return e instanceof RangeError ? 1 : 2 }',
  ),
  'then.mjs': esm(
    'return 2',
    'export const then = (give) => give({ default: { create: () => ({ choose: () => 1 }) } });',
  ),
  'requires-in-a-circle.cjs': common('return isPlain ? 1 : 2', 'const { isPlain } = require("./circle.cjs");'),
  'two-lines.mjs': esm('if (++n === 5) rules.gestures[1] = "paper\\n"; return 1', 'let n = 0;'),
  'date.mjs': esm('return new Date(0).getUTCDay() % 3'),
};
