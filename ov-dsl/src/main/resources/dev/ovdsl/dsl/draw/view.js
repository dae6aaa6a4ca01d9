// Draws the open scopes and answers the mouse and the keyboard. Names only ever become text nodes.
const MAX_RESULTS = 100, MARGIN = 24, READABLE = 0.8;
const byId = id => document.getElementById(id);
const canvas = byId("canvas"), world = byId("world"), search = byId("search");
const camera = { x: 0, y: 0, zoom: 1 };
let selected = null, matches = [], marked = new Set(), dragged = false;

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return parent.appendChild(element);
}

function drawEdge(parent, { route, lines }) {
  const group = add(parent, "g", { class: "edge" });
  const [first, ...rest] = route.points, last = rest.pop();
  const curves = rest.map((p, i) => {
    const next = rest[i + 1];
    return next ? `Q${p.x} ${p.y} ${(p.x + next.x) / 2} ${(p.y + next.y) / 2}` : `Q${p.x} ${p.y} ${last.x} ${last.y}`;
  });
  add(group, "path", { d: `M${first.x} ${first.y}${curves.join("")}` });
  lines.forEach((line, i) => add(group, "text", { class: "small", x: route.x, y: route.y - route.height / 2 + 10 + 12 * i }, line));
}

function drawItem(parent, item) {
  const { x, y, width, height } = item.frame;
  const kinds = {
    item: true, scope: item.children, open: item.open, port: item.port, stub: item.target,
    weighted: item.weights?.length, match: marked.has(item) && !item.open, selected: item === selected,
  };
  const group = (item.element = add(parent, "g", {
    class: Object.keys(kinds).filter(kind => kinds[kind]).join(" "),
    transform: `translate(${x - width / 2} ${y - height / 2})`, tabindex: 0, role: "button",
  }));
  add(add(group, "rect", { width, height, rx: item.port || item.target ? 13 : 6 }), "title", {}, (item.target ?? item).name);
  add(group, "text", { x: item.open ? PADDING : width / 2, y: 18, class: item.target ? "small" : "" }, item.heading);
  item.lines.forEach((line, i) => add(group, "text", { class: "small", x: width / 2, y: 33 + LINE * i }, line));
  if (item.open) drawScope(add(group, "g", { transform: `translate(${PADDING} ${HEADING})` }), item);
  group.onclick = group.onkeydown = event => {
    if (event.type === "click" ? dragged : event.key !== "Enter") return;
    event.stopPropagation();
    activate(item);
  };
}

function drawScope(parent, scope) {
  const { items } = layOut(scope);
  scope.edges.forEach(edge => drawEdge(parent, edge));
  items.forEach(item => drawItem(parent, item));
}

function draw() {
  world.replaceChildren();
  drawScope(world, root);
  const details = byId("details");
  details.replaceChildren();
  if (selected?.details) {
    add(details, "h2", {}, selected.name);
    selected.details.forEach(line => add(details, "p", {}, line));
  }
}

function look(x, y, zoom = camera.zoom) {
  Object.assign(camera, { x, y, zoom });
  world.setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
}

function fit(smallest) {
  const { width, height } = layOut(root);
  const zoom = Math.max(smallest, Math.min(1, (canvas.clientWidth - 2 * MARGIN) / width, (canvas.clientHeight - 2 * MARGIN) / height));
  look((canvas.clientWidth - width * zoom) / 2, MARGIN, zoom);
}

function activate(item) {
  if (item.target) return reveal(item.target);
  const topCentre = () => ({ x: corner(item).x + item.frame.width / 2, y: corner(item).y });
  const before = topCentre();
  if (item.children) setOpen(item, !item.open);
  selected = item.children || item === selected ? null : item;
  draw();
  const after = topCentre();
  look(camera.x + (before.x - after.x) * camera.zoom, camera.y + (before.y - after.y) * camera.zoom);
  item.element.focus({ preventScroll: true });
}

function reveal(item) {
  ancestry(item.parent).forEach(scope => setOpen(scope, true));
  selected = item;
  draw();
  const { x, y } = corner(item);
  look(canvas.clientWidth * 0.4 - x - item.frame.width / 2, canvas.clientHeight * 0.4 - y, 1);
}

function textOf(item) {
  const weights = (item.details ?? []).filter(line => line.startsWith("constant")).map(line => line.split(" from ")[1]);
  return (item.text ??= [item.name, item.title, ...weights].join(" ").toLowerCase());
}

// Every word must occur in the name, the op or a weight's name.
function find(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  matches = words.length ? [...scopes.slice(1), ...model.boxes].filter(item => words.every(word => textOf(item).includes(word))) : [];
  marked = new Set(matches.flatMap(ancestry));
  const results = byId("results");
  results.replaceChildren();
  if (words.length) add(results, "p", {}, `${matches.length} found` + (matches.length > MAX_RESULTS ? `, the first ${MAX_RESULTS} listed` : ""));
  for (const item of matches.slice(0, MAX_RESULTS)) add(results, "button", {}, item.name).onclick = () => reveal(item);
  draw();
}

function foldAll() {
  scopes.slice(1).forEach(scope => setOpen(scope, false));
  // A scope that holds nearly the whole model would hide it.
  const main = root.children.find(item => item.children?.length > root.children.length && root.children.filter(other => other.children).length < 3);
  if (main) setOpen(main, true);
  selected = null;
  draw();
  fit(READABLE);
}

canvas.onpointerdown = () => (dragged = false);
canvas.onpointermove = event => {
  if (!event.buttons) return;
  dragged ||= Math.abs(event.movementX) + Math.abs(event.movementY) > 1;
  look(camera.x + event.movementX, camera.y + event.movementY);
};
canvas.addEventListener("wheel", event => {
  event.preventDefault();
  if (!event.ctrlKey && !event.metaKey) return look(camera.x - event.deltaX, camera.y - event.deltaY);
  const { left, top } = canvas.getBoundingClientRect(), x = event.clientX - left, y = event.clientY - top;
  const factor = Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 200);
  look(x - (x - camera.x) * factor, y - (y - camera.y) * factor, camera.zoom * factor);
}, { passive: false });
search.oninput = () => find(search.value);
search.onkeydown = event => {
  if (event.key === "Enter" && matches.length) reveal(matches[(matches.indexOf(selected) + 1) % matches.length]);
};
document.onkeydown = event => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
};
byId("fit").onclick = () => fit(0);
byId("fold").onclick = foldAll;
document.title = model.name;
byId("title").textContent = `${model.name}  ·  ${root.note}`;
foldAll();
