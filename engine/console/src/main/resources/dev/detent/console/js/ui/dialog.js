// Modal dialogs. The browser keeps the focus inside one, and gives it back afterwards.
import { h, patch } from '../core/dom.js';
import { refreshAll } from '../core/polling.js';
import { text } from '../core/text.js';
import { button, notice } from './parts.js';
import { toast } from './toast.js';

export function openDialog(selector, attributes, ...content) {
  closeDialogs();
  const dialog = h(selector, attributes, content);
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closeDialogs = () => document.querySelectorAll('dialog').forEach((dialog) => dialog.close());

/**
 * Asks before `run(values, {progress, isCancelled})` changes something. That returns what to tell the user. If it fails,
 * the dialog stays open with all that was typed.
 */
export function ask({ title, content, verb, danger, wide, run }) {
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
      toast(await run(Object.fromEntries(new FormData(form)), {
        progress: (message) => patch(status, notice('info', null, message)),
        isCancelled: () => !dialog.open,
      }));
      dialog.close();
    } catch (failure) {
      patch(status, notice('bad', failure.code === 'NOT_AUTHORISED' && 'Not permitted.', text(failure.message)));
      if (!dialog.open) {
        toast(text(failure.message));
      }
    }
    confirm.ariaDisabled = null;
    refreshAll();
  }
}

/** A handler for a dialog that must read something before it can open. */
export const preparing = (open) => () => open().catch((failure) => toast(text(failure.message)));
