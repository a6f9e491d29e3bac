// The Skein view: naming and blessing.

import { element } from "./dom.js";
import { act } from "./server.js";

/** @returns {void} */
export function startSkein() {
  element("threads", HTMLElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const { target: form, submitter } = event;
    if (form instanceof HTMLFormElement && submitter instanceof HTMLButtonElement) {
      const { thread, digest } = form.dataset;
      void act({ action: submitter.value, thread, digest, name: new FormData(form).get("name") });
    }
  });
}
