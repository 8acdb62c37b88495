// IndexedDB behind promises. Jobs run one at a time, in the order in which they were given.

const STORES = ["entries", "boards", "chunks"]

export const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result)
    request.onerror = request.onabort = () => reject(request.error)
  })

export async function contents(store) {
  const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())])
  return Object.fromEntries(keys.map((key, at) => [key, values[at]]))
}

export class Database {
  last = Promise.resolve()

  constructor(name) {
    this.name = name
    // Safari freezes a page that was left, and an unfinished transaction of its would block every other.
    addEventListener("pagehide", () => {
      this.back = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }))
      this.unfinished?.abort()
    })
  }

  // A browser may close a background tab's connection, so a job that fails gets a new one, once.
  use(mode, job) {
    const result = this.last.then(() => this.run(mode, job).catch(() => this.run(mode, job)))
    this.last = result.catch(() => {})
    return result
  }

  async run(mode, job) {
    await this.back
    let transaction
    try {
      transaction = (this.connection ??= await this.connect()).transaction(STORES, mode)
      const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]))
      const [, result] = await Promise.all([done(transaction), this.finish(transaction, () => job(stores))])
      return result
    } catch (error) {
      this.connection = this.connection?.close()
      transaction?.abort() // half a job must not be kept. This throws if it has ended already
      throw error
    }
  }

  async finish(transaction, job) {
    this.unfinished = transaction
    try {
      const result = await job()
      transaction.commit()
      return result
    } finally {
      this.unfinished = null
    }
  }

  connect() {
    const request = indexedDB.open(this.name)
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name))
    return done(request)
  }
}
