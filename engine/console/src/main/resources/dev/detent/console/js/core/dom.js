// Builds elements and brings them up to date. Strings only ever become text nodes: nothing here parses markup.

const SVG = 'http://www.w3.org/2000/svg';
const handlers = new WeakMap();

/** h('a.button.small', {href, onclick}, ...children). The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  return build(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  return build(document.createElementNS(SVG, tag), classes, rest);
}

function build(element, classes, rest) {
  const { class: more, ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  const listeners = {};
  for (const [name, value] of Object.entries({ class: [...classes, more || ''].join(' ').trim() || null, ...attributes })) {
    if (typeof value === 'function') {
      listeners[name] = value;
    } else if (isPresent(value)) {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  listen(element, listeners);
  nodes(rest).forEach((node) => element.append(node));
  return element;
}

const isPresent = (value) => value !== undefined && value !== null && value !== false;

function nodes(content) {
  return [content].flat(Infinity).filter((each) => isPresent(each) && each !== '').map((each) => (each instanceof Node ? each : new Text(each)));
}

function listen(element, listeners) {
  for (const name of Object.keys(handlers.get(element) ?? {})) {
    element[name] = null;
  }
  Object.assign(element, listeners);
  handlers.set(element, listeners);
}

/**
 * Makes the parent's children look like the content, and keeps the nodes that it can, so that focus, selection and
 * scrolling outlast a refresh. Children are matched by `data-key`, or else in order.
 */
export function patch(parent, content) {
  const hadFocus = parent.contains(document.activeElement);
  patchChildren(parent, nodes(content));
  if (hadFocus && !parent.contains(document.activeElement)) {
    parent.tabIndex = -1;
    parent.focus({ preventScroll: true });
  }
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ''}`;

function patchChildren(parent, wanted) {
  const spare = Map.groupBy([...parent.childNodes], identity);
  const children = wanted.map((model) => {
    const old = spare.get(identity(model))?.shift();
    return old ? patchNode(old, model) : model;
  });
  [...spare.values()].flat().forEach((node) => node.remove());
  children.forEach((child, index) => {
    // Moving a node would drop its focus or selection, so those before it make way instead.
    while (child.parentNode === parent && parent.childNodes[index] !== child && isInUse(child)) {
      parent.childNodes[index].remove();
    }
    if (parent.childNodes[index] !== child) {
      parent.insertBefore(child, parent.childNodes[index] ?? null);
    }
  });
}

const isSelected = (node) => !getSelection().isCollapsed && getSelection().containsNode(node, true);
const isInUse = (node) => node.contains(document.activeElement) || isSelected(node);

function patchNode(old, model) {
  if (old instanceof Text) {
    if (old.data !== model.data && !isSelected(old)) {
      old.data = model.data;
    }
  } else if (old !== model) {
    // Whether details are open is the user's choice.
    const names = new Set([...old.getAttributeNames(), ...model.getAttributeNames()]);
    names.delete('open');
    for (const name of names) {
      const value = model.getAttribute(name);
      if (value === null) {
        old.removeAttribute(name);
      } else if (value !== old.getAttribute(name)) {
        old.setAttribute(name, value);
      }
    }
    if (old.type === 'checkbox') {
      old.checked = model.checked;
    }
    listen(old, handlers.get(model));
    patchChildren(old, [...model.childNodes]);
  }
  return old;
}
