// The address bar, which always holds the link to what is on the screen.

// Safari throws after 100 writes in 30 seconds, so a write that would pass this many waits.
const MOST_WRITES = 80
const PERIOD = 30_000

export class Address {
  // `pages` are the names of the pages. The first has the empty path.
  constructor(pages) {
    this.pages = pages
    const path = location.pathname.replace(/\/$/, "").split("/")
    if (pages.includes(path.at(-1))) path.pop()
    this.folder = `${location.origin}${path.join("/")}/`
    this.embedding = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"))
    this.isReturn = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type)
    this.writes = []
  }

  get query() {
    return location.search.slice(1, 30_000)
  }

  get board() {
    return new URLSearchParams(location.search).get("board")
  }

  pageAt(href) {
    const name = new URL(href).pathname.replace(/\/$/, "").split("/").at(-1)
    return this.pages.includes(name) ? name : this.pages[0]
  }

  link(page, query, extra = []) {
    return `${this.folder}${page === this.pages[0] ? "" : page}?${[`${new URLSearchParams(extra)}`, query].filter(Boolean).join("&")}`
  }

  // Only the address names the board.
  own(page, query, board) {
    return this.link(page, query.replace("&", `&board=${encodeURIComponent(board)}&`), this.embedding)
  }

  // Streamlit opens whichever page the address names when it hears of a step in history.
  turnTo(link, replace) {
    history[replace ? "replaceState" : "pushState"](history.state, "", link)
    dispatchEvent(new PopStateEvent("popstate", { state: history.state }))
  }

  // Return false if this must be tried again later.
  show(link) {
    if (location.href === link || this.pageAt(location.href) !== this.pageAt(link)) return true
    this.writes = this.writes.filter((time) => performance.now() - time < PERIOD)
    // The last writes are spread out, so that the address never falls far behind.
    if (this.writes.length > MOST_WRITES / 2 && performance.now() - this.writes.at(-1) < PERIOD / (MOST_WRITES / 2)) return false
    this.writes.push(performance.now())
    history.replaceState(history.state, "", link)
    return true
  }
}
