// Finding, making and updating elements. Text goes in only as text, never as markup.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page lacks ${selector}.`);
  return element;
}

/**
 * Leaves an unchanged text alone, so that it stays selected and is not announced again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Shows an element with a text, or hides it if that is empty.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
  setText(element, text);
  element.hidden = text === '';
}

/**
 * A list's elements, one for each item. An item keeps its element for as long as it
 * is in the list, and so keeps the focus and the selection.
 * @template Item
 */
export class KeyedList {
  /** @type {Map<string, {element: HTMLElement, item: Item}>} */
  #entries = new Map();
  #parent;
  #template;
  #keyOf;

  /**
   * @param {HTMLElement} parent
   * @param {string} template Selects the template of one item.
   * @param {(item: Item) => string} keyOf
   */
  constructor(parent, template, keyOf) {
    this.#parent = parent;
    this.#template = /** @type {HTMLTemplateElement} */ (find(template));
    this.#keyOf = keyOf;
  }

  /**
   * @param {Item[]} items
   * @param {(element: HTMLElement, item: Item, index: number) => void} drawItem
   */
  draw(items, drawItem) {
    const focused = document.activeElement;
    const previous = this.#entries;
    this.#entries = new Map();
    for (const item of items) {
      const key = this.#keyOf(item);
      const element = previous.get(key)?.element ?? find('*', document.importNode(this.#template.content, true));
      this.#entries.set(key, { element, item });
    }
    for (const [key, { element }] of previous) {
      if (!this.#entries.has(key)) element.remove();
    }

    let next = this.#parent.firstElementChild;
    for (const [index, { element, item }] of this.entries().entries()) {
      drawItem(element, item, index);
      if (element === next) {
        next = element.nextElementSibling;
      } else {
        this.#parent.insertBefore(element, next);
      }
    }

    // Moving an element takes the focus from it.
    const hasLostFocus = focused !== document.activeElement && focused instanceof HTMLElement;
    if (hasLostFocus) focused.focus({ preventScroll: true });
  }

  entries() {
    return [...this.#entries.values()];
  }

  /** @param {string} key */
  get(key) {
    return this.#entries.get(key);
  }
}

/**
 * Gives a menu its options. It leaves unchanged ones alone, as replacing them would
 * close the menu on a person who is choosing.
 * @param {HTMLSelectElement} select
 * @param {{value: string, label: string}[]} options
 * @param {string} chosen
 */
export function drawOptions(select, options, chosen) {
  const isUnchanged =
    select.options.length === options.length && options.every(({ value }, i) => select.options[i].value === value);
  if (!isUnchanged) select.replaceChildren(...options.map(({ value, label }) => new Option(label, value)));
  if (select.value !== chosen) select.value = chosen;
}

/**
 * Such keys are the browser's, as Alt+Left is for Back.
 * @param {KeyboardEvent} event
 */
export const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;

/**
 * Says where a key moves the focus in a list.
 * @param {KeyboardEvent} event
 * @param {number} index
 * @param {number} length
 * @returns {number | undefined} Nothing for a key that does not move it.
 */
export function indexAfterKey(event, index, length) {
  if (hasModifier(event) || event.shiftKey) return undefined;
  switch (event.key) {
    case 'ArrowLeft':
    case 'ArrowUp':
      return Math.max(index - 1, 0);
    case 'ArrowRight':
    case 'ArrowDown':
      return Math.min(index + 1, length - 1);
    case 'Home':
      return 0;
    case 'End':
      return length - 1;
    default:
      return undefined;
  }
}
