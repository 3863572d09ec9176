// Lays out JSON token by token. Parsing and printing it would round long numbers, and drop repeated keys.
import { h } from '../../core/dom.js';
import { lines } from '../../core/text.js';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s{}[\],:"]+/g;
const DEEPEST_INDENT = 32;
const MOST_COLOURED_TOKENS = 20_000;

export function isJson(source) {
  try {
    return typeof JSON.parse(source) === 'object';
  } catch {
    return false;
  }
}

const opens = (token) => token === '{' || token === '[';
const closes = (token) => token === '}' || token === ']';

export function laidOut(source) {
  const tokens = source.match(TOKEN);
  let depth = 0;
  const newLine = () => `\n${'  '.repeat(Math.min(depth, DEEPEST_INDENT))}`;

  const pieces = tokens.map((token, index) => {
    if (opens(token)) {
      depth++;
      return [closes(tokens[index + 1]) ? token : token + newLine()];
    }
    if (closes(token)) {
      depth--;
      return [opens(tokens[index - 1]) ? token : newLine() + token];
    }
    if (token === ',' || token === ':') {
      return [token + (token === ',' ? newLine() : ' ')];
    }
    return [token, (tokens[index + 1] === ':' && 'key') || (token.startsWith('"') ? 'string' : 'literal')];
  });

  if (tokens.length > MOST_COLOURED_TOKENS) {
    return lines(pieces.map(([piece]) => piece).join(''));
  }
  return pieces.map(([piece, style]) => (style ? h('span', { class: style }, lines(piece)) : piece));
}
