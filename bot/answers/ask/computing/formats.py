"""Whether a card is legal, or banned, in a format."""

from bot.answers import dispatch
from bot.answers.ask.computing.skeleton import Shape, Skeleton, harmless
from bot.answers.context import Context
from bot.answers.reply import Call, Reply, Status
from bot.library.formats import MAIN_FORMATS, find_format
from bot.words import stem

_NAMES = {stem(each): each for each in (*MAIN_FORMATS, "edh", "cedh", "historic", "timeless", "brawl")}
_FORMAT = Shape(rf"(?:in|for) (?P<format>{'|'.join(_NAMES.values())})")
_FORMAT_LEGAL = Shape(rf"(?P<format>{'|'.join(_NAMES.values())})(?= legal| playable| ban)")
_BANNED = Shape("banned|on the (?:ban list|banlist|banned list)")
_LEGAL = Shape("legal|allowed|playable|(?:can|could) (?:i|you|we) (?:still )?(?:play|run|use)")
_WORDS = harmless("currently to play")


async def read_legality(context: Context, question: Skeleton) -> tuple[Reply, bool | None] | None:
    named = question.take(_FORMAT, _FORMAT_LEGAL, keep="none")
    asks_banned = bool(question.take(_BANNED))
    if not named or asks_banned == bool(question.take(_LEGAL)):
        return None
    pieces, cards = question.take_pieces(), context.library.cards
    key = find_format(cards.formats, _NAMES[named.word("format")])
    if len(pieces) != 1 or not (key and (card := pieces[0].card) and question.is_read(_WORDS)):
        return None
    reply = await dispatch.answer(context, Call("legal", {"name": card.name, "format": key}))
    status = card.legalities.get(key, "not legal") if card.legalities_known else ""
    # A card that was never in the format is not "banned" there, nor is it fair to say that it isn't.
    answers = (
        {"banned": True, "legal": False}
        if asks_banned
        else {"legal": True, "banned": False, "not legal": False}
    )
    return (reply, answers.get(status)) if reply.status is Status.OK else None
