"""A game at one moment, and how a move changes it.

The position always waits on one `step`. Drawing a card sets it:

    search card  Search --found--> OwedTurn (if the options ask) --> the next player draws
                        --missed-> Search by the next player
    Sandstorm    OwedTurn --> the same player draws
    Gift         Search
    Mirage       Search
    Risk         Question, Question, Search, Search; after a miss, Question
    Poker        Question, Question, Search

Steps that need nobody (a visible treasure, a question with one answer) are passed through at once.
What a miss costs and who wins is left to the variant's `Scoring`.
Every move is checked in full before anything changes.
"""

from bisect import insort
from collections import deque
from dataclasses import replace

from pharao_core.rules import events, moves
from pharao_core.rules.board import CELLS, NEIGHBOURS, Cell, board_lines, cell_name
from pharao_core.rules.cards import TREASURES, Card, EventCard, SearchCard, Treasure
from pharao_core.rules.deal import Deal
from pharao_core.rules.errors import IllegalMove
from pharao_core.rules.players import Player, Players, Tally
from pharao_core.rules.steps import Over, OwedTurn, Question, Search, Step, Topic
from pharao_core.rules.variants import MissCost, scoring_for

# A helped player who is this many points behind gets free hints. `benchmarks.bots --child`
# measures what that gives.
HINT_LAG = 5


