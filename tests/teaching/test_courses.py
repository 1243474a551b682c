"""Takes every shipped lesson in both languages, first with wrong answers and then with right ones."""

import re

import pytest

import gamecore as gc
from gamecore.engine import Action
from gamecore.screens.lessons.coach import Replies
from gamecore.screens.lessons.screen import ALLOWED, check
from gamecore.screens.screen import commands, owner
from gamecore.screens.table.notices import lesson_link
from gamecore.teaching.answers import read_number
from gamecore.teaching.courses import course, find_lesson, lesson_teaching
from tests.teaching.learner import Learner

GAMES = sorted({lesson_id.partition("/")[0] for lesson_id in gc.lessons()})
TEXTS = ("say", "ask", "hint", "otherwise", "after")


def plain(text):
    return "".join(text.replace("**", "").split())


def barred_buttons(learner):
    """Return the commands on show that the table would refuse."""
    screen, table = learner.screen, learner.screen.table
    assert not set(commands(screen)) & {verb for part in table.parts() for verb in commands(part)}
    verbs = {command.partition(" ")[0] for _, command in learner.buttons()} - {"language"}
    return [
        verb
        for verb in verbs - ALLOWED
        if (part := owner(screen.parts(), verb)) not in (screen, table.panels)
        and not isinstance(part, Replies)
    ]


def answer_wrongly(learner, lang):
    tutor, step = learner.tutor, learner.tutor.step
    before = tutor.game.position()
    if step.kind == "choose":
        for answer in (answer for answer in step.answers if not answer.is_right):
            learner.choose(answer.entry[lang])
            assert plain((answer.why or step.entries["otherwise"])[lang]) in plain(learner.reply)
    elif step.kind == "number":
        for answer in step.answers:
            learner.type(answer.entry[lang])
            assert plain(answer.why[lang]) in plain(learner.reply)
        learner.type(str(read_number(step.text("number", lang)) + 1000))
        assert "gc-wrong" in learner.regions["coach"]
    else:
        learner.move("nonsense")
        assert learner.words("lesson.forbidden") in learner.reply
        wanted = {
            tutor.game.definition.parse(tutor.game.state, Action(move))
            for way in step.moves
            for move in way.parts(";")
        }
        for other in [move for move in tutor.game.legal_actions() if move not in wanted][-1:]:
            learner.move(other)
            assert learner.words("lesson.allowed_but") in learner.reply
    assert not tutor.is_solved
    assert tutor.game.position() == before


def answer_rightly(learner, lang):
    step = learner.tutor.step
    if step.kind == "choose":
        right = next(answer for answer in step.answers if answer.is_right)
        learner.choose(right.entry[lang])
    elif step.kind == "number":
        learner.type(step.text("number", lang))
    else:  # The two languages take different right ways, where there are several.
        for move in step.moves[-(lang == "it")].parts(";") if step.moves else [step.text("try", lang)]:
            learner.move(move)
    assert learner.tutor.is_solved
    assert plain(step.text("after", lang)) in plain(learner.reply)


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("game", GAMES)
def test_a_learner_takes_the_whole_course(game, lang):
    learner = Learner(gc.lesson(game, lang=lang))
    for lesson in course(game):
        for step in lesson.steps:
            where = f"{lesson.file}, line {step.title.line}"
            assert learner.tutor.step is step, where
            assert plain(step.text("say", lang)) in plain(learner.said), where
            assert barred_buttons(learner) == [], where
            if step.kind != "say":
                answer_wrongly(learner, lang)
                learner.coach("lesson.clue")
                assert plain(step.text("hint", lang)) in plain(learner.reply), where
                answer_rightly(learner, lang)
                assert barred_buttons(learner) == [], where
            learner.coach("lesson.finish" if step is lesson.steps[-1] else "lesson.next")
        assert learner.screen.visit.progress[lesson.id].finished
        if lesson is not course(game)[-1]:
            learner.press(learner.words("lesson.following", title=""))
    learner.widget.close()


@pytest.mark.parametrize("game", GAMES)
def test_every_claim_and_pointer_holds(game):
    for lesson in course(game):
        check(lesson)


@pytest.mark.parametrize("game", GAMES)
def test_a_course_teaches_every_core_rule(game):
    core = [rule.id for rule in gc.rulebook(game).values() if rule.core]
    assert len(core) > 50
    assert [rule for rule in core if lesson_teaching(game, rule) is None] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_first_lesson_fits_twenty_minutes_and_has_a_move_early(game):
    first = course(game)[0]
    assert max(first.minutes("en"), first.minutes("it")) <= 20
    assert "do" in [step.kind for step in first.steps[:4]]


@pytest.mark.parametrize("lesson_id", gc.lessons())
def test_a_lesson_is_bilingual_brief_and_interactive(lesson_id):
    lesson = find_lesson(lesson_id)
    texts = [lesson.title, lesson.about]
    for step in lesson.steps:
        texts += [step.title, *filter(None, map(step.entries.get, TEXTS))]
        texts += [answer.why for answer in step.answers if answer.why]
        worded = [a.entry for a in step.answers if step.kind == "choose" and not a.entry["en"].isdigit()]
        texts += worded
        assert len(step.text("say", "en").split()) <= 55, step.title
        assert len(step.rules) <= 5, step.title
    assert [text.line for text in texts if not text.italian] == []
    assert sum(step.kind != "say" for step in lesson.steps) >= len(lesson.steps) / 2


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_of_the_book_links_to_a_lesson_on_its_topic(game):
    book = gc.rulebook(game)
    for rule in (rule for rule in book.values() if rule.topic not in ("card", "engine")):
        link = lesson_link(rule, book)
        assert link, rule
        taught = re.search(r'"teach (\S+)"', link)[1]
        assert book[taught].topic == rule.topic
        assert taught == rule.id or not rule.core
        assert lesson_teaching(game, taught).step_teaching(taught) is not None
