// Modal dialogs. The browser keeps the focus inside one, and gives it back afterwards.
import { h, patch } from '../core/dom.js';
import { refreshAll } from '../core/polling.js';
import { text } from '../core/text.js';
import { button, notice } from './parts.js';
import { toast, toastFailure } from './toast.js';

/** Moves on whenever the user does: to another dialog, another view, or the sign-in page. */
let turn = 0;

export function openDialog(selector, attributes, ...content) {
  closeDialogs();
  const dialog = h(selector, attributes, content);
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  turn++;
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
}

/** A dialog that is only read. */
export const tell = ({ title, content, wide }) => openDialog('dialog', { class: wide && 'wide', 'aria-labelledby': 'subject' },
  h('form', { method: 'dialog' },
    h('h2', { id: 'subject' }, title),
    h('div.stack', content),
    h('footer', h('div.row', h('button.button', 'Close')))));

/**
 * Asks before `run(values, {progress, isCancelled})` changes something. That returns what to tell the user. If it fails,
 * the dialog stays open with all that was typed. `after(values)` follows a success, if the user has waited for it.
 */
export function ask({ title, content, verb, danger, wide, run, after }) {
  const status = h('div', { role: 'alert' });
  const cancel = button('Cancel', () => dialog.close());
  const confirm = h('button.button.primary', { class: danger && 'danger' }, verb);
  const form = h('form', { onsubmit: submit },
    h('h2', { id: 'question' }, title),
    h('div.stack', content),
    h('footer', status, h('div.row', cancel, confirm)));
  const dialog = openDialog('dialog', { class: wide && 'wide', 'aria-labelledby': 'question' }, form);
  if (!form.querySelector('input, select, textarea')) {
    cancel.focus();
  }

  async function submit(event) {
    event.preventDefault();
    if (confirm.ariaDisabled) {
      return;
    }
    confirm.ariaDisabled = 'true';
    patch(status, null);
    try {
      const values = Object.fromEntries(new FormData(form));
      toast(await run(values, {
        progress: (message) => patch(status, notice('info', null, message)),
        isCancelled: () => !dialog.open,
      }));
      if (dialog.open) {
        dialog.close();
        after?.(values);
      }
    } catch (failure) {
      patch(status, notice('bad', failure.code === 'NOT_AUTHORISED' && 'Not permitted.', text(failure.message)));
      if (!dialog.open) {
        toastFailure(failure);
      }
    }
    confirm.ariaDisabled = null;
    refreshAll();
  }
}

/** A handler that opens a dialog with what `read` brings. A late one is dropped, or it would take the place of another. */
export const preparing = (read, open = ask) => () => {
  const mine = ++turn;
  read().then((dialog) => mine === turn && open(dialog)).catch(toastFailure);
};
