// A statement or an editorial. The server makes its HTML, and makes it safe.

import { html, useLayoutEffect, useRef } from "../lib/preact.js";

/**
 * A template's content loads no images, so their addresses can be mended first.
 * @type {(markup: string, folder: string) => DocumentFragment}
 */
function prepare(markup, folder) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  for (const element of template.content.querySelectorAll("img[src], a[href]")) {
    const attribute = element.matches("a") ? "href" : "src";
    const address = element.getAttribute(attribute) ?? "";
    if (address.startsWith("#")) {
      element.removeAttribute(attribute);
    } else if (!/^([a-z][a-z\d+.-]*:|\/)/i.test(address)) {
      element.setAttribute(attribute, folder + address);
    }
  }
  for (const anchor of template.content.querySelectorAll("a")) {
    anchor.target = "_blank";
    anchor.rel = "noreferrer";
  }
  for (const scrolled of template.content.querySelectorAll("pre, table")) {
    scrolled.setAttribute("tabindex", "0");
  }
  // The page has the title already.
  template.content.firstElementChild?.closest("h1")?.remove();
  return template.content;
}

/** @param {{statement: Statement, folder: string}} props the folder's address ends in a slash */
export function StatementView({ statement, folder }) {
  /** @type {{current: HTMLElement}} */
  const body = useRef();
  useLayoutEffect(() => {
    body.current.replaceChildren(prepare(statement.html ?? "", folder));
    for (const equation of body.current.querySelectorAll("x-equation")) {
      const displayMode = equation.getAttribute("type") === "display";
      katex.render(equation.textContent ?? "", equation, { displayMode, throwOnError: false });
    }
  }, [statement.html, folder]);
  return html`
    <div class="statement-text" ref=${body} />
    ${statement.pdf && html`<p>
      <a class="button open-pdf" target="_blank" href=${folder + encodeURIComponent(statement.pdf)}>
        Open the PDF
      </a>
      ${!statement.html &&
        html`<span class="on-paper">The statement is a PDF, which is printed separately.</span>`}
    </p>`}`;
}
