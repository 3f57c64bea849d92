// Finding and making elements. Text goes in only as text, never as markup.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/**
 * Copies a template and fills it in.
 * @param {string} template
 * @param {Record<string, string>} texts By selector.
 */
export function fill(template, texts) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(template));
  const element = /** @type {HTMLElement} */ (find('*', document.importNode(content, true)));
  for (const [selector, text] of Object.entries(texts)) find(selector, element).textContent = text;
  return element;
}

/**
 * Lets the arrow keys move among a group of buttons, of which Tab reaches only one.
 * @param {HTMLElement} group
 */
export function arrowKeys(group) {
  group.addEventListener('keydown', (event) => {
    const buttons = [...group.querySelectorAll('button')].filter((button) => !button.hidden);
    if (getComputedStyle(group).flexDirection === 'row-reverse') buttons.reverse();
    const at = buttons.findIndex((button) => button === event.target);
    const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    buttons[to]?.focus();
  });
}

/**
 * Replaces a group's buttons, each of which has a data-value, and keeps the focus.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} buttons
 * @param {string} chosen
 */
export function setButtons(group, buttons, chosen) {
  const focused = /** @type {HTMLElement | null} */ (group.querySelector(':focus'))?.dataset.value;
  group.replaceChildren(...buttons);
  press(group, chosen);
  buttons.find((button) => button.dataset.value === focused)?.focus({ preventScroll: true });
}

/**
 * Marks the chosen button of a group, and makes it or the first the stop for Tab.
 * @param {HTMLElement} group
 * @param {string} chosen
 */
export function press(group, chosen) {
  const buttons = [...group.querySelectorAll('button')];
  const pressed = buttons.find((button) => button.dataset.value === chosen);
  for (const button of buttons) {
    button.ariaPressed = String(button === pressed);
    button.tabIndex = button === (pressed ?? buttons[0]) ? 0 : -1;
  }
}
