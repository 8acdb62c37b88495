// What the learner takes away: text on the clipboard, and files.

// Browsers refuse the clipboard over plain http, and in most frames.
export async function copyText(tab, text, told = tab.words.copied) {
  try {
    await navigator.clipboard.writeText(text)
    tab.overlay.tell(told)
  } catch {
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, rows: Math.min(text.split("\n").length + 2, 14) })
    const dialog = Object.assign(document.createElement("dialog"), { onclose: () => dialog.remove() })
    dialog.onclick = ({ target }) => target === dialog && dialog.close()
    dialog.appendChild(Object.assign(document.createElement("label"), { textContent: tab.words.copyByHand })).append(box)
    tab.root.appendChild(dialog).showModal()
    box.select()
  }
}

export const decoded = async (base64) => (await fetch(`data:application/octet-stream;base64,${base64}`)).blob()

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob)
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(URL.revokeObjectURL, 60_000, href)
}
