/** In Python these cover all scripts. */
const CLASSES: Record<string, string> = {
  d: String.raw`\p{Nd}`,
  w: String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`,
};
const TOKEN = /\\[pP]\{[^}]*\}|\\.|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\{(?:\d+,?\d*|,\d+)\}|[{}\]]/gsu;
/** A class in brackets, whose first member may be `]`; or the text up to the next one. */
const BRACKETS = /(\[\^?\]?(?:\\.|[^\\\]])*\])|(?:\\.|[^[\\])+/gsu;

/**
 * A pattern of Python's `regex`, as one that must match a whole text. Undefined where JavaScript has
 * no equivalent, as for possessive repeats or POSIX classes.
 */
export function pythonPattern(pattern: string): RegExp | undefined {
  const body = pattern.replace(/^\(\?i\)/, '');
  const translated = body.replace(BRACKETS, (part, isClass?: string) =>
    isClass
      ? part.replace(/\\[pP]\{[^}]*\}|\\.|(?<=^\[\^?)\]/gsu, inClass)
      : part.replace(TOKEN, outsideClass),
  );
  return compiled(`^(?:${translated})$`, body === pattern ? 'u' : 'iu');
}

function outsideClass(token: string): string {
  const members = token.startsWith('\\') && CLASSES[token.slice(1).toLowerCase()];
  if (members) return `[${token === token.toLowerCase() ? '' : '^'}${members}]`;
  if (token === '\\A') return '^';
  if (token === '\\Z') return '$';
  if (token === '(?P<') return '(?<';
  if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
  if (token.startsWith('(?#')) return '';
  return /^\{./.test(token) ? token.replace('{,', '{0,') : inClass(token);
}

function inClass(token: string): string {
  const script = /^\\([pP])\{(?:Is)?(\w{3,})\}$/.exec(token);
  if (script && !compiled(token)) return `\\${script[1]}{Script=${script[2]}}`;
  // Python lets any sign be escaped, and a brace or bracket stand for itself.
  const sign = /^\\?([^A-Za-z0-9])$/u.exec(token)?.[1];
  return sign ? `\\u{${sign.codePointAt(0)?.toString(16)}}` : (CLASSES[token.slice(1)] ?? token);
}

function compiled(source: string, flags = 'u'): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}
