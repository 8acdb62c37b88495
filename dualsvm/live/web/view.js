// The live part of a tab. Streamlit says which page is open; all else goes over our socket.

import { Address } from "./address.js"
import { listenToBoards } from "./boards.js"
import { Connection } from "./connection.js"
import { listenToControls } from "./controls.js"
import { Figures } from "./figures.js"
import { element, Overlay } from "./overlay.js"
import { show, showValues } from "./patching.js"
import { readPalette } from "./plotting.js"
import { Storage } from "./storage.js"
import { copyText, saveFile } from "./taking_away.js"

const MENU_LINK = '[data-testid="stTopNavLink"], [data-testid="stTopNavDropdownLink"], [data-testid="stSidebarNavLink"]'

const add = (tag, properties) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })))

class Tab {
  frame = {}

  constructor({ page, pages }) {
    this.page = page
    this.root = element("live")
    this.content = this.root.appendChild(element(""))
    this.overlay = new Overlay(this.root)
    this.address = new Address(pages)
    this.figures = new Figures(this)
  }

  async start(base) {
    const web = `${base}live/web`
    const loading = Promise.all([add("link", { rel: "stylesheet", href: `${web}/view.css` }), add("script", { src: `${web}/plotly.min.js` })])
    this.storage = new Storage(`dualsvm ${new URL(base).pathname}`, (failed) => this.send({ type: "storage", value: failed ? "failed" : "" }))
    await this.storage.open(new URLSearchParams(this.address.query).get("board"), this.address.isOwn)
    this.savedPage = this.page
    this.query = this.address.isOwn && this.storage.hasOwn ? "" : this.address.query
    this.connection = new Connection(`${base.replace("http", "ws")}live/socket`, this)
    await loading
    listenToBoards(this)
    listenToControls(this)
    // The new page is asked for at once, while Streamlit catches up.
    document.addEventListener("click", (event) => {
      const link = event.target.closest(MENU_LINK)
      if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) this.turnTo(this.address.pageAt(link.href))
    }, true)
    addEventListener("pointerdown", ({ target }) => target.closest?.(MENU_LINK) && this.storage.write(), true)
    addEventListener("beforeunload", (event) => this.hasUnsavedWork && event.preventDefault())
  }

  // Steps that are waiting for the network are only in this page's memory.
  get hasUnsavedWork() {
    const isCutOff = this.overlay.status.textContent === this.words.offline
    return (isCutOff && !this.connection.idle) || (this.storage.failed && this.link?.includes("n=many"))
  }

  opening() {
    const { work, failed } = this.storage
    return [
      { event: { type: "prefer", value: navigator.languages.join() } },
      { event: { type: "storage", value: failed ? "failed" : "" } },
      ...Object.entries(this.figures.sizes).map(([name, [x, y]]) => ({ event: { type: "size", name, x, y } })),
      { event: { type: "open", name: this.savedPage, value: this.query.slice(0, 30_000) }, content: work.format && JSON.stringify(work) },
    ]
  }

  send(event, options) {
    this.connection.send(event, options)
  }

  turnTo(page) {
    if (page !== this.page) this.send({ type: "page", name: (this.page = page) })
  }

  // Three buttons need what only the browser holds.
  async press(event) {
    if (!["recent", "recall", "forget"].includes(event.type)) return this.send(event)
    if (event.type === "forget") return this.storage.forget().then(() => location.replace(this.address.link(this.page, "", this.address.embedding)))
    const records = await this.storage.boards().catch(() => [])
    const about = ({ board: { model, example, source, points }, time, ...rest }) => ({
      ...rest, model, example, source, d: points.d, time: new Date(time).toLocaleString(this.root.lang, { dateStyle: "medium", timeStyle: "short" }),
    })
    const content = event.type === "recent" ? records.map(about) : await this.storage.read(records.find(({ key }) => key === event.name))
    this.send(event, { content: JSON.stringify(content) })
  }

  receive({ answered, drawn, save, link, toast, refused, probe, download, copy, focus, poll, ...parts }) {
    this.overlay.status.textContent = ""
    if (probe !== undefined) this.overlay.showProbe(probe, this.hover)
    if (!drawn) return
    this.frame = { ...this.frame, ...parts }
    this.holding = !save
    if (toast) this.overlay.tell(toast.message, toast.bad)
    else if (this.overlay.toast.matches(".bad") && performance.now() - this.overlay.toldAt > 1500 && !poll) this.overlay.tell("")
    if (refused) this.mark(refused)
    this.focus = focus ?? this.focus
    this.paint()
    if (save) {
      const saving = (this.saving = this.storage.keep(save))
      this.root.toggleAttribute("data-saving", true)
      saving.then(() => saving === this.saving && this.root.removeAttribute("data-saving"))
      Object.assign(this, { link, savedPage: this.frame.page })
      this.follow()
      this.query = ""
    }
    if (download) saveFile(download)
    if (copy) copyText(this, this.address.link(copy.page, copy.query), this.words.linkCopied)
    clearTimeout(this.polling)
    if (poll) this.polling = setTimeout(() => this.send({ type: "refresh" }, { passing: true }), poll)
  }

  // Keep Streamlit's menu and the address in step with what Python shows.
  follow() {
    if (!this.connection.idle || !this.link) return
    const { page, language } = this.frame
    if (page !== this.page) this.address.turnTo((this.page = page), this.link, Boolean(this.query))
    this.address.show(page, this.link)
    if (language !== this.menuLanguage) this.setLanguage((this.menuLanguage = language))
  }

  // Each frame is seen before the next is drawn. A hidden tab never paints, hence the timer.
  paint() {
    this.stale = true
    if (this.painting || this.composing || !this.palette || !this.frame.view) return
    this.stale = false
    const painting = (this.painting = {})
    const painted = () => {
      if (this.painting !== painting) return
      this.painting = null
      if (this.stale) this.paint()
      else this.waiting(!this.connection.idle)
    }
    requestAnimationFrame(() => setTimeout(painted))
    setTimeout(painted, 100)

    const { html, view, language } = this.frame
    if (html !== this.html) show(this.content, (this.html = html))
    if (view !== this.root.dataset.view) {
      if (view.split(" ")[0] !== this.root.dataset.view?.split(" ")[0]) this.root.closest('[data-testid="stMain"]')?.scrollTo(0, 0)
      this.root.dataset.view = view
      this.figures.measureAgain()
    }
    document.body.toggleAttribute("data-large-type", this.content.querySelector(".page").matches(".presenting"))
    // Setting the language, even to what it was, restyles the whole page.
    const lang = language.replace("_", "-")
    if (lang !== this.root.lang) this.root.lang = document.documentElement.lang = lang
    this.showValues()
    this.figures.draw()
    if (this.focus) this.control(this.focus)?.focus()
    this.focus = null
    this.root.dataset.frame = Number(this.root.dataset.frame ?? 0) + 1
  }

  showValues() {
    showValues(this.content, this.connection.idle)
  }

  control({ event, name }) {
    return this.content.querySelector(`[data-event="${CSS.escape(event)}"][data-name="${CSS.escape(name)}"]`)
  }

  // A refused entry stays, marked, while the learner is in its box.
  mark(refused) {
    const box = this.control(refused)
    if (box?.type !== "text" || box !== document.activeElement || box.changed) return
    box.inHand = true
    box.setAttribute("aria-invalid", "true")
  }

  waiting(isWaiting) {
    this.root.toggleAttribute("data-waiting", Boolean(isWaiting || this.stale))
    if (!isWaiting) this.slow = clearTimeout(this.slow)
    else this.slow ??= setTimeout(() => this.explainWait(), 700)
  }

  // A socket stays open long after its network has gone, which must not pass for a slow solve.
  async explainWait() {
    const wait = this.slow
    this.overlay.status.textContent ||= this.words.busy
    const asked = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(10_000) }
    const isReachable = await fetch(import.meta.url, asked).then(() => true, () => false)
    if (this.slow !== wait || this.connection.idle) return
    if (!isReachable) this.offline()
    this.slow = setTimeout(() => this.explainWait(), 5000)
  }

  offline() {
    this.overlay.status.textContent = this.words.offline
  }

  refused() {
    this.overlay.tell(this.words.failed, true)
  }
}

let tab, starting

export async function mount({ parentElement, data, setStateValue }, base) {
  tab ??= new Tab(data)
  const pageChanged = data.page !== tab.menuPage
  Object.assign(tab, { words: data.words, menuPage: data.page, menuLanguage: data.language })
  tab.setLanguage = (language) => setStateValue("language", language)
  await (starting ??= tab.start(base))
  if (!parentElement.isConnected) return
  // The root stands outside Streamlit's elements, which go whenever the page changes.
  const host = parentElement.closest('[data-testid="stMainBlockContainer"]')
  if (tab.root.parentElement !== host) host.append(tab.root)
  tab.palette = readPalette(tab.root)
  if (pageChanged && tab.address.pageAt(location.href) === data.page && tab.link) tab.turnTo(data.page)
  tab.paint()
  tab.follow()
}
