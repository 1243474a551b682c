"""What belongs to one browser and outlasts its kernel: the address shown, and the progress in lessons."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget

from gamecore.teaching.progress import Progress


class Visitor(anywidget.AnyWidget):
    """Calls `arrive` with the address and the browser's language, at first and after Back or Forward."""

    _esm = Path(__file__).with_name("visitor.js").read_text(encoding="utf-8")

    def __init__(self, arrive: Callable[[str, str], None]) -> None:
        super().__init__()
        self._arrive = arrive
        self.progress = _BrowserProgress(self)
        self.on_msg(lambda widget, news, buffers: self._hear(news))

    def _hear(self, news: dict[str, Any]) -> None:
        self.progress.take_in(str(news.get("progress", "")))
        self.progress.is_kept &= "unkept" not in news
        if "address" in news:
            self._arrive(str(news["address"]), str(news.get("language", "")))

    def show_address(self, address: str, replace: bool) -> None:
        self.send({"address": address, "replace": replace})


class _BrowserProgress(Progress):
    def __init__(self, visitor: Visitor) -> None:
        super().__init__()
        self._visitor = visitor

    def mark(self, lesson_id: str, step: int, finished: bool = False) -> None:
        super().mark(lesson_id, step, finished)
        self._visitor.send({"progress": self.as_text()})
