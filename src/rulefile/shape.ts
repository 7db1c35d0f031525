// Tells a table from YAML or JSON, and both from what only looks like them.
import { lineAt, refusal } from './text.ts';
import { BEATS } from './yaml.ts';

type Sign = [pattern: RegExp, message: string];

const TABLE = 'as CSV, with lines such as ",rock,paper,scissors" and "rock,draw,lose,win"';
/** What is pasted from a chat, a wiki or a program would otherwise get only the parser's jargon. */
const MARKDOWN: Sign[] = [
  [/^[ \t]*(```|~~~\w*$)/m, 'this is a Markdown code fence; keep only what is between the fences'],
  [/^[ \t]*\|.*\|[ \t]*\n[ \t]*\||^[ :]*---[ :-]*\|/m, `this is a Markdown table; write it ${TABLE}`],
];
const NOT_YAML: Sign[] = [
  [/(?<![^\s",[\]{}])\/[/*]/, 'a rule file has no // or /* comments; delete it, or write # for a comment'],
  [/(^|[[{,:]|- )[ \t]*[“‘„]/m, 'use straight quotation marks'],
  [/^ *([*•] |- \*\*|\d+[.)] [^:\n]*$)/m, `this is a bulleted or numbered list; write ${BEATS}`],
];
const QUOTED_OR_COMMENT = /(?<!\\)"(\\.|[^"\\\n]){0,400}"|'[^'\n]*'|(?<!\S)#.*/g;
const YAML_LINE = /^\s*([^\s,;][^,;\t]*:(\s|$)|"[^"]*":|- |#)/;

export function shapeOf(text: string, source: string): 'table' | 'tree' {
  const refuse = (signs: Sign[], within: string) => {
    for (const [pattern, message] of signs) {
      const at = within.search(pattern);
      if (at >= 0) throw refusal(source, message, lineAt(within, at));
    }
  };
  refuse(MARKDOWN, text);
  if (/\.[ct]sv$/i.test(source) || isDelimited(text)) return 'table';
  refuse(NOT_YAML, text.replace(QUOTED_OR_COMMENT, '""'));
  return 'tree';
}

/** Whether most lines have cells, and none of what YAML and JSON are built from. */
function isDelimited(text: string): boolean {
  if (/(^|:)[ \t]*[[{]/m.test(text)) return false;
  const lines = text.split('\n').filter((line) => /\S/.test(line));
  const rows = lines.filter((line) => /[,;\t]/.test(line) && !YAML_LINE.test(line));
  return 2 * rows.length > lines.length;
}
