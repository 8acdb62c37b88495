// Turns buttons, boxes, sliders, menus and keys into events.

import { copyText } from "./taking_away.js"

const LONGEST_ENTRY = 20_000
const DOUBLE_CLICK = { milliseconds: 500, pixels: 8 }
const STREAMLIT_MENU = '[data-testid="stMainMenuPopover"], [data-testid="stTopNavPopover"], [data-testid="stSidebar"][aria-expanded="true"]'

export function listenToControls(tab) {
  const { root } = tab
  const eventOf = ({ dataset, value = "" }) => ({ type: dataset.event, name: dataset.name, rows: Number(dataset.rows ?? 0), value: value.slice(0, LONGEST_ENTRY) })
  const closeMenus = (except) => [...root.querySelectorAll(".dropdown[open]")].filter((menu) => !menu.contains(except)).map((menu) => (menu.open = false))

  function commit(control, passing) {
    if (!control.changed) return
    Object.assign(control, { changed: false, sent: true })
    if (control.nodeName === "TEXTAREA") tab.send({ ...eventOf(control), value: "" }, { content: control.value })
    else tab.send(eventOf(control), { passing })
  }

  async function upload(input, file) {
    if (!file) return
    const { most, refusal, whole, start } = input.dataset
    if (file.size > Number(most)) tab.overlay.tell(refusal, true)
    else if (file.size > Number(whole)) tab.send({ ...eventOf(input), name: "start", value: file.name }, { content: await file.slice(0, Number(start)).arrayBuffer() })
    else tab.send({ ...eventOf(input), value: file.name }, { content: await file.arrayBuffer() })
    input.value = ""
    closeMenus(null)
  }

  // A press that closes anything does nothing else, unless it opens another menu or definition.
  // Nor does the second half of a double click reach a board that the first half has uncovered.
  let isClosing, offBoard
  function onPress(event) {
    const { target, timeStamp, clientX, clientY } = event
    const card = root.querySelector(".card")
    const closesCard = card && !card.contains(target) && !target.closest("a.term, dialog")
    if (closesCard) tab.send({ type: "close-card" })
    const closes = closeMenus(target).length > 0 || closesCard || document.querySelector(STREAMLIT_MENU)
    const isSecond = offBoard && timeStamp - offBoard.timeStamp < DOUBLE_CLICK.milliseconds && Math.hypot(clientX - offBoard.clientX, clientY - offBoard.clientY) < DOUBLE_CLICK.pixels
    isClosing = closes && root.contains(target) && !target.closest(".dropdown, .card, a.term")
    event.isSpent = isClosing || isSecond
    offBoard = event.isSpent || !target.closest(".board, .sheet") ? event : null
  }
  addEventListener("pointerdown", onPress, true)
  root.addEventListener("mousedown", (event) => isClosing && event.target.matches("[type=range], select") && event.preventDefault())

  // A form is not sent past an entry that Python has refused.
  async function submit(control) {
    const form = control.closest(".form")
    while (!tab.connection.idle && [...form.querySelectorAll("input:not([data-eager])")].some(({ sent }) => sent)) await new Promise((next) => setTimeout(next, 10))
    const refused = form.querySelector("[aria-invalid]")
    if (refused) refused.focus()
    else tab.press(eventOf(control))
  }

  root.addEventListener("click", (event) => {
    const control = event.target.closest("button, summary[data-event], a[data-event]")
    if (isClosing && event.detail) return event.preventDefault()
    if (!control) return
    event.preventDefault()
    const { dataset } = control
    if (control.getAttribute("aria-disabled") || (event.detail > 1 && tab.pressedOnce)) return
    tab.pressedOnce = "once" in dataset || control.matches(".panel > *, .close") // the second click may land on another button
    if (document.activeElement?.changed) commit(document.activeElement) // Safari's buttons take no focus
    if (control.parentElement.matches(".panel")) closeMenus(null)
    if ("submit" in dataset) submit(control)
    else if (dataset.event) tab.press(eventOf(control))
    if ("copy" in dataset) copyText(tab, control.nextElementSibling.textContent)
    if (dataset.save) {
      const plot = control.closest("figure").querySelector(".plot")
      const size = { width: plot.clientWidth, height: plot.clientHeight, scale: dataset.save === "png" ? 3 : 1 }
      Plotly.downloadImage(plot, { format: dataset.save, filename: `dualsvm-${plot.dataset.figure}`, ...size })
    }
  })
  root.addEventListener("dblclick", ({ target }) => {
    const formula = !target.closest("button, a, summary, label") && target.closest("[data-latex]")
    if (formula) copyText(tab, formula.dataset.latex, tab.words.latexCopied)
  })

  root.addEventListener("input", ({ target, isComposing }) => {
    if (target.type === "file") return
    target.inHand = target.changed = true
    target.removeAttribute("aria-invalid")
    if (target.type === "range" || ("eager" in target.dataset && !isComposing)) commit(target, true)
  })
  root.addEventListener("compositionstart", () => (tab.composing = true))
  root.addEventListener("compositionend", ({ target }) => {
    tab.composing = false
    if ("eager" in target.dataset) commit(target)
    tab.paint()
  })

  // A slider that is let go where it began fires no change.
  function letGo({ target, type }) {
    if (!target.inHand || target.hasAttribute("aria-invalid") || (target.type !== "range" && type !== "change" && type !== "focusout")) return
    target.inHand = false
    if (target.type === "range") tab.send({ type: "up" })
    else commit(target)
    tab.showValues()
  }
  for (const type of ["change", "pointerup", "touchend", "focusout"]) root.addEventListener(type, letGo)
  root.addEventListener("change", ({ target }) => target.type === "file" && upload(target, target.files[0]))
  root.addEventListener("focusin", ({ target, relatedTarget }) => {
    const row = target.closest("[data-on-focus]")
    if (row && !row.contains(relatedTarget)) tab.send({ type: row.dataset.onFocus, name: row.dataset.name })
  })
  root.addEventListener("focusin", ({ target }) => target.matches("table input, .alpha input[type=text]") && target.select())

  for (const type of ["dragover", "drop"]) {
    root.addEventListener(type, (event) => {
      const input = event.target.closest(".drop")?.querySelector("input[type=file]")
      if (!input || !event.dataTransfer.types.includes("Files")) return
      event.preventDefault()
      if (type === "drop") upload(input, event.dataTransfer.files[0])
    })
  }

  document.addEventListener("keydown", (event) => {
    const { target, key } = event
    if (event.isComposing || event.keyCode === 229) return
    if (key === "Escape" && closeMenus(null).length) return
    if (key === "Escape" && target.matches(".live [aria-invalid]")) {
      target.inHand = false
      return tab.showValues()
    }
    if (key === "Enter" && target.matches(".live input[type=text]")) {
      letGo({ target, type: "change" })
      if (!event.repeat) target.closest(".form")?.querySelector('[data-submit=""]')?.click()
    }
    const usesKey = target.matches("input, textarea, select") && key !== "Escape" && !key.startsWith("Page")
    const button = root.querySelector(`[data-keys~="${CSS.escape(key)}"]:not([aria-disabled])`)
    if (button && !usesKey && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault()
      button.click()
    }
  })
}
