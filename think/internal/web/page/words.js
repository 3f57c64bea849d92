// Dates and counts as people say them. Times come as "2027-01-02 09:14:03", already local.

let today = '';

/** @param {string} now */
export function setToday(now) {
  today = now.slice(0, 10);
}

/**
 * @param {string} from
 * @param {string} to
 */
export function daysBetween(from, to) {
  return (Date.parse(to.slice(0, 10)) - Date.parse(from.slice(0, 10))) / 86_400_000;
}

/** @param {string} time */
export function dayName(time) {
  const day = time.slice(0, 10);
  const year = Math.abs(daysBetween(day, today)) < 180 ? undefined : 'numeric';
  return (
    ['Today', 'Yesterday'][daysBetween(day, today)] ??
    new Date(day).toLocaleDateString('en-GB', { day: 'numeric', month: 'short', year, timeZone: 'UTC' })
  );
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}
