// A view's address is the URL's fragment, such as #/queue?name=orders, so it holds behind a proxy at any path.

export function address(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return `#/${view}${query.size ? `?${query}` : ''}`;
}

export function here() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

export function go(view, parameters) {
  location.hash = address(view, parameters);
}

/** Keeps a filter or an order for a reload and for the way back, without a new step in the history. */
export function remember(changes) {
  const { view, parameters } = here();
  history.replaceState(null, '', address(view, { ...parameters, ...changes }));
}
