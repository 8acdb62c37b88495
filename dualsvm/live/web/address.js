// The address bar, which always holds the link to what is on the screen.

import { tabNote } from "./storage.js"

const PAUSE = 400 // milliseconds between writes; Safari throws after 100 in 30 seconds

export class Address {
  // `pages` are the names of the pages. The first has the empty path.
  constructor(pages) {
    this.pages = pages
    const path = location.pathname.replace(/\/$/, "").split("/")
    if (pages.includes(path.at(-1))) path.pop()
    this.folder = `${location.origin}${path.join("/")}/`
    this.embedding = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"))
    // After a reload the saved work is at least as new as the address that we wrote ourselves.
    this.query = location.search.slice(1)
    // A reload can begin just before a write that was waiting, and so load the address before it.
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload"
    this.isOwn = location.href === tabNote("address") || (isReload && location.href === tabNote("earlier address"))
  }

  pageAt(href) {
    const name = new URL(href).pathname.replace(/\/$/, "").split("/").at(-1)
    return this.pages.includes(name) ? name : this.pages[0]
  }

  link(page, query, extra = []) {
    return `${this.folder}${page === this.pages[0] ? "" : page}?${[`${new URLSearchParams(extra)}`, query].filter(Boolean).join("&")}`
  }

  // Streamlit opens whichever page the address names when it hears of a step in history.
  turnTo(page, query, replace) {
    history[replace ? "replaceState" : "pushState"](history.state, "", this.link(page, query, this.embedding))
    dispatchEvent(new PopStateEvent("popstate", { state: history.state }))
  }

  show(page, query) {
    this.wanted = { page, link: this.link(page, query, this.embedding) }
    if (!this.timer) this.write()
  }

  write() {
    this.timer = null
    const { page, link } = this.wanted
    if (location.href === link || this.pageAt(location.href) !== page) return
    tabNote("earlier address", location.href)
    history.replaceState(history.state, "", link)
    tabNote("address", location.href)
    this.timer = setTimeout(() => this.write(), PAUSE)
  }
}
