// Turns buttons, boxes, sliders, menus and keys into events.

import { copyText } from "./taking_away.js"

const LONGEST_ENTRY = 20_000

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
    if (file.size > Number(input.dataset.most)) tab.overlay.tell(input.dataset.refusal, true)
    else tab.send({ ...eventOf(input), value: file.name }, { content: await file.arrayBuffer() })
    input.value = ""
    closeMenus(null)
  }

  // A press that closes a menu does nothing else on a board.
  document.addEventListener("pointerdown", (event) => (event.closesMenu = closeMenus(event.target).length > 0), true)

  root.addEventListener("click", (event) => {
    const control = event.target.closest("button, summary[data-event], a[data-event]")
    if (!control) return
    event.preventDefault()
    const { dataset } = control
    if (control.getAttribute("aria-disabled") || (event.detail > 1 && tab.pressedOnce)) return
    tab.pressedOnce = "once" in dataset // the second click may land on another button
    if (document.activeElement?.changed) commit(document.activeElement) // Safari's buttons take no focus
    if (control.parentElement.matches(".panel")) closeMenus(null)
    if (dataset.event) tab.press(eventOf(control))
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
    if (!target.inHand || (target.type !== "range" && type !== "change" && type !== "focusout")) return
    target.inHand = false
    if (target.type === "range") tab.send({ type: "up" })
    else commit(target)
    tab.showValues()
  }
  for (const type of ["change", "pointerup", "touchend", "focusout"]) root.addEventListener(type, letGo)
  root.addEventListener("change", ({ target }) => target.type === "file" && upload(target, target.files[0]))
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
    if (key === "Enter" && target.matches(".live input[type=text]")) {
      letGo({ target, type: "change" })
      if (!event.repeat) target.closest(".form")?.querySelector("[data-submit]")?.click()
    }
    const usesKey = target.matches("input, textarea, select") && key !== "Escape" && !key.startsWith("Page")
    const button = root.querySelector(`[data-keys~="${CSS.escape(key)}"]:not([aria-disabled])`)
    if (button && !usesKey && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault()
      button.click()
    }
  })
}
