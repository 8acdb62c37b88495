// Our files lie beside Streamlit's own, whatever prefix a proxy has put before them or taken off.
const base = document.querySelector('script[src*="static/js/"]').src.replace(/static\/js\/.*/, "")

export default function (component) {
  import(`${base}live/web/view.js`)
    .then(({ mount }) => mount(component, base))
    .catch((error) => {
      console.error(error)
      const notice = Object.assign(document.createElement("p"), { role: "alert", textContent: component.data.words.unloaded })
      component.parentElement.replaceChildren(notice)
    })
}
