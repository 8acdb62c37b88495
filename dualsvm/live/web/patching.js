// Puts Python's HTML on the page, changing as little as it can.

const DIM_AFTER = 250 // milliseconds; dimming repaints the whole part, which a click must not wait for
const outdated = new Set() // the parts that a drag has left as they were
let dimming

export function show(target, html) {
  const before = [...outdated]
  outdated.clear()
  patch(target, Object.assign(document.createElement("div"), { innerHTML: html }))
  for (const part of before) outdated.has(part) || part.removeAttribute("data-outdated")
  if (!outdated.size) dimming = clearTimeout(dimming)
  else dimming ??= setTimeout(() => outdated.forEach((part) => part.toggleAttribute("data-outdated", true)), DIM_AFTER)
}

function patch(target, source) {
  const wanted = [...source.childNodes]
  wanted.forEach((node, at) => {
    const present = target.childNodes[at]
    if (!present) target.append(node)
    else if (!sameKind(present, node)) replace(present, node)
    else if (node.nodeType === Node.TEXT_NODE) present.data === node.data || (present.data = node.data)
    else if (!present.isEqualNode(node)) update(present, node)
  })
  while (target.childNodes.length > wanted.length) replace(target.lastChild)
}

// A control never turns into another under the learner's hand, and a formula is set afresh.
function sameKind(a, b) {
  if (a.nodeName !== b.nodeName || a.dataset?.figure !== b.dataset?.figure) return false
  if (a.nodeName === "math") return a.isEqualNode(b)
  if (a.nodeName === "DETAILS") return a.className === b.className
  return !["INPUT", "TEXTAREA"].includes(a.nodeName) || (a.type === b.type && a.dataset.event === b.dataset.event && a.dataset.name === b.dataset.name)
}

function replace(present, ...nodes) {
  for (const plot of [present, ...(present.querySelectorAll?.(".plot") ?? [])]) if (plot.data && plot.figure) setTimeout(Plotly.purge, 500, plot)
  present.replaceWith(...nodes)
}

function update(present, node) {
  if (node.dataset.figure) return present.setAttribute("aria-label", node.getAttribute("aria-label"))
  if ("keep" in node.dataset) return node.dataset.keep && outdated.add(present)
  if (present.matches(".dropdown")) node.open = present.open
  for (const name of present.getAttributeNames()) node.hasAttribute(name) || name === "aria-invalid" || present.removeAttribute(name)
  for (const { name, value } of node.attributes) {
    if (present.getAttribute(name) !== value) present.setAttribute(name, value)
  }
  if (node.nodeName !== "TEXTAREA") patch(present, node)
}

// Every box shows the value in use, unless the learner is typing in it or awaits its answer.
export function showValues(root, idle) {
  for (const control of root.querySelectorAll("input[value], select")) {
    if (control.hasAttribute("aria-invalid") && control.refusedAt !== control.getAttribute("value")) control.inHand = false
    if (control.inHand || (control.sent && !idle)) continue
    control.sent = false
    control.removeAttribute("aria-invalid")
    if (control.value !== control.getAttribute("value")) control.value = control.getAttribute("value")
  }
}

// What Python has newly marked comes into view. A first line is where the view opens anyway.
let revealed = []
export function reveal(root) {
  const marked = [...root.querySelectorAll("[data-reveal]:not(li:first-child)")].map((part) => [part, part.dataset.reveal])
  const news = marked.filter(([part, value]) => !revealed.some(([old, was]) => old === part && was === value)).map(([part]) => part)
  revealed = marked
  news.at(-1)?.scrollIntoView({ block: "nearest" })
  if (news[0]?.matches(".route")) root.closest('[data-testid="stMain"]')?.scrollTo(0, 0)
}
