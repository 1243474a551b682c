"""Takes lessons without a browser."""

import ipywidgets

from tests.ui.screen import Screen


class Learner(Screen):
    @property
    def tutor(self):
        return self.table._tutor

    @property
    def reply(self):
        return Screen(self.table._response).text

    def send(self, command):
        self.table._side._handle_custom_msg(command, [])

    def move(self, *actions):
        self.send(self.table._scene().play(*actions))

    def type(self, text):
        (box,) = Screen(self.table._coach).controls(ipywidgets.Text)
        box.value = text
        self.table._check.click()

    def coach(self, key):
        """Press the coach's button that bears this message."""
        Screen(self.table._coach).press(self.table._words(key))
