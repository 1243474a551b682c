"""Every kind of step that can be on the agenda. Their names are part of the saved format."""

from gamecore.games.thebes.rules import deck, digging, setup, turn

STEP_TYPES = (
    *(setup.SetUp, setup.StackMarker, setup.CutDeck),
    *(turn.StartTurn, turn.Turn, deck.DrawCard, digging.DrawToken, turn.EndTurn),
    setup.Deal,
)
