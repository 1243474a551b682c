"""Uses a table without a browser, by sending it the messages that a browser would."""

from functools import lru_cache
from html.parser import HTMLParser

import ipywidgets

from gamecore.ui.panel import Panel


class _Reader(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.texts, self.buttons, self.tags, self._open, self._drawing = [], [], set(), None, 0
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._drawing += tag in ("svg", "style")
        if tag == "button":
            self._open = {"words": [], **dict(attributes)}
            self.buttons.append(self._open)

    def handle_endtag(self, tag):
        self._drawing -= tag in ("svg", "style")
        if tag == "button":
            self._open = None

    def handle_data(self, text):
        if not self._drawing:
            self.texts.append(text)
            if self._open:
                self._open["words"].append(text)


_read = lru_cache(maxsize=256)(_Reader)  # Most panels do not change between two looks.


def visible(widget):
    if getattr(getattr(widget, "layout", None), "display", None) != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


class Screen:
    def __init__(self, table):
        self.table = table

    def _markup(self):
        for widget in visible(self.table):
            if isinstance(widget, Panel | ipywidgets.HTML):
                yield widget, _read(widget.html if isinstance(widget, Panel) else widget.value)

    @property
    def text(self):
        return " ".join(text for _, reader in self._markup() for text in reader.texts)

    @property
    def tags(self):
        return {tag for _, reader in self._markup() for tag in reader.tags}

    def buttons(self):
        """Return (label, press) for each button that can be pressed now."""
        found = [
            (widget.description, widget.click)
            for widget in visible(self.table)
            if isinstance(widget, ipywidgets.Button) and not widget.disabled
        ]
        for panel, reader in self._markup():
            for button in reader.buttons:
                if "disabled" not in button:
                    label = button.get("aria-label") or " ".join(button["words"])
                    found.append(
                        (label, lambda p=panel, b=button: p._handle_custom_msg(b["data-command"], []))
                    )
        return found

    def find(self, label):
        matches = [press for text, press in self.buttons() if label in text]
        assert matches, f"No button {label!r} among {[text for text, _ in self.buttons()]}"
        return matches[0]

    def press(self, *labels):
        for label in labels:
            self.find(label)()

    def controls(self, kind):
        return [widget for widget in visible(self.table) if type(widget) is kind]

    @property
    def map_points(self):
        return self.table._panels.board.data[-1]

    def click_map(self, hover_text):
        board, points = self.table._panels.board, self.map_points
        index = next(index for index, text in enumerate(points.hovertext) if hover_text in text)
        where = {"trace_indexes": [len(board.data) - 1], "point_indexes": [index], "xs": [0], "ys": [0]}
        board.set_state({"_js2py_pointsCallback": {"event_type": "plotly_click", "points": where}})
