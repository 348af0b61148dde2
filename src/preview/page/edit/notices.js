// Says what could not be saved, and keeps it at hand.

import { button, element, find } from "../dom.js";

export const notices = find("#notices", HTMLElement);

/** @param {string} topic */
export function dismiss(topic) {
  for (const notice of [...notices.children]) {
    if (notice.getAttribute("data-topic") === topic) notice.remove();
  }
}

/**
 * Shows a notice in place of any on the same topic. Each action closes it.
 *
 * @param {unknown} reason
 * @param {{ topic?: string, typed?: string, actions?: Record<string, () => void> }} setting
 */
export function notify(reason, { topic = "", typed, actions = { Close() {} } } = {}) {
  dismiss(topic);
  const message = reason instanceof Error ? reason.message : `${reason}`;
  const notice = element("div", "", element("p", "", message));
  notice.dataset.topic = topic;
  if (typed) notice.append(element("pre", "", typed));
  const buttons = Object.entries(actions).map(([label, action]) =>
    button(label, () => {
      notice.remove();
      action();
    }),
  );
  notice.append(element("div", "actions", ...buttons));
  notices.append(notice);
}

/**
 * Runs a change, and offers to try again if it fails.
 *
 * @param {() => Promise<unknown>} action
 * @param {string} [typed] What the designer would lose otherwise.
 */
export async function attempt(action, typed) {
  try {
    await action();
    dismiss("");
  } catch (error) {
    const actions = { "Try again": () => void attempt(action, typed), Close() {} };
    notify(error, { topic: typed ?? "", typed, actions });
  }
}
