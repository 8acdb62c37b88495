// The live part of a tab. Streamlit says which page is open; all else goes over our socket.

import { Address } from "./address.js"
import { listenToBoards } from "./boards.js"
import { Connection } from "./connection.js"
import { listenToControls } from "./controls.js"
import { Figures } from "./figures.js"
import { element, Overlay } from "./overlay.js"
import { reveal, show, showValues } from "./patching.js"
import { readPalette } from "./plotting.js"
import { Storage } from "./storage.js"
import { copyText, decoded, saveFile } from "./taking_away.js"

const MENU_LINK = '[data-testid="stTopNavLink"], [data-testid="stTopNavDropdownLink"], [data-testid="stSidebarNavLink"]'

const add = (tag, properties) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })))
const styled = add("link", { rel: "stylesheet", href: import.meta.resolve("./view.css") })
const plotly = add("script", { src: import.meta.resolve("./plotly.min.js") })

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
    this.storage = new Storage(`dualsvm ${new URL(base).pathname}`, this)
    this.savedPage = this.page
    this.arrival = { query: this.address.query, how: await this.storage.open(this.address.board, this.address.isReturn) }
    this.connection = new Connection(`${base.replace("http", "ws")}live/socket`, this)
    await styled
    listenToBoards(this)
    listenToControls(this)
    // The new page is asked for at once, while Streamlit catches up.
    document.addEventListener("click", (event) => {
      const link = event.target.closest(MENU_LINK)
      if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) this.turnTo(this.address.pageAt(link.href))
    }, true)
    addEventListener("pointerdown", ({ target }) => target.closest?.(MENU_LINK) && this.storage.touch(Date.now()), true)
    addEventListener("popstate", ({ isTrusted }) => isTrusted && this.stepInHistory())
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload()) // it has slept through much
    addEventListener("beforeunload", (event) => this.hasUnsavedWork && event.preventDefault())
    document.addEventListener("visibilitychange", () => this.catchUp())
  }

  // Steps that are not yet answered and stored are only in this page's memory.
  get hasUnsavedWork() {
    if (this.storage.forgotten) return false
    const isOnlyHere = (record) => !record.untouched && (record.digest !== this.storage.record.digest || this.link?.includes("n=many"))
    return this.connection.hasSteps || this.root.hasAttribute("data-saving") || [...this.storage.unstored.values()].some(isOnlyHere)
  }

  opening() {
    const { work, failed } = this.storage
    const { query = "", how = "return" } = this.arrival ?? {}
    this.isReconnecting = !this.arrival
    return [
      { event: { type: "prefer", value: navigator.languages.join() } },
      { event: { type: "storage", value: failed ? "failed" : "" } },
      ...Object.entries(this.figures.sizes).map(([name, [x, y]]) => ({ event: { type: "size", name, x, y } })),
      { event: { type: "open", name: this.savedPage, value: query }, content: work && JSON.stringify({ ...work, arrival: how }) },
      ...[...this.content.querySelectorAll("[data-on-reconnect]")].map(({ dataset }) => ({ event: { type: dataset.onReconnect } })),
    ]
  }

  // Back or Forward between two of our own pages. The address is left alone until it is answered.
  async stepInHistory() {
    const { storage, address } = this
    const [page, query, key] = [address.pageAt(location.href), address.query, storage.keyOf(address.board)]
    this.page = page
    const step = (this.stepping = {})
    this.waiting(true)
    await this.saving
    const isHere = () => key === storage.key && this.connection.idle
    const other = isHere() ? null : await storage.boards().then((all) => storage.find(key, all)).catch(() => null)
    if (this.stepping !== step) return
    this.stepping = null
    const handed = { board: null, ...(!isHere() && other), format: storage.format, arrival: other || key === storage.key ? "return" : "visit" }
    this.send({ type: "return", name: page, value: query }, { content: JSON.stringify(handed) })
  }

  // Take in what other tabs have stored. Python hears of it only between steps, so none is undone.
  async catchUp() {
    this.isBehind = true
    if (!this.link || this.looking) return
    const { saving } = this
    Object.assign(this, { isBehind: false, looking: true })
    const stored = await this.storage.look().catch(() => null)
    this.looking = false
    this.follow()
    if (this.isBehind || saving !== this.saving) return this.catchUp()
    this.isBehind = document.hidden || this.holding || !this.connection.idle
    const news = stored && !this.isBehind ? this.storage.take(stored) : {}
    if (Object.keys(news).length) this.send({ type: "entries" }, { content: JSON.stringify(news) })
  }

  storageChanged(failed) {
    this.send({ type: "storage", value: failed ? "failed" : "" })
  }

  startAfresh() {
    this.link = null
    location.replace(this.address.link(this.page, "", this.address.embedding))
  }

  send(event, options) {
    this.connection.send(event, options)
  }

  turnTo(page) {
    if (page !== this.page) this.send({ type: "page", name: (this.page = page) })
  }

  // Three buttons need what only the browser holds.
  async press(event) {
    const { storage } = this
    if (event.type === "forget") return storage.forget().then(() => this.startAfresh(), () => this.overlay.tell(this.words.undeleted, true))
    if (!["recent", "recall"].includes(event.type)) return this.send(event)
    this.root.toggleAttribute("data-waiting", true)
    const records = await storage.boards().catch(() => [])
    const about = ({ key, digest, count, sketch, time, board: { model, example, origin, source, points, lasting } }) => ({
      key, digest, count, sketch, model, source, name: lasting.name, example, origin, d: points.d, is_open: key === storage.key,
      time: new Date(time).toLocaleString(this.root.lang, { dateStyle: "medium", timeStyle: "short" }),
    })
    const content = event.type === "recent" ? records.map(about) : { format: storage.format, board: null, ...(await storage.find(event.name, records).catch(() => null)) }
    this.send(event, { content: JSON.stringify(content) })
  }

  receive({ answered, drawn, save, link, toast, refused, probe, download, copy, focus, poll, solving, erase, gather, ...parts }) {
    this.overlay.status.textContent = ""
    this.isReconnecting &&= !this.connection.idle
    if (probe !== undefined) this.overlay.showProbe(probe, this.hover)
    if (!drawn) return
    this.frame = { ...this.frame, ...parts }
    this.holding = !save
    if (toast) this.overlay.tell(toast.message, toast.bad)
    else if (this.overlay.toast.matches(".bad") && performance.now() - this.overlay.toldAt > 1500 && !poll) this.overlay.tell("")
    if (refused) this.mark(refused)
    this.focus = focus ?? this.focus
    this.root.toggleAttribute("data-solving", Boolean(solving))
    // A new board is shown only once it is stored, so that a reload cannot lose what was seen.
    if (save?.boards.some(({ board, untouched }) => !untouched && board.id !== this.storage.record?.board.id)) this.unstored = true
    this.paint()
    if (save) this.save(save, link)
    if (erase) this.storage.erase(erase).catch(() => this.overlay.tell(this.words.undeleted, true))
    if (gather) this.saveAll(gather)
    if (download) decoded(download.data).then((blob) => saveFile(download.name, blob))
    if (copy) copyText(this, this.address.link(copy.page, copy.query), copy.told)
    clearTimeout(this.polling)
    if (poll) this.polling = setTimeout(() => this.send({ type: "refresh" }, { passing: true }), poll)
  }

  async save(changes, link) {
    const saving = (this.saving = this.storage.keep(changes))
    const isFirst = Boolean(this.arrival)
    Object.assign(this, { link, savedPage: this.frame.page, arrival: null })
    this.root.toggleAttribute("data-saving", true)
    this.turnMenu(isFirst)
    await saving
    if (saving !== this.saving) return
    this.root.removeAttribute("data-saving")
    this.unstored = false
    if (this.stale) this.paint()
    this.follow()
    if (this.isBehind || isFirst) this.catchUp()
  }

  async saveAll(mostBytes) {
    const { files, isWhole } = await this.storage.gather(mostBytes)
    files.forEach((text, at) => saveFile(`dualsvm-work${at ? `-${at + 1}` : ""}.json`, new Blob([text])))
    if (!isWhole) this.overlay.tell(this.words.partial, true)
  }

  get isSettled() {
    return this.connection.idle && this.link && !this.stepping && !this.storage.forgotten
  }

  turnMenu(replace) {
    const { page, language } = this.frame
    if (!this.isSettled) return
    if (page !== this.page) this.address.turnTo(this.address.own((this.page = page), this.link, this.storage.key), replace)
    if (language !== this.menuLanguage) this.setLanguage((this.menuLanguage = language))
  }

  // Keep Streamlit's menu and the address in step with what Python shows, and the store holds.
  follow() {
    clearTimeout(this.following)
    if (!this.isSettled || this.root.hasAttribute("data-saving")) return
    this.turnMenu(false)
    if (!this.address.show(this.address.own(this.page, this.link, this.storage.key))) this.following = setTimeout(() => this.follow(), 100)
  }

  // Each frame is seen before the next is drawn. A hidden tab never paints, hence the timer.
  paint() {
    this.stale = true
    if (this.painting || this.unstored || this.composing || !this.palette || !this.frame.view) return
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
      this.root.closest('[data-testid="stMain"]')?.scrollTo(0, 0)
      this.root.dataset.view = view
      this.figures.measureAgain()
    }
    document.body.toggleAttribute("data-large-type", this.content.querySelector(".page").matches(".presenting"))
    // Setting the language, even to what it was, restyles the whole page.
    const lang = language.replace("_", "-")
    if (lang !== this.root.lang) this.root.lang = document.documentElement.lang = lang
    this.showValues()
    this.figures.draw()
    reveal(this.content)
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

  // A refused entry stays, marked, until it is mended or the value in use changes.
  mark(refused) {
    const box = this.control(refused)
    if (box?.type !== "text" || box.changed) return
    Object.assign(box, { inHand: true, refusedAt: box.getAttribute("value") })
    box.setAttribute("aria-invalid", "true")
  }

  waiting(isWaiting) {
    this.root.toggleAttribute("data-waiting", Boolean(isWaiting || this.stale || this.stepping || !window.Plotly))
    if (!isWaiting) this.slow = clearTimeout(this.slow)
    else this.slow ??= setTimeout(() => this.explainWait(), 700)
  }

  // A long message is moving, so the wait is not for a solve. One that is soon over needs no bar.
  advanced({ way, began, done, size }) {
    if (done === size) this.overlay.status.textContent = ""
    else if (performance.now() - began > 300) this.overlay.showProgress(this.words[way === "sending" && this.isReconnecting ? "resending" : way], done, size)
    this.waiting(false)
    this.waiting(true)
  }

  // A socket stays open long after its network has gone, which must not pass for a slow solve.
  async explainWait() {
    const wait = this.slow
    if (!this.connection.isInTransit) this.overlay.status.textContent ||= this.words.busy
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
  if (!window.Plotly) await plotly.then(() => tab.connection.idle && tab.paint())
}
