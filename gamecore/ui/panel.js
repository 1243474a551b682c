// Shows the model's HTML and reports clicks on its buttons. See panel.py.
export default {
  render({ model, el }) {
    const paint = () => {
      const focused = el.contains(document.activeElement) && document.activeElement.dataset.command
      const scrolled = [...el.querySelectorAll("[data-scroll]")].map(box => [box.dataset.scroll, box.scrollTop])
      el.innerHTML = model.get("html")
      for (const [name, top] of scrolled) {
        if (top) el.querySelector(`[data-scroll="${CSS.escape(name)}"]`)?.scrollTo(0, top)
      }
      if (focused) el.querySelector(`[data-command="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true })
    }
    el.addEventListener("click", event => {
      const button = event.target.closest("[data-command]")
      // The second half of a double click would land on whatever the first half brought up.
      if (button && !(event.detail > 1 && "once" in button.dataset)) model.send(button.dataset.command)
    })
    // JupyterLab would take Enter and Space for itself.
    el.dataset.lmSuppressShortcuts = "true"
    // "Run All" ends at the bottom of the notebook, far from the first thing that there is to play with.
    setTimeout(() => {
      const widget = el.closest(".gc")
      if (widget && el.closest(".jp-Notebook")?.querySelector(".gc") === widget && !widget.dataset.revealed) {
        widget.dataset.revealed = "true"
        widget.scrollIntoView({ block: "nearest" })
      }
    }, 500)
    model.on("change:html", paint)
    paint()
  },
}