class Position:
    """The state of a game: the board, the hands, the deck, and the `step` that it waits on.

    `chips` is secret. The other public attributes hold only what all players may know.
    """

    def __init__(self, deal: Deal) -> None:
        self.players = Players(deal.seats)
        self.hole = deal.hole
        self.step: Step = Over(())
        self.card: Card | None = None  # the one drawn last
        self.pile = 1
        self.drawer = deal.players[0]
        self.search_begun = False  # the search under way has a slide
        self.uncovered: dict[Treasure, Cell] = {}  # all that has been seen, the latest last
        self.chips = {cell: treasure for treasure, cell in deal.layout.items()}  # secret
        self._deck = deque((n, card) for n, pile in enumerate(deal.deck, 1) for card in pile)
        self._draws = deque(deal.draws)
        self._options, self._has_chips = deal.options, deal.has_chips
        self._helped = {seat.name for seat in deal.seats if seat.helped}
        self._scoring = scoring_for(deal, self.players)
        self._hinted: Search | None = None
        self._events: list[events.GameEvent] = []
        self._next_drawer: str | None = self.drawer
        self._draw_while_due()
        self.opening = tuple(self._events)

    @property
    def visible(self) -> Treasure | None:
        return self.chips.get(self.hole)

    @property
    def cards_left(self) -> int:
        return len(self._deck)

    @property
    def tally(self) -> Tally | None:
        """How a team game or a solo run stands; None in other games."""
        return self._scoring.tally

    @property
    def result(self) -> events.GameOver:
        """The scores, the winners and the tally, if the game ends as it stands."""
        return events.GameOver(self.players.scores(), self._scoring.winners(), self.tally)

    @property
    def sudden_death(self) -> bool:
        """Whether this is the part of a contest in which a miss puts a player out."""
        return self._scoring.is_sudden_death(self.pile)

    @property
    def miss_cost(self) -> MissCost:
        """What is at risk in the search for a treasure card, if one is under way."""
        if isinstance(self.step, Search) and isinstance(self.card, SearchCard):
            return self._scoring.miss_cost(self.players[self.step.player], self.pile)
        return MissCost.NOTHING

    @property
    def has_hint(self) -> bool:
        """Whether a hint has been spent on the search under way."""
        return self._hinted is self.step

    @property
    def legal_moves(self) -> tuple[moves.Move, ...]:
        """What the player to move may do. Moves that all agree on, such as EndNow, are left out."""
        match self.step:
            case Search() as search:
                slides = tuple(map(moves.Slide, NEIGHBOURS[self.hole]))
                can_hint = self.players[search.player].hints and search.sought in self.uncovered
                return (*slides, moves.Hint()) if can_hint else slides
            case OwedTurn():
                return (moves.Turn(),)
            case Question(choices=choices):
                return tuple(map(moves.Answer, choices))
            case Over():
                return ()

    def __str__(self) -> str:
        """The board and all that is public. It gives no hidden chip away."""
        mark = "*" if self.visible else "O"
        seen = ", ".join(f"{name} {cell_name(at)}" for name, at in sorted(self.uncovered.items()))
        return "\n".join(
            [
                *board_lines(lambda cell: mark if cell == self.hole else "^"),
                f"Seen: {seen or 'nothing'}",
                *map(str, self.players.values()),
                *([str(self.tally)] if self.tally else []),
                f"Pile {self.pile}, card {self.card or 'none'}, {self.cards_left} left",
                str(self.step),
            ]
        )

    def play(self, move: moves.Move) -> list[events.GameEvent]:
        """Returns what happens. Raises IllegalMove and changes nothing if it is not allowed."""
        moves.check_move(move)
        if isinstance(self.step, Over):
            raise IllegalMove("the game is over")
        self._events = []
        match move:
            case moves.Slide(cell):
                self._slide(cell)
            case moves.Turn():
                self._turn()
            case moves.Answer(choice):
                self._answer(choice)
            case moves.AcceptHole(cell):
                self._accept_hole(cell)
            case moves.CallMiss():
                self._miss(self._search(), None)
            case moves.SitOut(name):
                self._sit_out(self._between_searches(name))
            case moves.Return(name):
                self._return(self._between_searches(name))
            case moves.EndNow():
                self._end()
            case moves.Hint():
                self._hint()
            case moves.CorrectChip(treasure, cell):
                self._correct_chip(treasure, cell)
        self._draw_while_due()
        self._give_free_hint()
        return self._events

    # Cards

    def _draw_while_due(self) -> None:
        while (player := self._next_drawer) is not None:
            self._next_drawer = None
            if self._deck:
                self._draw(player)
            else:
                self._end()

    def _draw(self, player: str) -> None:
        self.drawer = player
        self.pile, drawn = self._deck.popleft()
        self.card = card = self._made_easier(drawn, player)
        self._events.append(events.CardDrawn(player, self.pile, card))
        if card is not drawn:
            self._events.append(events.Helped(player))
        opponents = self.players.opponents(player)
        match card:
            case SearchCard():
                self._seek(Search(player, card.treasure, card))
            case EventCard.SANDSTORM:
                self.step = OwedTurn(player, 180)
            case EventCard.GIFT:
                self.step = Search(player, None)
            case EventCard.RISK:
                self._ask(Topic.RISK_FIRST)
            case EventCard.MIRAGE if opponents and self.players[opponents[-1]].hand:
                stake = self._blind(opponents[-1])
                self._seek(Search(player, stake.treasure, stake, opponents[-1]))
            case EventCard.MIRAGE:
                self._next_drawer = player
            case EventCard.POKER:
                self._ask(Topic.POKER_OPPONENT)
            case EventCard.END:
                self._end()

    def _finish_event(self) -> None:
        self._next_drawer = self.players.after(self.drawer)

    def _turn(self) -> None:
        if not isinstance(self.step, OwedTurn):
            raise IllegalMove("no turn of the board is owed")
        self._events.append(events.Turned(self.step.degrees))
        player = self.step.player
        again = self.card is EventCard.SANDSTORM and self.players[player].playing
        self._next_drawer = player if again else self.players.after(player)

    def _end(self) -> None:
        result = self.result
        self.step = Over(result.winners)
        self.search_begun = False
        self._events.append(result)

    # The Pharaoh's help, which goes by what has been uncovered

    def _needs_help(self, player: str, lag: int) -> bool:
        return player in self._helped and self._scoring.lag(self.players[player]) >= lag

    def _made_easier(self, card: Card, player: str) -> Card:
        """For the same points, the treasure that was covered up last."""
        if not (isinstance(card, SearchCard) and self._needs_help(player, 0)):
            return card
        covered = [treasure for treasure in self.uncovered if treasure != self.visible]
        is_won = card.treasure == self.visible
        return SearchCard(card.points, covered[-1]) if covered and not is_won else card

    def _give_free_hint(self) -> None:
        search = self.step
        if not isinstance(search, Search) or self.has_hint:
            return
        if search.sought in self.uncovered and self._needs_help(search.player, HINT_LAG):
            self._hinted, cell = search, self.uncovered[search.sought]
            self._events.append(events.Hinted(search.player, search.sought, cell, free=True))

    # Searches

    def _search(self) -> Search:
        if not isinstance(self.step, Search):
            raise IllegalMove("nobody is searching")
        return self.step

    def _seek(self, search: Search) -> None:
        self.step = search
        if search.sought is not None and search.sought == self.visible:
            self._find(search, search.sought)

    def _slide(self, cell: Cell) -> None:
        search = self._search()
        if cell not in NEIGHBOURS[self.hole]:
            raise IllegalMove(f"only a pyramid beside the hole at {cell_name(self.hole)} can slide")
        self.hole = cell
        self.search_begun = True
        self._events.append(events.Slid(search.player, cell))
        if treasure := self.visible:
            discovery = self._scoring.has_discoveries and treasure not in self.uncovered
            self.uncovered.pop(treasure, None)
            self.uncovered[treasure] = cell
            if search.sought in (treasure, None):
                self._find(search, treasure)
            else:
                self._miss(search, treasure, discovery)

    def _find(self, search: Search, treasure: Treasure) -> None:
        player = search.player
        won = self.card if isinstance(self.card, SearchCard) else None
        self._events.append(events.Found(player, treasure, won.points if won else 0))
        if search.then:
            self.step = Search(player, search.then)
            return
        self.search_begun = False
        if won:
            self._win(player, won)
            return
        opponents = self.players.opponents(player)
        if self.card is EventCard.GIFT:
            for opponent in opponents:
                self._give(opponent, player, treasure)
        elif self.card is EventCard.RISK and self._options.risk_reward and opponents:
            self._take_blind(opponents[0], player)
        elif self.card is EventCard.MIRAGE and search.opponent and search.stake:
            self._transfer(search.opponent, player, search.stake)
        elif self.card is EventCard.POKER:
            self._take_blind(self.drawer, player)
        self._finish_event()

    def _win(self, player: str, card: SearchCard) -> None:
        insort(self.players[player].hand, card)
        self._events += self._scoring.find(self.players[player], card)
        if self._deck and 0 < self._options.turn_from_pile <= self.pile:
            self.step = OwedTurn(player, 90)
        else:
            self._next_drawer = self.players.after(player)

    def _miss(self, search: Search, treasure: Treasure | None, discovery: bool = False) -> None:
        player = self.players[search.player]
        self.search_begun = False
        self._events.append(events.Missed(player.name, treasure, discovery))
        if isinstance(self.card, SearchCard):
            if not discovery:
                self._events += self._scoring.miss(player, self.card, self.pile)
            self._pass_on(search)
            return
        if self.card is EventCard.RISK and player.hand:
            self._ask(Topic.RISK_RECIPIENT)
            return
        if self.card is EventCard.MIRAGE and search.opponent:
            self._give(player.name, search.opponent)
        elif self.card is EventCard.POKER:
            self._take_blind(player.name, self.drawer)
        self._finish_event()

    def _pass_on(self, search: Search) -> None:
        follower = self.players.after(search.player)
        if self.players[follower].playing and not self._scoring.is_lost:
            self.step = replace(search, player=follower)
        else:
            self._end()

    # Questions

    def _ask(self, topic: Topic, earlier: str | None = None) -> None:
        if topic in (Topic.RISK_RECIPIENT, Topic.POKER_OPPONENT):
            choices = self.players.opponents(self.drawer)
        else:
            named = earlier if topic is Topic.RISK_SECOND else None
            choices = tuple(t for t in TREASURES if t not in (self.visible, named))
        self.step = Question(self.drawer, topic, choices, earlier)
        if not choices:
            self._finish_event()
        elif len(choices) == 1:
            self._act_on(self.step, choices[0])
        else:
            self._events.append(events.Asked(self.drawer, topic, choices, earlier))

    def _ask_again(self) -> None:
        """The choices depend on who plays and what is visible."""
        if isinstance(self.step, Question):
            self._ask(self.step.topic, self.step.earlier)

    def _answer(self, choice: str) -> None:
        question = self.step
        if not isinstance(question, Question):
            raise IllegalMove("no question is open")
        if choice not in question.choices:
            raise IllegalMove(f"{choice!r:.60} is not one of {', '.join(question.choices)}")
        self._events.append(events.Answered(self.drawer, question.topic, choice, question.earlier))
        self._act_on(question, choice)

    def _act_on(self, question: Question, choice: str) -> None:
        match question.topic:
            case Topic.RISK_FIRST:
                self._ask(Topic.RISK_SECOND, choice)
            case Topic.RISK_SECOND:
                self._seek(Search(self.drawer, question.earlier, then=choice))
            case Topic.RISK_RECIPIENT:
                self._give(self.drawer, choice)
                self._finish_event()
            case Topic.POKER_OPPONENT:
                self._ask(Topic.POKER_TREASURE, choice)
            case Topic.POKER_TREASURE:
                assert question.earlier is not None
                self.step = Search(question.earlier, choice, opponent=self.drawer)

    # Cards that change hands

    def _blind(self, owner: str) -> SearchCard:
        hand = self.players[owner].hand
        number = self._draws[0]
        self._draws.rotate(-1)
        return hand[number % len(hand)]

    def _take_blind(self, giver: str, taker: str) -> None:
        if self.players[giver].hand:
            self._transfer(giver, taker, self._blind(giver))

    def _give(self, giver: str, taker: str, treasure: Treasure | None = None) -> None:
        for card in self.players[giver].hand:
            if treasure in (card.treasure, None):
                self._transfer(giver, taker, card)
                return

    def _transfer(self, giver: str, taker: str, card: SearchCard) -> None:
        self.players[giver].hand.remove(card)
        insort(self.players[taker].hand, card)
        self._events.append(events.Transferred(giver, taker, card))

    # What the players settle among themselves

    def _accept_hole(self, cell: Cell) -> None:
        if cell not in CELLS:
            raise IllegalMove("the hole must lie on the board")
        if cell != self.hole and not self._has_chips:  # Yes or no would tell what lies there.
            raise IllegalMove("in a game with no chips, the hole must go back")
        if cell != self.hole and cell in self.chips:
            raise IllegalMove("another treasure shows; cover it first")
        self.hole = cell
        self._ask_again()

    def _between_searches(self, name: str) -> Player:
        if name not in self.players:
            raise IllegalMove(f"nobody here is called {name!r:.60}")
        if self.search_begun:
            raise IllegalMove("finish this search first")
        return self.players[name]

    def _sit_out(self, player: Player) -> None:
        name = player.name
        if not player.playing:
            raise IllegalMove(f"{name} is not playing")
        if not self.players.opponents(name):
            raise IllegalMove(f"{name} is the last one playing; end the game instead")
        player.sitting_out = True
        self._events.append(events.SatOut(name))
        match self.step:
            case Search() as search if search.player == name and isinstance(self.card, SearchCard):
                self._pass_on(search)
            case Search() as search if name in (search.player, search.opponent):
                self._finish_event()
            case Question() as question if name == question.player:
                self._finish_event()
            case Question(topic=Topic.POKER_TREASURE) as question if name == question.earlier:
                self._ask(Topic.POKER_OPPONENT)
            case _:
                self._ask_again()

    def _return(self, player: Player) -> None:
        if not player.sitting_out:
            raise IllegalMove(f"{player.name} is not sitting out")
        player.sitting_out = False
        self._events.append(events.Returned(player.name))
        self._ask_again()

    def _hint(self) -> None:
        search = self._search()
        player = self.players[search.player]
        if not player.hints:
            raise IllegalMove(f"{player.name} has no hints left")
        if search.sought is None:
            raise IllegalMove("any treasure will do, so keep the hint")
        if search.sought not in self.uncovered:
            raise IllegalMove("nobody has uncovered that treasure yet")
        player.hints -= 1
        self._hinted = search
        self._events.append(
            events.Hinted(player.name, search.sought, self.uncovered[search.sought])
        )

    def _correct_chip(self, treasure: Treasure, cell: Cell) -> None:
        if treasure not in TREASURES or cell not in CELLS:
            raise IllegalMove("name one of the twelve treasures and a cell of the board")
        taught = next(place for place, chip in self.chips.items() if chip == treasure)
        # Accept a correction that changes nothing, too: refusing it would reveal the chip.
        del self.chips[taught]
        if displaced := self.chips.get(cell):
            self.chips[taught] = displaced
            self.uncovered.pop(displaced, None)
        self.chips[cell] = treasure
        self.uncovered[treasure] = cell
        if self.visible:
            self.uncovered[self.visible] = self.hole
        self._events.append(events.ChipCorrected(treasure, cell))
        if isinstance(self.step, Search):
            self._seek(self.step)
        else:
            self._ask_again()
