// Gives a card its art: chosen among the project's pictures, or dropped on it.

/** @import { OfferedFile } from "../types.js" */
import { button, element, find } from "../dom.js";
import { zoomedKey } from "../zoom.js";
import { attempt, notify } from "./notices.js";
import { ask, change } from "./requests.js";

const picker = find("#picker", HTMLDialogElement);

/**
 * Gives the name of the picture that is chosen, or a file from elsewhere.
 *
 * @param {{ isOffered: (name: string) => boolean, takesFiles: boolean }} setting
 * @returns {Promise<string | File | undefined>}
 */
export async function choosePicture({ isOffered, takesFiles }) {
  /** @type {OfferedFile[]} */
  const pictures = await ask({ ask: "pictures" }).catch((error) => notify(error) ?? []);
  const search = find("[type=search]", HTMLInputElement, picker);
  const file = find("[type=file]", HTMLInputElement, picker);
  /** @type {string | File | undefined} */
  let choice;
  /** @param {typeof choice} chosen */
  const choose = (chosen) => {
    choice = chosen;
    picker.close();
  };
  /** @param {OfferedFile} picture */
  const thumbnail = ({ name, address }) => {
    const tile = button(name, () => choose(name));
    tile.prepend(Object.assign(element("img", ""), { loading: "lazy", src: address, alt: "" }));
    tile.title = name;
    return tile;
  };
  const show = () => {
    const wanted = search.value.toLowerCase();
    const found = pictures.filter(
      ({ name }) => isOffered(name) && name.toLowerCase().includes(wanted),
    );
    const shown = found.length > 0 ? found.map(thumbnail) : ["No picture here."];
    find(".thumbnails", HTMLElement, picker).replaceChildren(...shown);
  };
  Object.assign(search, { value: "", oninput: show });
  Object.assign(file, { value: "", onchange: () => choose(file.files?.[0]) });
  find("label", HTMLElement, picker).hidden = !takesFiles;
  find("form button", HTMLElement, picker).onclick = () => picker.close();
  show();
  picker.showModal();
  return new Promise((resolve) => (picker.onclose = () => resolve(choice)));
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function dataUrl(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {string} card
 * @param {File} file
 * @param {string} [field] With none, it is the card's first that shows a picture.
 */
export function givePicture(card, file, field) {
  const { name } = file;
  return attempt(() =>
    change(async () => ({ kind: "picture", card, field, name, data: await dataUrl(file) })),
  );
}

/** @param {DragEvent} event */
function dropTarget({ target }) {
  return target instanceof Element ? target.closest("#pieces-tab figure, #stage") : null;
}

function clearDropTarget() {
  document.querySelector(".is-drop-target")?.classList.remove("is-drop-target");
}

// A file that misses its card must not take the page's place.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  clearDropTarget();
  dropTarget(event)?.classList.add("is-drop-target");
});
addEventListener("dragleave", clearDropTarget);
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  clearDropTarget();
  const target = dropTarget(event);
  const card = target && (target.getAttribute("data-key") ?? zoomedKey());
  if (!card) return;
  const field = event.target instanceof Element ? event.target.getAttribute("data-field") : null;
  givePicture(card, file, field ?? undefined);
});
