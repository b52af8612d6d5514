"""Add to a library the tables that questions are answered from."""

from dataclasses import replace

from bot.handbook.seals import LoadedTexts, read_seals
from bot.handbook.stored import write_handbook
from bot.library import Library
from bot.search.questions.examples import posts, posts_with_each_stem
from bot.search.questions.rule_index import write_rules
from bot.search.questions.rulings import write_rulings
from bot.search.questions.vector_index import write_directions
from bot.search.questions.vectors import learnt_vectors
from bot.search.questions.vocabulary import write_vocabulary
from bot.search.questions.wording import write_wording
from bot.search.questions.words import without_slang
from bot.words import stems


def write_index(library: Library) -> None:
    standings = LoadedTexts(library).standings(read_seals())
    placed = write_handbook(library, standings)
    settled = []
    for post in posts():
        if rules := tuple(standings[each].number for each in post.rules if each in standings):
            # A copy would have to find its stems again.
            settled.append(post if rules == post.rules else replace(post, rules=rules))
    write_wording(library)
    examples = write_rules(library.db, library, placed, settled)
    write_directions(library.db, examples, learnt_vectors())
    official = write_rulings(library) + [rule.text for rule in library.rules]
    asks = (without_slang(stems(ask)) for principle in placed for ask in principle.asks)
    write_vocabulary(library, official, asks, posts_with_each_stem())
