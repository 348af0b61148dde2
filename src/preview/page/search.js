// Which cards a search finds.

/**
 * Soft hyphens and joiners do not show, so they do not count.
 *
 * @param {string} text
 */
function folded(text) {
  return text.replace(/[\u00ad\u200b\u2060]/g, "").toLowerCase();
}

/**
 * A number must be the whole of a value, or of one of its items.
 *
 * @param {string} value
 * @param {string} wanted
 */
function hasValue(value, wanted) {
  if (wanted === "" || Number.isNaN(Number(wanted))) return value !== "" && value.includes(wanted);
  return value.split(/, |[;|\n]/).some((item) => item !== "" && Number(item) === Number(wanted));
}

/**
 * Whether a card has every word of a search. A word such as `cost:2` looks in one field.
 *
 * @param {{ name: string, component: string, fields: [string, string][] }} card
 * @param {string} search
 */
export function matches({ name, component, fields }, search) {
  const values = fields.map(([field, text]) => [field.toLowerCase(), folded(text)]);
  const everything = [folded(name), folded(component), ...values.map(([, text]) => text)];
  /** @param {string} word */
  const isFound = (word) => {
    const [, wantedField, wanted] = word.match(/^([^:]+):(.*)$/) ?? [];
    const named = values.filter(([field]) => `${field}.`.startsWith(`${wantedField}.`));
    if (wantedField && named.length > 0) return named.some(([, text]) => hasValue(text, wanted));
    return everything.some((text) => text.includes(word));
  };
  return folded(search).split(/\s+/).every(isFound);
}
