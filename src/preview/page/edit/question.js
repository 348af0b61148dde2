// Asks the designer for one name.

import { find } from "../dom.js";

const dialog = find("#question", HTMLDialogElement);

/**
 * @param {string} question
 * @returns {Promise<string | undefined>}
 */
export function askForName(question) {
  const input = find("input", HTMLInputElement, dialog);
  find("span", HTMLElement, dialog).textContent = question;
  input.value = "";
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? input.value.trim() : undefined);
  });
}
