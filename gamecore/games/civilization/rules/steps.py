"""Every kind of step that can be on the agenda. Their names are part of the saved format."""

from gamecore.games.civilization.rules import (
    advances,
    barbarians,
    calamities,
    cities,
    civil_war,
    conflict,
    conversion,
    growth,
    losses,
    movement,
    scoring,
    setup,
    ships,
    spreading,
    stacks,
    succession,
    taxes,
    trading,
    turn,
)

STEP_TYPES = (
    *(setup.SetUp, setup.NextToChoose, setup.ChooseNation, turn.Phase),
    *(taxes.Tax, taxes.Revolt, cities.Seize, cities.Destroy, growth.Expand, growth.Grow),
    *(ships.Ships, movement.BeginMove, movement.Move, movement.Voyage),
    *(conflict.Conflicts, conflict.Attack, conflict.StealCard, conflict.Pillage),
    *(cities.BuildCities, cities.RemoveSurplus, cities.Support),
    *(stacks.DrawCards, stacks.DrawCard, stacks.BuyCard),
    *(trading.TradeRound, trading.Trade, trading.Bundle, trading.Close),
    *(calamities.Reveal, calamities.Spare, calamities.Strike, calamities.Tremor, calamities.Raid),
    *(cities.Reduce, losses.Lose, barbarians.March, conversion.Convert),
    *(spreading.Suffer, spreading.ShowGrain, spreading.Share, spreading.ChoosePlain),
    *(civil_war.Split, civil_war.ChooseFaction, civil_war.Annex, civil_war.EndCivilWar),
    *(advances.Shop, advances.Pay, advances.Discard, stacks.ReturnCards),
    *(succession.MoveMarkers, turn.EndTurn, scoring.FinalScore),
)
