"""Breadth-first search and Dijkstra's algorithm, a step at a time."""

from collections.abc import Mapping

from gamecore.maps.searches import METHODS, Method, Search, run_search
from gamecore.screens.atlas import overlays
from gamecore.screens.atlas.questions.base import Answer, Dial, Question, section, switch
from gamecore.screens.markup import tag
from gamecore.screens.screen import command


class SearchQuestion(Question):
    icon = "open_book"

    def pick(self, place: str) -> None:
        super().pick(place)
        self.choices.done = 0

    def turn_dial(self, position: int) -> None:
        self.choices.done = position

    @command
    def method(self, name: Method) -> None:
        self.choices.method = name

    def _story(self, found: Search) -> list[str]:
        words = self.desk.words
        if self.choices.done == 0:
            return [words("search.begin", place=self.picks[0])]
        step = found.steps[self.choices.done - 1]

        def listed(costs: Mapping[str, float]) -> list[str]:
            return [f"{words.name(place)} ({words.number(cost)})" for place, cost in list(costs.items())[:12]]

        story = [words(f"search.take_{self.choices.method}", place=step.place, cost=words.number(step.cost))]
        if self.choices.done == len(found.steps) and found.cost is not None:
            return [
                *story,
                words(
                    "search.arrived",
                    places=found.network.itinerary(found.places, words.lang),
                    cost=words.cost(found.cost),
                ),
            ]
        story += [words("search.found", places=listed(step.found))] * bool(step.found)
        story += [words("search.improved", places=listed(step.improved))] * bool(step.improved)
        story += [words("search.nothing")] * (len(story) == 1)
        if self.choices.done == len(found.steps):
            story.append(words("search.no_route" if self.picks[1:] else "search.finished"))
        return story

    def answer(self) -> Answer:
        words = self.desk.words
        tools: list[object] = [
            switch(f"method {m}", m == self.choices.method, words(f"search.{m}")) for m in METHODS
        ]
        about = tag("small.gc-note", words(f"search.about_{self.choices.method}"))
        if not self.picks:
            return Answer(words("search.title"), words("search.pick"), [about], tools=tools, is_waiting=True)
        goal = self.picks[1] if self.picks[1:] else None
        found = run_search(self.desk.network, self.picks[0], goal, self.choices.method)
        self.choices.done = min(self.choices.done, len(found.steps))
        waiting = [
            tag("span.gc-place", words.name(place), tag("small", " ", words.number(cost)))
            for place, cost in list(found.queue(self.choices.done).items())[:40]
        ]
        queue = section(words("search.queue"), tag("div.gc-places", waiting or words("list.empty")))
        overlay = overlays.of_search(found, self.choices.done, words)
        overlay.chosen += self.picks[1:]
        return Answer(
            words("story.step", number=self.choices.done, steps=len(found.steps)),
            words("route.ends", a=self.picks[0], b=goal) if goal else "",
            [[tag("p", line) for line in self._story(found)], queue, about],
            overlay,
            tools,
            tip="" if goal else words("search.pick_goal"),
            footnote="" if self.choices.done else words("search.press"),
            dial=Dial(self.choices.done, len(found.steps), f"{self.choices.done} / {len(found.steps)}"),
        )
