import { h } from '../core/dom.js';
import { text } from '../core/text.js';

const SHOWN_MILLIS = 8000;

export const toasts = h('div.toasts', { role: 'status' });

/** Says what an action did. */
export function toast(message) {
  const note = h('p', message);
  toasts.append(note);
  setTimeout(() => note.remove(), SHOWN_MILLIS);
}

export const toastFailure = ({ message }) => toast(text(message));
