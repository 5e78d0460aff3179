"""What an event can use besides the fight: the rules, the dice, what was typed, and the log."""

from collections.abc import Collection, Mapping, Sequence
from typing import Generic, TypeAlias, TypeVar

from rules.dice.faces import roll_faces
from rules.dice.notation import Dice
from rules.dice.rolling import Generator, roll_dice, roll_die
from rules.errors import InputError
from rules.fields import Inputs
from rules.game_rules import GameRules
from rules.pictures import Tone
from rules.result import Line, Note, Result, Sum
from rules.screen.boxes import Entry, reading
from rules.wording import Catalogue, Message, Phrase

RulesT = TypeVar("RulesT", bound=GameRules, covariant=True)
InputsT = TypeVar("InputsT", bound=Inputs)


class PhoneDice:
    """A generator that notes its use, so that no roll of the phone's goes unmarked."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self.is_used = False

    def randint(self, a: int, b: int, /) -> int:
        self.is_used = True
        return self._generator.randint(a, b)


class Context(Generic[RulesT]):
    """`wording` is for names alone, which stay as given. All else is logged as messages.

    `inputs` are a form's values, and `faces` the real rolls by the names of their entries.
    `typed_ahead` are the occasions of the real rolls that wait for a box not yet on the screen.
    """

    # Where nobody reads the log, an event may save itself the work of explaining.
    is_logged = True

    def __init__(
        self,
        rules: RulesT,
        wording: Catalogue,
        generator: Generator,
        inputs: Mapping[str, object],
        faces: Mapping[str, int | None],
        typed_ahead: Collection[str] = (),
    ) -> None:
        self.rules = rules
        self.wording = wording
        self.generator = PhoneDice(generator)
        self.lines: list[Result] = []
        # The names of the entries for which the phone rolled a die.
        self.left_to_phone: list[str] = []
        self.typed_ahead = typed_ahead
        self._generator = generator
        self.inputs = inputs
        self._faces = dict(faces)

    def form(self, inputs: type[InputsT]) -> InputsT:
        """The checked values of the form that the action asked with."""
        return inputs(self.inputs, self.rules)

    def is_typed(self, entry: Entry) -> bool:
        return self._faces.get(entry.name) is not None

    def roll(self, entry: Entry) -> int:
        """What the entry's dice show, with no bonus: as typed, once, or else by the phone."""
        typed, dice = self._faces.pop(entry.name, None), PhoneDice(self._generator)
        faces = roll_faces(entry.dice, dice, rerolls=entry.rerolls, typed=typed, path=entry.name)
        if dice.is_used:
            self.left_to_phone.append(entry.name)
        return reading(entry, faces).total

    def log(
        self,
        text: Phrase,
        tone: Tone = "neutral",
        *,
        sums: Sequence[Sum] = (),
        notes: Sequence[Note] = (),
        rulings: Sequence[str] = (),
    ) -> None:
        """A line of the log, with the explanation that unfolds under it."""
        line = Line(text, tone=tone)
        self.lines.append(Result({}, [line], sums=sums, notes=notes, rulings=rulings))


class Unwatched(Context[RulesT]):
    """For a fight that nobody sees: nothing is typed, and no log is kept."""

    is_logged = False

    def __init__(self, rules: RulesT, wording: Catalogue, generator: Generator) -> None:
        super().__init__(rules, wording, generator, {}, {})

    def roll(self, entry: Entry) -> int:
        match entry.dice.pools:
            # The usual dice need none of the reading that typed ones do.
            case [pool] if pool.is_plain and pool.number > 0 and pool.sides > 1:
                sides, rerolls = pool.sides, entry.rerolls
                return sum([roll_die(sides, self._generator, rerolls) for _ in range(pool.number)])
        return super().roll(entry)

    def log(self, text: Phrase, tone: Tone = "neutral", **explanation: object) -> None:
        pass


BareContext: TypeAlias = Context[GameRules]


def rolled_amount(dice: Dice | None, context: BareContext) -> int:
    """Harm or healing from no attack: the GM gives a number, or dice for the phone."""
    return max(roll_dice(dice, context.generator), 0) if dice else 0


def required_amount(dice: Dice | None, field: str, context: BareContext) -> int:
    if dice is None:
        raise InputError(field, Message("fight.no_amount"))
    return rolled_amount(dice, context)
