// Light or dark as the system has it, until the user chooses the other.

const KEY = 'detent.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

export const themeChanges = new EventTarget();

const system = () => (systemIsDark.matches ? 'dark' : 'light');

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? system();
  themeChanges.dispatchEvent(new Event('change'));
}

export function switchTheme() {
  const other = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  if (other === system()) {
    localStorage.removeItem(KEY);
  } else {
    localStorage.setItem(KEY, other);
  }
  applyTheme();
}

systemIsDark.addEventListener('change', applyTheme);
