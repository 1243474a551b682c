"""Who works besides the family, and who stays at home (AI-39, AI-40)."""

from gamecore.games.agricola.rules.moment import Moment


def to_place(m: Moment) -> int:
    """Return how many people have still to go out. The owner picks whom a card keeps at home."""
    return max(m.player.at_home + m.player.sick - m.total("kept_home"), 0)


def workers(m: Moment) -> int:
    """Return how many people go out in this round."""
    player = m.player
    return max(player.people - player.newborns + player.guests + player.lodgers - m.total("kept_home"), 0)


def sick_go_first(m: Moment) -> bool:
    """Say whether the next person must be a sick one. Guests and lodgers wait for the whole family."""
    player = m.player
    if player.at_home > player.guests + player.lodgers:
        return False
    return not player.at_home or player.sick > m.total("kept_home")


def invite(m: Moment, guests: int) -> None:
    m.player.guests += guests
    m.player.at_home += guests
    m.tell("AI-40", "event.guest", card=m.card, n=guests)


def lodge(m: Moment) -> None:
    m.player.lodgers += 1
    m.player.at_home += 1
    m.tell(m.card, "event.lodge", card=m.card)


def evict(m: Moment) -> None:
    """A lodger who is out already ends the round as a guest would."""
    player = m.player
    if player.lodgers:
        player.lodgers -= 1
        if player.at_home:
            player.at_home -= 1
        else:
            player.guests += 1
        m.tell("AI-20", "event.evict")


def adopt(m: Moment) -> None:
    m.player.newborns -= 1
    m.player.at_home += 1
    m.tell(m.card, "event.adopt", card=m.card)
