"""Every kind of step that can be on the agenda, in the order of play."""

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
    marching,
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
    *(ships.Ships, marching.BeginMove, marching.Move, marching.Voyage),
    *(conflict.Conflicts, conflict.Attack, conflict.StealCard, conflict.Pillage),
    *(cities.BuildCities, cities.RemoveSurplus, cities.Support),
    *(stacks.DrawCards, stacks.DrawCard, stacks.BuyCard),
    *(trading.TradeRound, trading.Trade, trading.Bundle, trading.Close),
    *(calamities.Reveal, calamities.Spare, calamities.Strike, calamities.Tremor, calamities.Raid),
    *(cities.Reduce, losses.Lose, barbarians.March, conversion.Convert),
    *(spreading.Suffer, spreading.ShowGrain, spreading.Share, spreading.ChoosePlain),
    *(civil_war.Split, civil_war.ChooseFaction, civil_war.Annex, civil_war.EndCivilWar),
    *(advances.Shop, advances.Pay, advances.Discard, stacks.ReturnCards),
    *(succession.MoveMarkers, turn.EndTurn, succession.FinalScore),
)
