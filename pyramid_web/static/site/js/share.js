import { delegate, find } from "./dom.js";
import { gettext } from "./i18n.js";
import { toast } from "./toast.js";

/**
 * Copy to the clipboard, or failing that show the text, selected, to be copied by hand.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(gettext("Copied"));
  } catch {
    // A site on a home network is plain HTTP, where browsers withhold the clipboard API.
    const dialog = find("#copy-dialog", HTMLDialogElement);
    const field = find("textarea", HTMLTextAreaElement, dialog);
    field.value = text;
    dialog.showModal();
    field.select();
    if (!document.execCommand("copy")) return;
    dialog.close();
    toast(gettext("Copied"));
  }
}

/**
 * A page of this site at its public address, for whatever is passed on to others.
 * @param {string} link absolute, or relative to this page
 */
export function publicUrl(link) {
  const { origin, pathname, search, hash } = new URL(link, location.href);
  const publicOrigin = document.querySelector("meta[name=public-origin]")?.getAttribute("content");
  return (publicOrigin || origin) + pathname + search + hash;
}

/**
 * Offer a link through the phone's share sheet, or copy it where there is none.
 * @param {string} link absolute, or relative to this page
 * @param {string} [text]
 */
export async function share(link, text = "") {
  const url = publicUrl(link);
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text, url });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  await copy(text ? `${text}\n${url}` : url);
}

delegate("click", "[data-copy]", (button) => copy(button.dataset.copy ?? ""));
delegate("click", "[data-share]", ({ dataset }) => share(dataset.share ?? "", dataset.shareText));
