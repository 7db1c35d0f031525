// Says what to type instead, when something that is not a JavaScript module is given as one.
import { extname } from 'node:path';
import { printable, quote } from '../core/names.ts';

const INTERPRETERS: Record<string, string> = {
  '.jar': 'java -jar',
  '.java': 'java',
  '.lua': 'lua',
  '.php': 'php',
  '.pl': 'perl',
  '.py': 'python3',
  '.r': 'Rscript',
  '.rb': 'ruby',
  '.sh': 'sh',
};

const shellWord = (word: string) => (/^[\p{L}\p{N}_./:=-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const execArgument = (command: string) => printable(`"exec:${command.replace(/["$`\\]/g, '\\$&')}"`);

export const adviceForCommand = (command: string): string =>
  `There is no bot file ${quote(command)}. To run it as a command, write ${execArgument(command)}.`;

export function adviceForProgram(path: string, isExecutable: boolean): string {
  const interpreter = INTERPRETERS[extname(path).toLowerCase()];
  const opening = `${quote(path)} is not JavaScript.`;
  if (interpreter) return `${opening} To run it, write ${execArgument(`${interpreter} ${shellWord(path)}`)}.`;
  if (!isExecutable) return `${opening} To run a program, write "exec:COMMAND".`;
  // A shell does not look for a bare name in the present folder.
  return `${opening} To run it, write ${execArgument(shellWord(path.includes('/') ? path : `./${path}`))}.`;
}

export function adviceForTypeScript(path: string): string {
  const compiled = shellWord(path.replace(/\.\w+$/, '.mjs'));
  const command = `npx esbuild ${shellWord(path)} --bundle --platform=node --format=esm --outfile=${compiled}`;
  const advice = `Use Node 22.18 or later, or compile it and give ${compiled} as the bot: ${command}`;
  return printable(`Node ${process.versions.node} cannot run TypeScript. ${advice}`);
}
