// Changes a part of the page to new HTML, keeping focus and open folds.

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** @param {Element} part @param {string} html */
export function morph(part, html) {
  if (shown.get(part) === html) return;
  shown.set(part, html);
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(part, template.content);
}

/** Nodes of one kind stand in for each other. @param {Node} node */
function kindOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : "text";
}

/** @param {Element} parent @param {ParentNode} model */
function morphChildren(parent, model) {
  const spare = [...parent.childNodes];
  const children = [...model.childNodes].map((wanted) => {
    const kind = kindOf(wanted);
    const at = spare.findIndex((node) => kindOf(node) === kind);
    return at < 0 ? wanted : morphNode(spare.splice(at, 1)[0], wanted);
  });
  for (const node of spare) node.remove();
  children.forEach((node, index) => {
    const present = parent.childNodes[index] ?? null;
    // Whoever has acted goes down the list. Moving the others up would lay them all out again.
    if (present?.nextSibling === node) parent.append(present);
    else if (node !== present) parent.insertBefore(node, present);
  });
}

/** @param {ChildNode} node @param {ChildNode} model */
function morphNode(node, model) {
  if (node.isEqualNode(model)) return node;
  if (!(node instanceof Element && model instanceof Element)) {
    node.nodeValue = model.nodeValue;
    return node;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, model);
  return node;
}
