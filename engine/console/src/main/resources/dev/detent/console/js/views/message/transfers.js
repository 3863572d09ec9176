// Moves, redrives and deletes a choice of messages: `ids`, a `selector`, or `all`.
import { Failure, get, post, rowOfQueue } from '../../core/api.js';
import { h } from '../../core/dom.js';
import { count, counted } from '../../core/format.js';
import { text } from '../../core/text.js';
import { ask, preparing } from '../../ui/dialog.js';
import { field, input } from '../../ui/fields.js';
import { button } from '../../ui/parts.js';

const COUNTED_PAGES = 10;

const MOVE = { route: 'move', verb: 'Move', done: 'Moved', effect: 'The order, priorities and lifetimes stay as they are.' };
const REDRIVE = { route: 'redrive', verb: 'Redrive', done: 'Redrove', effect: 'Each dead letter goes back to where it came from, and is delivered again.' };
const DELETE = { route: 'delete', verb: 'Delete', done: 'Deleted', effect: 'This cannot be undone.', danger: true };
const PURGE = { ...DELETE, verb: 'Purge' };

export function transferButtons(queue, choice, hasDeadLetters, then) {
  return [hasDeadLetters && REDRIVE, MOVE, choice.all ? PURGE : DELETE].filter(Boolean).map((transfer) =>
    button(transfer.verb, preparing(() => confirm(transfer, queue, choice, then)), transfer.danger && 'danger'));
}

async function howMany(queue, { ids, selector }) {
  if (ids) {
    return counted(ids.length, 'message');
  }
  if (!selector) {
    return counted((await rowOfQueue('queues', queue)).row.CURDEPTH, 'message');
  }
  let found = 0;
  let cursor;
  for (let pages = 0; pages < COUNTED_PAGES && cursor !== null; pages++) {
    const page = await get('messages', { queue, selector, cursor, limit: 500 });
    found += page.messages.length;
    cursor = page.cursor;
  }
  return `${cursor ? 'at least ' : ''}${counted(found, 'message')}`;
}

async function confirm(transfer, queue, choice, then) {
  ask({
    title: [`${transfer.verb} ${await howMany(queue, choice)} from `, text(queue), '?'],
    content: [
      choice.selector && h('div.command', h('pre', text(choice.selector))),
      h('p', transfer.effect, !choice.ids && ' It includes any that are delayed or that arrive before you confirm, but none that a consumer holds.'),
      transfer === MOVE && field('To the queue', input('to', { required: true })),
    ],
    verb: transfer.verb,
    danger: transfer.danger,
    run: async (values, dialog) => {
      const outcome = await inSteps(transfer, { queue, ...values, ...choice }, dialog);
      then?.();
      return outcome;
    },
  });
}

async function inSteps(transfer, request, { progress, isCancelled }) {
  let done = 0;
  let skipped = 0;
  let cursor;
  const tally = () => `${transfer.done} ${counted(done, 'message')}`;
  do {
    const step = await post(`messages/${transfer.route}`, { ...request, cursor }).catch(({ code, message }) => {
      throw new Failure({ code, message: done ? `${tally()}, and then: ${message}` : message });
    });
    done += step.done;
    skipped += step.skipped;
    cursor = step.cursor;
    progress(`${tally()} so far.`);
  } while (cursor && !isCancelled());
  return `${tally()}${cursor ? ', and stopped there' : ''}.${skipped ? ` Skipped ${count(skipped)} that were held or had nowhere to go.` : ''}`;
}
