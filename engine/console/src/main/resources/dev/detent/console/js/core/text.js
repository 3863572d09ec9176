// Shows what users chose, so that nothing in it is hidden or can reorder what stands around it.
import { h } from './dom.js';

const UNSEEN = /([\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}])/u;
const UNSEEN_IN_LINES = /((?![\t\n]|\r\n)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}])/u;

const codePoint = (character) => `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}`;

function marked(value, unseen) {
  return String(value).split(unseen).map((part, index) => (index % 2 ? h('span.unseen', codePoint(part)) : part));
}

/** A name, or any other text of one line. */
export const text = (value) => h('bdi', marked(value ?? '', UNSEEN));

/** A text that keeps its line ends and tabs. */
export const lines = (value) => marked(value, UNSEEN_IN_LINES);

/** For titles and labels, which cannot hold elements. */
export const plain = (value) => value.split(UNSEEN).map((part, index) => (index % 2 ? `<${codePoint(part)}>` : part)).join('');

export const shortened = (value, length) => (value.length > length ? `${value.slice(0, length)}…` : value);
