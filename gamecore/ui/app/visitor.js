// Keeps the address and the learner's progress in the browser. See visitor.py.
const KEY = "gamecore.progress"

export default {
  render({ model }) {
    const stored = () => {
      try { return localStorage.getItem(KEY) ?? "" } catch { return "" }
    }
    const report = () => model.send({ address: location.hash.slice(1), language: navigator.language, progress: stored() })
    model.on("msg:custom", ({ address, replace, progress }) => {
      if (progress) {
        try { localStorage.setItem(KEY, progress) } catch { model.send({ unkept: true }) }
      }
      if (address && address !== location.hash.slice(1)) {
        history[replace ? "replaceState" : "pushState"](null, "", `#${address}`)
        if (!replace) document.getElementById("rendered_cells")?.scrollTo(0, 0)
      }
      if (address) {
        document.documentElement.lang = address.slice(0, 2)
        history.replaceState({ visited: true }, "")
      }
    })
    // Back and Forward keep the language now in use. An address that is typed brings its own.
    addEventListener("popstate", ({ state }) => {
      if (state?.visited) history.replaceState(state, "", `#${document.documentElement.lang}${location.hash.slice(3)}`)
    })
    addEventListener("popstate", report)
    addEventListener("storage", ({ key }) => key === KEY && model.send({ progress: stored() }))
    report()
  },
}
