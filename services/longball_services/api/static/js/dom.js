// Views describe the page with `h`, and `patch` changes only what differs, which is what keeps
// focus, selection and scroll through updates. Text only ever becomes text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";
const described = new WeakMap();

/** `h("a.chip.on", {href, onclick, key}, ...children)`. Null, false and "" children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = children[0]?.constructor === Object && !children[0].tag;
  const { key, ...props } = hasProps ? children.shift() : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag, key, props, children: flatten(children) };
}

function flatten(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child.tag ? child : String(child)));
}

/** A description that is the very object given last time is skipped, with all that it holds. */
export function patch(parent, children) {
  const spare = Map.groupBy(parent.childNodes, (node) => identity(described.get(node)));
  const nodes = children.map((child) => {
    const node = spare.get(identity(child))?.shift() ?? create(parent, child);
    if (described.get(node) !== child) update(node, child);
    return node;
  });
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  arrange(parent, nodes);
}

/** Moves as few as it can, since each is laid out anew, and never the one that would lose focus. */
function arrange(parent, nodes) {
  const present = [...parent.childNodes];
  if (nodes.every((node, index) => node === present[index])) return;
  const place = new Map(present.map((node, index) => [node, index]));
  const focused = nodes.findIndex((node) => node.contains(document.activeElement));
  const passesFocus = (node, index) =>
    focused >= 0 && index < focused !== place.get(node) < place.get(nodes[focused]);
  const mayStay = nodes.filter((node, index) => place.has(node) && !passesFocus(node, index));
  const staying = longestInOrder(mayStay, place);
  nodes.reduceRight(
    (next, node) => (staying.has(node) ? node : parent.insertBefore(node, next)),
    null,
  );
}

/** The longest increasing subsequence, by patience sorting. */
function longestInOrder(nodes, place) {
  const ends = [];
  for (const node of nodes) {
    const length = ends.findLastIndex((end) => place.get(end.node) < place.get(node)) + 1;
    ends[length] = { node, before: ends[length - 1] };
  }
  const longest = new Set();
  for (let end = ends.at(-1); end; end = end.before) longest.add(end.node);
  return longest;
}

function identity(child) {
  return child?.tag ? `${child.tag} ${child.key ?? child.props.class}` : "text";
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, child) {
  const before = described.get(node)?.props;
  described.set(node, child);
  if (!child.tag) {
    node.data = child;
    return;
  }
  patch(node, child.children); // first, so that a select has its options before its value
  for (const name in { ...before, ...child.props }) {
    const value = child.props[name];
    if (value !== before?.[name] || (name === "value" && child.tag === "select")) {
      set(node, name, value);
    }
  }
}

function set(node, name, value) {
  if (name.startsWith("on")) node[name] = value;
  else if (name.startsWith("--")) node.style.setProperty(name, value);
  else if (name === "value") assignValue(node, value ?? "");
  else if (value == null || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}

function assignValue(node, value) {
  // Assigning even the same text would move the caret.
  if (node.tagName === "OPTION" || node.value !== value) node.value = value;
}

/** Wraps a view of one object and some plain values, to reuse its description while they last. */
export function memo(view) {
  const last = new WeakMap();
  return (subject, ...rest) => {
    if (!last.get(subject)?.rest.every((value, index) => value === rest[index])) {
      last.set(subject, { rest, result: view(subject, ...rest) });
    }
    return last.get(subject).result;
  };
}
