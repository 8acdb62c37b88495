// Hands Python's figures to Plotly, in the colours of the theme.

export function coloured(value, palette) {
  if (typeof value === "string") return value.startsWith("--") ? palette(value) : value
  if (typeof value !== "object" || value === null) return value
  if (Array.isArray(value)) return value.map((item) => coloured(item, palette))
  const copy = {}
  for (const key in value) {
    // Plotly removes the element of an empty label, and an update in place never puts it back.
    if (key === "text" && Array.isArray(value.text)) copy.text = value.text.map((text) => (text === "" ? " " : text))
    else copy[key] = ["x", "y", "z", "text", "meta", "name"].includes(key) ? value[key] : coloured(value[key], palette)
  }
  return copy
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b)
const keysOf = (item) => Object.keys(item).map((key) => (item[key]?.constructor === Object ? [key, keysOf(item[key])] : key))

// What a figure must keep for it to be updated in place.
const outline = ({ data, layout: { meta, ...rest } }) => [rest, data.map((trace) => [trace.type, trace.mode, trace.fill, keysOf(trace)])]
const hasFixedAxes = ({ layout }) => layout.xaxis?.range && layout.yaxis?.range && !layout.showlegend

export function plot(element, given, palette, [width, height]) {
  if (element.animating) {
    element.next = () => plot(element, given, palette, [width, height])
    return
  }
  const figure = { ...given, layout: { ...given.layout, width, height, paper: palette("--paper") } }
  const before = element.figure
  element.figure = figure
  const onlyScatter = figure.data.every(({ type }) => type === "scatter")
  if (before && onlyScatter && hasFixedAxes(figure) && same(outline(before), outline(figure))) {
    redrawChanges(element, before, figure, palette)
  } else if (!same(before, figure)) {
    const { data, layout } = coloured(figure, palette)
    Plotly.react(element, data, layout, { staticPlot: true })
  }
  if (figure.layout.meta?.solved) element.dataset.solved = JSON.stringify(figure.layout.meta.solved)
  else delete element.dataset.solved
}

// Plotly.react would redraw the axes and every trace, which takes three times as long.
function redrawChanges(element, before, after, palette) {
  const traces = [...after.data.keys()].filter((at) => !same(before.data[at], after.data[at]))
  const data = coloured(traces.map((at) => after.data[at]), palette)
  const atOnce = { transition: { duration: 0 }, frame: { duration: 0, redraw: false }, mode: "immediate" }
  if (!traces.length) return
  // Plotly drops a frame that is overtaken, and its changes with it, so the next must wait.
  element.animating = true
  element.next = null
  Plotly.animate(element, { data, traces }, atOnce).finally(() => {
    element.animating = false
    if (element.isConnected) element.next?.()
  })
  // It also moves the traces that it redraws next to each other, which would change what is on top.
  const layer = element.querySelector(".scatterlayer")
  const inOrder = [...layer.children].sort((a, b) => a.__data__[0].trace.index - b.__data__[0].trace.index)
  inOrder.forEach((trace, at) => trace === layer.children[at] || layer.insertBefore(trace, layer.children[at]))
}

// Return a function from a CSS variable to its colour.
export function readPalette(root) {
  const style = getComputedStyle(root)
  const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number)
  root.classList.toggle("dark", red + green + blue > 384)
  const known = {}
  return (name) => (known[name] ??= style.getPropertyValue(name).trim() || name)
}
