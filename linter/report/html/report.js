// Draws the report from the data that html.cpp writes. Text from the repository only ever becomes text nodes.

const SEVERITIES = ["error", "warning", "info"];
const PAGE = { graph: 24, groups: 10, findings: 25, unknowns: 25 };

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const unique = (items) => [...new Set(items)];

/** Long names tend to differ at their ends, so the middle is what goes. */
function clipped(text, length) {
  const letters = [...text];
  const head = Math.floor(length / 3);
  return letters.length > length
    ? [...letters.slice(0, head), "…", ...letters.slice(head + 1 - length)].join("")
    : text;
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const show = (element, ...children) => element.replaceChildren(...children.flat().filter(Boolean));

// The model: indexes become references, and each node learns its findings.

const data = JSON.parse(byId("data").textContent);

function linkProject({ programs, topics, readers, findings }) {
  for (const topic of topics) Object.assign(topic, { kind: "topic", topics: [topic], writers: [], readers: [] });
  for (const program of programs) {
    program.writes = program.writes.map((index) => topics[index]);
    Object.assign(program, { kind: "program", topics: [...program.writes] });
    for (const topic of program.writes) topic.writers.push(program);
  }
  for (const topic of topics) {
    topic.sources = unique([...topic.writers, ...topic.declaredBy.map((index) => programs[index])]);
    for (const program of topic.sources) program.topics.push(topic);
  }
  for (const reader of readers) {
    reader.programs = reader.programs.map((index) => programs[index]);
    Object.assign(reader, { kind: "group", topics: reader.reads.map((index) => topics[index]) });
    for (const topic of reader.topics) topic.readers.push(reader);
    for (const program of reader.programs) program.topics.push(...reader.topics);
  }
  for (const node of [...programs, ...topics, ...readers]) {
    node.findings = [];
    node.words = [node.name, node.folder, ...(node.programs ?? []).map(({ name }) => name)].join("\n").toLowerCase();
  }
  for (const finding of findings) {
    finding.node = readers[finding.reader] ?? topics[finding.topic] ?? programs[finding.program];
    finding.node?.findings.push(finding);
    const files = finding.places.map(({ file }) => file);
    finding.words = [finding.rule, finding.message, finding.node?.words, ...files].join("\n").toLowerCase();
  }
}
data.projects.forEach(linkProject);

const rankOf = (finding) => SEVERITIES.indexOf(finding.severity);
const worstRank = (node) => Math.min(SEVERITIES.length, ...node.findings.map(rankOf));
const sortedBy = (items, key) =>
  items
    .map((item) => ({ item, key: key(item) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
const everyOne = (kind) => data.projects.flatMap((project) => project[kind]);

/** Topics that share a program or a group come together, starting from those nearest to the worst findings. */
function inFlowOrder(topics) {
  // A topic that everybody uses says nothing about who belongs together.
  const around = (topic) => [topic.readers, topic.sources].filter(({ length }) => length <= PAGE.graph / 2).flat();
  const urgency = (topic) => Math.min(...[topic, ...around(topic)].map(worstRank));
  const visited = new Set();
  const order = new Set();
  for (const first of sortedBy(topics, urgency)) {
    const part = new Set(order.has(first) ? [] : [first]);
    for (const topic of part) {
      order.add(topic);
      // Where not all fit, the first page shows several places with findings rather than one in full.
      if (topics.length > PAGE.graph && part.size >= PAGE.graph / 4) continue;
      for (const node of around(topic).filter((one) => !visited.has(one))) {
        visited.add(node);
        for (const next of node.topics) if (!order.has(next) && around(next).includes(node)) part.add(next);
      }
    }
  }
  return [...order];
}

const all = {
  topics: inFlowOrder(everyOne("topics")),
  groups: sortedBy(
    everyOne("readers").filter(({ cases }) => cases.length > 0),
    worstRank,
  ),
  findings: sortedBy(everyOne("findings"), rankOf),
  unknowns: everyOne("unknowns"),
};

// What the reader has chosen.

const state = { query: "", focus: null, severities: new Set(SEVERITIES), rule: "" };

const matches = ({ words }) => words.includes(state.query);

/** Whether a node is the chosen one, or is next to it. */
function isInFocus(node) {
  const { focus } = state;
  if (!focus || node === focus) return true;
  if (!node) return false;
  if (node.kind === "topic") return focus.topics.includes(node);
  if (focus.kind === "topic") return node.topics.includes(focus);
  return Boolean(node.programs?.includes(focus) || focus.programs?.includes(node));
}

function choose(node) {
  state.focus = node === state.focus ? null : node;
  state.query = byId("search").value = "";
  draw();
}

function moreButton(total, limit, noun, showUpTo) {
  if (total <= limit) return null;
  const text = `Showing ${limit.toLocaleString("en")} of ${counted(total, noun)}. Show more`;
  return html("button", { class: "more", onclick: () => showUpTo(limit * 4) }, text);
}

const nothing = (noun) =>
  html("p", { class: "empty quiet" }, state.query || state.focus ? `No ${noun}s match.` : `No ${noun}s.`);

/** Draws only the first items, so that a list of thousands costs no more than a short one. */
function drawList(container, items, noun, limit, drawItem, drawn = []) {
  drawn.push(...items.slice(drawn.length, limit).map(drawItem));
  const more = moreButton(items.length, limit, noun, (next) => drawList(container, items, noun, next, drawItem, drawn));
  show(container, drawn, more, items.length === 0 && nothing(noun));
}

// The graph.

const GRAPH = { width: 1086, top: 26, node: 270, height: 40, step: 48 };

function detailOf(node) {
  if (node.kind === "program") return node.folder;
  if (node.kind === "group") return node.programs.map(({ name }) => name).join(", ");
  if (node.partitions.length === 0) return "partitions not known";
  return [...node.partitions.slice(0, -1), counted(node.partitions.at(-1), "partition")].join(" or ");
}

/** Puts each node level with the middle of its topics, or as near as those above it allow. */
function placeBeside(topicRows, nodesOf, limit) {
  const rows = new Map();
  for (const [topic, row] of topicRows) {
    for (const node of nodesOf(topic)) (rows.get(node) ?? rows.set(node, []).get(node)).push(row);
  }
  const wanted = (node) => sum(rows.get(node)) / rows.get(node).length;
  const urgency = (node) => (node === state.focus || (state.query && matches(node)) ? -1 : worstRank(node));
  const kept = sortedBy([...rows.keys()], urgency).slice(0, limit);
  let free = 0;
  const placed = sortedBy(kept, wanted).map((node) => [node, (free = Math.max(free, wanted(node)) + 1) - 1]);
  // What that pushed past the last topic is pushed back up.
  free = Math.max(topicRows.size, placed.length);
  for (const entry of placed.toReversed()) free = entry[1] = Math.min(entry[1], free - 1);
  return { rows: new Map(placed), total: rows.size };
}

function drawNode(node, x, y, edges) {
  const light = (on) => () => edges.forEach((edge) => edge.classList.toggle("lit", on));
  const label = node.kind === "program" ? node.name.replace(/^([a-z0-9_]+\.)+(?=[A-Z])/, "") : node.name;
  const detail = detailOf(node);
  const attributes = {
    class: `node ${node.kind} ${SEVERITIES[worstRank(node)] ?? ""} ${node === state.focus ? "chosen" : ""}`,
    transform: `translate(${x} ${y})`,
    role: "button",
    tabindex: 0,
    "aria-label": `${node.kind} ${node.name}`,
    onclick: () => choose(node),
    onkeydown: ({ key }) => key === "Enter" && choose(node),
    onmouseenter: light(true),
    onmouseleave: light(false),
  };
  const indent = node.kind === "topic" ? 18 : 12;
  return svg(
    "g",
    attributes,
    svg("title", {}, [node.name, detail, node.place].filter(Boolean).join("\n")),
    svg("rect", { width: GRAPH.node, height: GRAPH.height, rx: node.kind === "topic" ? 20 : 6 }),
    svg("text", { class: "name", x: indent, y: detail ? 17 : 25 }, clipped(label, node.findings.length > 0 ? 27 : 31)),
    svg("text", { class: "quiet", x: indent, y: 32 }, clipped(detail, 36)),
    node.findings.length > 0 && [
      svg("circle", { cx: GRAPH.node - 20, cy: 20, r: 10 }),
      svg("text", { class: "count", x: GRAPH.node - 20, y: 24 }, `${node.findings.length}`),
    ],
  );
}

function drawGraph(limit = PAGE.graph) {
  const wanted = all.topics.filter(
    (topic) => isInFocus(topic) && [topic, ...topic.sources, ...topic.readers].some(matches),
  );
  if (wanted.length === 0) return show(byId("graph"), nothing("topic"));
  const topicRows = new Map(wanted.slice(0, limit).map((topic, row) => [topic, row]));
  const columns = [
    { title: "Producers", ...placeBeside(topicRows, (topic) => topic.sources, limit) },
    { title: "Topics", rows: topicRows, total: wanted.length },
    { title: "Consumer groups", ...placeBeside(topicRows, (topic) => topic.readers, limit) },
  ];
  const xOf = (column) => 2 + (column * (GRAPH.width - GRAPH.node - 4)) / 2;
  const yOf = (column, node) => GRAPH.top + columns[column].rows.get(node) * GRAPH.step;
  const edges = [];
  const edgesOf = new Map(columns.flatMap(({ rows }) => [...rows.keys()].map((node) => [node, []])));
  const connect = (column, from, to, kind) => {
    if (!edgesOf.has(from) || !edgesOf.has(to)) return;
    const [left, right] = [xOf(column) + GRAPH.node, xOf(column + 1)];
    const [start, end] = [yOf(column, from) + GRAPH.height / 2, yOf(column + 1, to) + GRAPH.height / 2];
    const middle = (left + right) / 2;
    const arrow = kind === "declares" ? "" : "m-6 -4l6 4l-6 4";
    const d = `M${left} ${start}C${middle} ${start} ${middle} ${end} ${right - 8} ${end}h8${arrow}`;
    const edge = svg("path", { class: `edge ${kind}`, d });
    for (const list of [edges, edgesOf.get(from), edgesOf.get(to)]) list.push(edge);
  };
  for (const topic of topicRows.keys()) {
    for (const source of topic.sources)
      connect(0, source, topic, source.writes.includes(topic) ? "writes" : "declares");
    for (const reader of topic.readers) connect(1, topic, reader, "reads");
  }
  const height = GRAPH.top + Math.max(...columns.map(({ rows }) => rows.size)) * GRAPH.step - 6;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${GRAPH.width} ${height}` },
    edges,
    columns.map(({ title, rows, total }, column) => [
      svg(
        "text",
        { class: "heading", x: xOf(column), y: 12 },
        title,
        rows.size < total && ` (${rows.size} of ${total})`,
      ),
      [...rows.keys()].map((node) => drawNode(node, xOf(column), yOf(column, node), edgesOf.get(node))),
    ]),
  );
  const most = Math.max(...columns.map(({ total }) => total));
  show(byId("graph"), html("div", { class: "card scroll" }, picture), moreButton(most, limit, "row", drawGraph));
}

// The groups.

const GRID = { letter: 7.5, top: 36, row: 20, room: 840, gap: 12 };

/** In the assignors' order: set by set, and in each thread by thread. */
function consumerNames(members) {
  return members.flatMap(({ listener, noun, replicas, threads }) =>
    Array.from({ length: replicas * threads }, (_, index) => {
      const parts = [
        members.length > 1 && clipped(listener, 36),
        replicas > 1 && `${noun} ${index % replicas}`,
        threads > 1 && `thread ${Math.floor(index / replicas)}`,
      ];
      return parts.filter(Boolean).join(" · ") || "consumer";
    }),
  );
}

function balanceOf(groupCase, strategy) {
  const loads = new Array(sum(groupCase.members.map(({ replicas, threads }) => replicas * threads))).fill(0);
  for (const owner of data.owners[groupCase.owners[strategy]]) if (owner >= 0) loads[owner] += 1;
  return {
    loads,
    idle: loads.filter((load) => load === 0).length,
    least: Math.min(...loads),
    most: Math.max(...loads),
  };
}

/** Rows are drawn as bands and only owned cells as shapes, so the work grows with rows plus columns. */
function drawGrid(groupCase, strategy) {
  const owners = data.owners[groupCase.owners[strategy]];
  const { loads } = balanceOf(groupCase, strategy);
  const cell = Math.max(6, Math.min(26, Math.floor((GRID.room - GRID.gap * groupCase.topics.length) / owners.length)));
  const yOf = (consumer) => GRID.top + consumer * GRID.row;
  const names = consumerNames(groupCase.members);
  const columns = [];
  let seams = "";
  let bands = "";
  let x = Math.max(...names.map(({ length }) => length)) * GRID.letter + 56;
  const left = x;
  let slot = 0;
  groupCase.topics.forEach(({ name, partitions }, index) => {
    const share = Math.max(partitions * cell, GRID.room / groupCase.topics.length, 8 * GRID.letter);
    const label = clipped(name, Math.floor(share / GRID.letter));
    const gap = GRID.gap + Math.max(0, label.length * GRID.letter - partitions * cell);
    columns.push(svg("text", { x, y: 13, "font-weight": 600 }, label, svg("title", {}, name)));
    for (let partition = 0; partition < partitions; ++partition, ++slot, x += cell) {
      if (partition % (cell >= 16 && partitions <= 100 ? 1 : 5) === 0) {
        columns.push(svg("text", { class: "number quiet", x: x + cell / 2, y: 30 }, `${partition}`));
      }
      seams += `M${x} ${GRID.top - 1}V${yOf(loads.length)}`;
      const box = { x: x + 0.5, y: yOf(owners[slot]), width: cell - 1, height: GRID.row - 2, rx: 2 };
      const title = svg("title", {}, `${name}, partition ${partition}: ${names[owners[slot]]}`);
      if (owners[slot] >= 0) columns.push(svg("rect", { class: index % 2 ? "owned odd" : "owned", ...box }, title));
    }
    bands += `M${x} 0h${-partitions * cell}v${GRID.row - 2}H${x}z`;
    x += gap;
  });
  const rows = names.map((name, consumer) =>
    svg(
      "g",
      { class: loads[consumer] === 0 ? "consumer idle" : "consumer", transform: `translate(0 ${yOf(consumer)})` },
      svg("text", { y: 13 }, name),
      svg("text", { class: "load", x: left - 12, y: 13, "text-anchor": "end" }, `${loads[consumer] || "idle"}`),
      svg("path", { class: "slots", d: bands }),
    ),
  );
  return svg(
    "svg",
    { width: x, height: yOf(loads.length), role: "img", "aria-label": `Assignment under ${strategy}` },
    svg("text", { class: "number quiet", x: left - 26, y: 30 }, "holds"),
    rows,
    svg("path", { class: "seam", d: seams }),
    columns,
  );
}

function drawCase(groupCase) {
  const size = groupCase.size && html("p", {}, groupCase.size);
  if (groupCase.obstacle)
    return [size, html("p", { class: "quiet" }, `No assignment is shown: ${groupCase.obstacle}.`)];
  const grid = html("div", { class: "grid scroll" });
  const strategies = Object.keys(groupCase.owners);
  const select = (strategy) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", strategies[index] === strategy));
    show(grid, drawGrid(groupCase, strategy));
  };
  const buttons = strategies.map((strategy) => {
    const { idle, least, most } = balanceOf(groupCase, strategy);
    const spread = least === most ? `${most} each` : `${least} to ${most} each`;
    return html(
      "button",
      { onclick: () => select(strategy) },
      strategy === groupCase.assignor ? html("b", {}, `${strategy} (in use)`) : strategy,
      html("small", { class: idle > 0 || most - least > 1 ? "warning" : "" }, idle > 0 ? `${idle} idle` : spread),
    );
  });
  select(groupCase.assignor ?? strategies[0]);
  const unknown = !groupCase.assignor && html("p", { class: "quiet" }, "The group's own assignor is not known.");
  return [size, unknown, html("div", { class: "row strategies" }, buttons), grid];
}

/** Lower for a case that deserves to be seen first. */
function caseRank(groupCase) {
  if (groupCase.obstacle) return 1;
  const { idle, least, most } = balanceOf(groupCase, groupCase.assignor ?? "range");
  return -(idle * 1e5 + most - least);
}

function drawGroup(group) {
  const cases = sortedBy(group.cases, caseRank);
  const body = html("div", {}, drawCase(cases[0]));
  const options = cases.map(({ when }) => html("option", {}, when.join(", ")));
  const onchange = ({ target }) => show(body, drawCase(cases[target.selectedIndex]));
  const showFindings = () => {
    if (state.focus !== group) choose(group);
    byId("findings").scrollIntoView();
  };
  const badges = sortedBy(group.findings, rankOf).map(({ severity, rule, message }) =>
    html("button", { class: `badge ${severity}`, title: message, onclick: showFindings }, rule),
  );
  return html(
    "article",
    { class: "card" },
    html(
      "div",
      { class: "row" },
      html("h3", {}, group.name),
      badges,
      cases.length > 1 && html("select", { "aria-label": "Profile and size", onchange }, options),
      html("span", { class: "place last" }, group.place),
    ),
    body,
  );
}

// The findings, and what stayed unknown.

function drawSource(places, primary) {
  const indent = Math.min(...places.map(({ before }) => before.search(/\S|$/)));
  const lines = sortedBy(places, ({ line }) => line).map((place) =>
    html(
      "pre",
      {},
      html("span", { class: "line" }, `${place.line}`),
      place.before.slice(indent),
      html("mark", { class: place === primary ? "primary" : "" }, place.marked),
      place.after,
      place.label && html("span", { class: "label" }, place.label),
    ),
  );
  return html("div", { class: "source" }, html("div", { class: "place" }, places[0].file), lines);
}

function drawFinding({ severity, rule, message, help, profiles, places, omitted }) {
  const inFile = (name) => places.filter(({ file }) => file === name);
  return html(
    "article",
    { class: `card finding ${severity}` },
    html(
      "div",
      { class: "row" },
      html("span", { class: "badge" }, severity),
      html("span", { class: "rule", title: data.rules[rule] }, rule),
      profiles.length > 0 && html("span", { class: "quiet last" }, `profiles: ${profiles.join(", ")}`),
    ),
    html("h3", {}, message),
    unique(places.map(({ file }) => file)).map((file) => drawSource(inFile(file), places[0])),
    omitted > 0 && html("p", { class: "quiet" }, `and ${counted(omitted, "more place")}`),
    help && html("p", { class: "help" }, html("b", {}, "Help: "), help),
  );
}

function drawFindings() {
  const findings = all.findings.filter(
    (finding) =>
      state.severities.has(finding.severity) &&
      (!state.rule || finding.rule === state.rule) &&
      isInFocus(finding.node) &&
      matches(finding),
  );
  drawList(byId("finding-list"), findings, "finding", PAGE.findings, drawFinding);
}

const countOf = (field, value) => all.findings.filter((finding) => finding[field] === value).length;

function drawFilters() {
  const toggles = SEVERITIES.map((severity) => {
    const onclick = ({ currentTarget }) => {
      if (!state.severities.delete(severity)) state.severities.add(severity);
      currentTarget.setAttribute("aria-pressed", state.severities.has(severity));
      drawFindings();
    };
    return html("button", { "aria-pressed": true, onclick }, counted(countOf("severity", severity), severity));
  });
  const onchange = ({ target }) => {
    state.rule = target.value;
    drawFindings();
  };
  const options = Object.keys(data.rules)
    .sort()
    .map((rule) => html("option", { value: rule }, `${rule} (${countOf("rule", rule)})`));
  const rules = html("select", { "aria-label": "Rule", onchange }, html("option", { value: "" }, "All rules"), options);
  if (all.findings.length > 0) show(byId("filters"), toggles, rules);
}

function drawUnknown({ what, reason, place }) {
  const text = html("span", {}, html("b", {}, what), `: ${reason}`);
  return html("div", { class: "row unknown" }, text, html("span", { class: "place last" }, place));
}

// The page.

function drawHeader() {
  document.title = `${data.title}: Kafka review`;
  byId("title").textContent = data.title;
  const [checked, ...unchecked] = data.coverage;
  byId("scope").textContent = checked;
  show(
    byId("unchecked"),
    unchecked.map((line) => html("li", {}, line)),
  );
  const total = (count, noun, tone = "") => {
    const [number, word] = counted(count, noun).split(" ");
    return html("div", { class: count > 0 ? tone : "" }, html("b", {}, number), word);
  };
  show(
    byId("totals"),
    total(all.topics.length, "topic"),
    total(all.groups.length, "group"),
    SEVERITIES.map((severity) => total(countOf("severity", severity), severity, severity)),
  );
}

function draw() {
  const { focus } = state;
  const attributes = { "aria-pressed": true, title: "Show everything", onclick: () => choose(null) };
  show(byId("focus"), focus && html("button", attributes, `${focus.kind} ${clipped(focus.name, 30)} ×`));
  drawGraph();
  const groups = all.groups.filter((group) => isInFocus(group) && [group, ...group.topics].some(matches));
  drawList(byId("group-list"), groups, "group", PAGE.groups, drawGroup);
  drawFindings();
  const unknowns = all.unknowns.filter(({ what, place }) => matches({ words: `${what}\n${place}`.toLowerCase() }));
  drawList(byId("unknown-list"), unknowns, "unknown value", PAGE.unknowns, drawUnknown);
}

byId("search").addEventListener("input", () => {
  state.query = byId("search").value.trim().toLowerCase();
  state.focus = null;
  draw();
});
drawHeader();
drawFilters();
draw();
