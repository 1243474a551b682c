// The course's pages: draws the figures, and works the switches.
const NARROW = 480, MEDIUM = 700, WIDE = 800 // Pixels.
const isOn = button => button.getAttribute("aria-pressed") === "true"
const toggle = button => button.setAttribute("aria-pressed", !isOn(button))

// Below this width a figure's labels would collide or go missing, so it is shrunk instead.
function narrowest(data, { xaxis, xaxis2, showlegend }) {
  const names = new Set(data.flatMap(({ x }) => Array.isArray(x) ? x.filter(each => typeof each === "string") : []))
  const hasLongLegend = showlegend !== false && data.filter(trace => trace.name && trace.showlegend !== false).length > 6
  return xaxis?.visible === false || xaxis2 || names.size > 16 || hasLongLegend ? MEDIUM : NARROW
}

// The stored layout for this width, without the title, which is in the caption.
function fitted(stored, width) {
  const { title, ...layout } = structuredClone(stored), { legend, margin } = layout
  const top = margin?.t ?? layout.template?.layout?.margin?.t ?? 80
  const freed = Math.min(top, legend?.y >= 1 || layout.xaxis2 ? 45 : 60)
  Object.assign(layout, { width, height: layout.height - freed, margin: { ...margin, t: top - freed }, dragmode: false })
  if (layout.sliders) layout.margin.b = 120 // Or the slider's labels are cut off.
  if (width < MEDIUM) {
    layout.legend = { ...legend, orientation: "h", x: 0, xanchor: "left", y: 1.06, yanchor: "bottom" }
    layout.height += 30
  }
  return layout
}

function chart(figure) {
  const frame = figure.querySelector(".frame"), source = frame.querySelector("script")
  if (!globalThis.Plotly) return frame.append(source.dataset.failure)
  const { data, layout, frames } = JSON.parse(source.textContent), enlarge = figure.querySelector(".enlarge")
  const plot = frame.appendChild(document.createElement("div"))
  let drawnAt
  const draw = () => {
    const room = frame.clientWidth, width = layout.width ?? Math.max(room, isOn(enlarge) ? WIDE : narrowest(data, layout))
    const shown = fitted(layout, width), scale = isOn(enlarge) ? 1 : Math.min(1, room / width)
    Object.assign(plot.style, { width: `${width}px`, transform: `scale(${scale})` })
    frame.style.height = isOn(enlarge) ? "" : `${shown.height * scale}px`
    if (width === drawnAt) return
    drawnAt = width
    const config = { displayModeBar: false, showTips: false, typesetMath: false }
    Plotly.newPlot(plot, { data: structuredClone(data), layout: shown, frames, config })
  }
  enlarge.addEventListener("click", draw)
  addEventListener("resize", draw)
  draw()
}

for (const enlarge of document.querySelectorAll(".enlarge")) {
  enlarge.addEventListener("click", () => {
    toggle(enlarge)
    enlarge.previousElementSibling.tabIndex = isOn(enlarge) ? 0 : -1 // So that the arrow keys can slide it.
  })
}

const code = document.getElementById("code"), KEPT = "gamecore-course-code"
code?.addEventListener("click", () => {
  toggle(code)
  for (const cell of document.querySelectorAll("details.code")) cell.open = isOn(code)
  try { localStorage.setItem(KEPT, isOn(code)) } catch { /* The browser keeps nothing. */ }
})
try { if (localStorage.getItem(KEPT) === "true") code?.click() } catch { /* As above. */ }

// Plotly's script is large, and comes after this one: the text and the switches do not wait for it.
addEventListener("DOMContentLoaded", () => document.querySelectorAll(".chart").forEach(chart))
