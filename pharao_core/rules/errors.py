"""What the rules refuse. A refused move changes nothing."""


class RulesError(Exception):
    """The root of all errors in this package."""


class BadDeal(RulesError):
    """A cell, card, layout, deck or list of players that no game can have."""


class IllegalMove(RulesError):
    """A move that is not allowed now."""
