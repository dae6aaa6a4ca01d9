// Lays out one scope at a time with dagre, so that opening a scope costs only that scope and those around it.
const LINE = 15, PADDING = 12, HEADING = 30, MAX_READERS = 5, MAX_TEXT = 60;
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
  ruler.font = `${font} system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

function shorten(text) {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT - 1)}…` : text;
}

// One edge for each pair of items. A value that many items read, such as a mask, is drawn to the first and named in the rest.
function bundle(scope) {
  const drawn = [];
  for (const links of Map.groupBy(scope.links, link => link.source).values()) {
    const shared = new Set(links.map(link => link.to)).size > MAX_READERS;
    for (const link of links) {
      if (shared && link.to !== links[0].to && !link.to.target) (link.to.reads ??= new Set()).add(link.from.origin ?? link.from.title);
      else drawn.push(link);
    }
  }
  return [...Map.groupBy(drawn, link => link.from)].flatMap(([from, sent]) =>
    [...Map.groupBy(sent, link => link.to)].map(([to, links]) => ({ from, to, lines: abridge([...new Set(links.map(link => link.type))]) })));
}

function abridge(lines) {
  return (lines.length > 3 ? [...lines.slice(0, 2), `and ${lines.length - 2} more`] : lines).map(shorten);
}

function measure(item) {
  item.heading = shorten(item.children ? `${item.open ? "▾" : "▸"} ${item.title}` : item.title);
  const reads = item.reads && `← ${[...item.reads].join(", ")}`;
  item.lines = item.open ? [] : abridge([item.note, ...(item.weights ?? []), reads].filter(Boolean));
  const width = Math.max(textWidth(item.heading, "600 13px"), ...item.lines.map(line => textWidth(line, "11px")));
  if (!item.open) return { width: width + 2 * PADDING, height: LINE * (item.lines.length + 1) + PADDING };
  const inner = layOut(item);
  return { width: Math.max(width, inner.width) + 2 * PADDING, height: inner.height + HEADING + PADDING };
}

function layOut(scope) {
  if (scope.layout) return scope.layout;
  scope.edges ??= bundle(scope);
  const items = [...scope.children, ...scope.stubs.values()];
  const ids = new Map(items.map((item, index) => [item, `n${index}`]));
  const graph = new dagre.graphlib.Graph().setGraph({ nodesep: 18, edgesep: 14, ranksep: 30 });
  for (const item of items) graph.setNode(ids.get(item), (item.frame = measure(item)));
  for (const edge of scope.edges) {
    const width = Math.max(...edge.lines.map(line => textWidth(line, "11px")));
    graph.setEdge(ids.get(edge.from), ids.get(edge.to), (edge.route = { width, height: 12 * edge.lines.length, labelpos: "c" }));
  }
  dagre.layout(graph);
  return (scope.layout = { items, width: graph.graph().width, height: graph.graph().height });
}

function setOpen(scope, open) {
  if (scope.open === open) return;
  scope.open = open;
  ancestry(scope.parent).forEach(outer => (outer.layout = null));
}

// Where an item's top left corner is in the whole drawing.
function corner(item) {
  const at = { x: 0, y: 0 };
  for (const step of ancestry(item).slice(1)) {
    at.x += step.frame.x - step.frame.width / 2 + (step === item ? 0 : PADDING);
    at.y += step.frame.y - step.frame.height / 2 + (step === item ? 0 : HEADING);
  }
  return at;
}
