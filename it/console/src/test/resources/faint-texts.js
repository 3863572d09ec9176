// Returns the texts on the page whose contrast is below WCAG's AA level of 4.5.
const channels = (colour) => colour.match(/[\d.]+/g).map(Number);

function luminance(colour) {
  const [r, g, b] = channels(colour).map((value) => value / 255).map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function ground(element) {
  const colour = getComputedStyle(element).backgroundColor;
  return channels(colour)[3] === 0 ? ground(element.parentElement) : colour;
}

return [...document.querySelectorAll('body *')]
  .filter((element) => element.checkVisibility() && [...element.childNodes].some((node) => node instanceof Text && node.data.trim()))
  .filter((element) => {
    const both = [getComputedStyle(element).color, ground(element)].map((colour) => luminance(colour) + 0.05);
    return !(Math.max(...both) / Math.min(...both) >= 4.5);
  })
  .map((element) => element.textContent);
