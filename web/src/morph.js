// Changes an element to match new markup, touching only what differs. So the scroll, the focus, what
// is unfolded and what is half typed all stay as they are.

/**
 * @param {Node} node
 * @returns {string} What the node is matched by. Those with the same are taken in order.
 */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.id} ${node.getAttribute("data-key") ?? ""}` : node.nodeName;
}

/**
 * @param {Element} old
 * @param {Element} wanted
 * @returns {void}
 */
function matchAttributes(old, wanted) {
  const isOwn = (/** @type {string} */ name) => name === "open" || name === "aria-busy";
  for (const name of old.getAttributeNames().filter((name) => !isOwn(name) && !wanted.hasAttribute(name))) {
    old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (!isOwn(name) && old.getAttribute(name) !== value) {
      old.setAttribute(name, value);
    }
  }
}

/**
 * @param {Node} old
 * @param {Node} wanted
 * @returns {void}
 */
function match(old, wanted) {
  if (old.isEqualNode(wanted)) {
    return;
  }
  if (!(old instanceof Element && wanted instanceof Element)) {
    old.nodeValue = wanted.nodeValue;
    return;
  }
  matchAttributes(old, wanted);
  // What is loaded into an element is no part of the markup around it.
  if (!wanted.hasAttribute("data-load")) {
    matchChildren(old, wanted);
  }
}

/**
 * @param {Element} parent
 * @param {Node} wanted
 * @returns {void}
 */
function matchChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of [...parent.childNodes].reverse()) {
    const alike = spare.get(identity(child)) ?? [];
    alike.push(child);
    spare.set(identity(child), alike);
  }
  const children = [...wanted.childNodes].map((child) => {
    const old = spare.get(identity(child))?.pop();
    if (old) {
      match(old, child);
    }
    return old ?? child;
  });
  for (const unused of [...spare.values()].flat()) {
    unused.remove();
  }
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) {
      next = child.nextSibling;
    } else {
      parent.insertBefore(child, next);
    }
  }
}

/**
 * @param {Element} parent
 * @param {string} markup From the server, whose templates have escaped it.
 * @returns {void}
 */
export function morph(parent, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  matchChildren(parent, template.content);
}
