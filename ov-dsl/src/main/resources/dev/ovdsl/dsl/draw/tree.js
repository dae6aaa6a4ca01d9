// The model as a tree of scopes and boxes. Each arrow belongs to the innermost scope that holds both of its ends.
const MAX_CHILDREN = 150;
const model = JSON.parse(document.getElementById("model").textContent);
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const scopes = [];

function newScope(title, parent) {
  const name = parent?.parent ? `${parent.name}/${title}` : title;
  const scope = { title, name, parent, children: [], inner: new Map(), links: [], stubs: new Map(), open: !parent };
  scopes.push(scope);
  return scope;
}

function adopt(scope, item) {
  item.parent = scope;
  scope.children.push(item);
  return item;
}

function ancestry(item) {
  const path = [];
  for (let step = item; step; step = step.parent) path.unshift(step);
  return path;
}

// Scopes with very many children get numbered parts, so that no layout is large.
function divide(scope) {
  while (scope.children.length > MAX_CHILDREN) {
    const all = scope.children;
    const size = Math.ceil(MAX_CHILDREN / 3);
    scope.children = [];
    for (let from = 0; from < all.length; from += size) {
      const items = all.slice(from, from + size);
      const part = adopt(scope, newScope(`part ${from / size + 1}`, scope));
      items.forEach(item => adopt(part, item));
    }
  }
}

// Inside a scope, a stub stands for a box outside it.
function stub(scope, way, source, origin, target) {
  const key = `${way} ${source.index}`;
  if (!scope.stubs.has(key)) scope.stubs.set(key, { title: `${way} ${origin}`, origin, target, parent: scope });
  return scope.stubs.get(key);
}

function link(source, target, type) {
  const from = ancestry(source), to = ancestry(target);
  let depth = 0;
  while (from[depth] === to[depth]) depth++;
  const [sender, receiver] = [from[depth], to[depth]];
  sender.parent.links.push({ from: sender, to: receiver, source, type });
  for (let i = depth + 1; i < from.length; i++) {
    from[i - 1].links.push({ from: from[i], to: stub(from[i - 1], "to", source, receiver.title, target), source, type });
  }
  for (let i = depth + 1; i < to.length; i++) {
    to[i - 1].links.push({ from: stub(to[i - 1], "from", source, sender.title, source), to: to[i], source, type });
  }
}

const root = newScope(model.name, null);
model.boxes.forEach((box, index) => {
  let scope = root;
  for (const title of box.scope) {
    if (!scope.inner.has(title)) scope.inner.set(title, adopt(scope, newScope(title, scope)));
    scope = scope.inner.get(title);
  }
  adopt(scope, Object.assign(box, { index }));
});
for (const { path, ops, parameters } of model.scopes) {
  const scope = path.reduce((outer, title) => outer?.inner.get(title), root);
  if (scope) scope.note = `${ops} op${ops === 1 ? "" : "s"}` + (parameters ? `, ${compact.format(parameters)} parameters` : "");
}
[...scopes].forEach(divide);
for (const box of model.boxes) box.arrows.forEach(([from, type]) => link(model.boxes[from], box, type));
