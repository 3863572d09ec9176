// A part of a view that shows what the engine answers, or says honestly why it cannot.
import { address } from '../core/address.js';
import { h, patch } from '../core/dom.js';
import { timeOfDay } from '../core/format.js';
import { Poll } from '../core/polling.js';
import { text } from '../core/text.js';
import { empty, notice } from './parts.js';

const PASSING = new Set(['UNREACHABLE', 'UNAVAILABLE', 'LIMIT', 'INTERNAL']);

/**
 * The element has `reload()` and `redraw()`. One that stands in no panel is `framed`, so that a failure gets its own.
 * `load` must change nothing, as its answer may be dropped: that is for `render` and `onFailure`.
 */
export function live(load, render, { every, framed, onFailure } = {}) {
  const frame = (content) => (framed ? h('div.panel', content) : content);
  const trouble = h('div.trouble');
  const content = h('div', frame(h('p.empty.loading', 'Loading…')));
  const region = h('div.live', { 'aria-busy': 'true' }, trouble, content);
  let readAt = null;
  let latest;

  function show(answer) {
    readAt = Date.now();
    latest = answer;
    settle(null);
    redraw();
  }

  function redraw() {
    if (readAt) {
      patch(content, render(latest));
    }
  }

  function fail(failure) {
    onFailure?.(failure);
    if (readAt && PASSING.has(failure.code)) {
      settle(notice('warn', `As of ${timeOfDay(readAt)}.`, text(failure.message)));
    } else {
      readAt = null;
      settle(null);
      patch(content, frame(explained(failure)));
    }
  }

  function settle(warning) {
    region.removeAttribute('aria-busy');
    content.classList.toggle('stale', warning !== null);
    patch(trouble, warning);
  }

  const poll = new Poll({ load, show, fail, every }).stopWithView();
  return Object.assign(region, { reload: () => poll.now(), redraw });
}

export function explained({ code, message }) {
  switch (code) {
    case 'NOT_AUTHORISED':
      return empty('lock', 'Not permitted', text(message));
    case 'STANDBY':
      return empty('failover', 'This engine is a standby',
        ['Only the active member has this. See ', h('a', { href: address('failover') }, 'the group'), '.']);
    case 'NOT_FOUND':
    case 'INVALID_DESTINATION':
      return empty('search', 'Not found', text(message));
    default:
      return empty('bad', code === 'INVALID_SELECTOR' ? 'That selector is not valid' : 'This could not be read', text(message));
  }
}
