// Hands Python's figures to Plotly, in the colours of the theme.

const NOT_COLOURS = ["x", "y", "z", "text", "meta", "name"]

export function coloured(value, palette) {
  if (typeof value === "string") return value.startsWith("--") ? palette(value) : value
  if (typeof value !== "object" || value === null) return value
  if (Array.isArray(value)) return value.map((item) => coloured(item, palette))
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, NOT_COLOURS.includes(key) ? item : coloured(item, palette)]))
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b)
const isRecord = (value) => value?.constructor === Object
const shapeOf = (item) => Object.entries(item).map(([key, value]) => [key, isRecord(value) ? shapeOf(value) : Array.isArray(value)])

// What a figure must keep for it to be updated in place.
const outline = ({ data, layout: { meta, ...rest } }) => [rest, data.map((trace) => [trace.mode, trace.fill, shapeOf(trace)])]
const isPlain = ({ data, layout }) => layout.xaxis?.range && layout.yaxis?.range && !layout.showlegend && data.every(({ type }) => type === "scatter")

export function plot(element, given, palette, [width, height]) {
  const layout = { ...given.layout, width, height, paper: palette("--paper") }
  const figure = { ...given, data: withLabelsInView(given.data, layout), layout }
  const before = element.figure
  element.figure = figure
  if (before && isPlain(figure) && same(outline(before), outline(figure)) && element.querySelector(".scatterlayer")) {
    figure.data.forEach((trace, at) => same(before.data[at], trace) || redraw(element, at, coloured(trace, palette)))
  } else if (!same(before, figure)) {
    Plotly.react(element, coloured(figure.data, palette), coloured(layout, palette), { staticPlot: true })
  }
  if (figure.layout.meta?.solved) element.dataset.solved = JSON.stringify(figure.layout.meta.solved)
  else delete element.dataset.solved
}

const LINE = 19 // pixels
const SIDES = { left: -1, center: 0, right: 1, bottom: -1, middle: 0, top: 1 }
const ruler = document.createElement("canvas").getContext("2d") // measures text without laying out the page

// Python places a chart's labels without knowing its size. Slide each one that would be cut into
// view, and then up or down until it is clear of the others. Pixels count from the axes' corner.
function withLabelsInView(data, { width, height, margin, font, xaxis, yaxis }) {
  const taken = []
  return data.map((trace) => {
    if (trace.meta !== "label") return trace
    const [wide, tall] = [width - margin.l - margin.r, height - margin.t - margin.b]
    const [xUnit, yUnit] = [(xaxis.range[1] - xaxis.range[0]) / wide, (yaxis.range[1] - yaxis.range[0]) / tall]
    ruler.font = `${trace.textfont.size}px ${font.family}`
    const needed = ruler.measureText(trace.text[0].replace(/&#?\w+;/g, "%")).width + 4
    const half = Math.min(needed, width) / 2, size = (trace.textfont.size * 2 * half) / needed
    const [up, right] = trace.textposition.split(" ").map((side) => SIDES[side])
    const gap = trace.marker.size / 1.6 + 1 // as Plotly spaces a text from its marker
    const x = (trace.x[0] - xaxis.range[0]) / xUnit + right * (gap + half - 2)
    const y = (trace.y[0] - yaxis.range[0]) / yUnit + up * (gap + size / 2)
    const slid = Math.min(Math.max(x, half), wide + margin.r - half)
    const isClear = (rise) => taken.every((other) => Math.abs(other.x - slid) >= other.half + half || Math.abs(other.y - y - rise) >= LINE)
    const hidesItsDot = (rise) => !up && Math.abs(rise) < LINE && Math.abs(slid - x) > gap / 2
    const rises = [0, 1, 2, 3, 4, -1, -2, -3, -4, -5, -6].map((steps) => (steps * (up || 1) * LINE) / 2)
    const rise = rises.find((rise) => isClear(rise) && !hidesItsDot(rise) && y + rise > 0 && y + rise < tall) ?? 0
    taken.push({ x: slid, y: y + rise, half })
    const centre = { x: [xaxis.range[0] + slid * xUnit], y: [yaxis.range[0] + (y + rise) * yUnit] }
    return { ...trace, ...centre, textposition: "middle center", textfont: { ...trace.textfont, size } }
  })
}

function assign(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (isRecord(value)) assign((target[key] ??= {}), value)
    else target[key] = value
  }
}

// Plotly.react and Plotly.animate work out every trace's defaults again, which takes most of their
// time. This has the trace's own module draw it. tests/browser/test_drawing.py checks the result.
function redraw(element, at, trace) {
  const full = element._fullData[at]
  assign(element.data[at], trace)
  assign(full, { ...trace, _length: trace.x.length })
  const points = (element.calcdata[at] = full._module.calc(element, full))
  Object.assign(points[0], { t: {}, trace: full })
  const subplot = element._fullLayout._plots.xy
  full._module.plot(element, subplot, [points], subplot.plot.select(".scatterlayer"), { duration: 0 })
}

// Return a function from a CSS variable to its colour.
export function readPalette(root) {
  const style = getComputedStyle(root)
  const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number)
  root.classList.toggle("dark", red + green + blue > 384)
  const known = {}
  return (name) => (known[name] ??= style.getPropertyValue(name).trim() || name)
}
