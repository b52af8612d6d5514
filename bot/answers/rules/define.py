"""/define: keywords, ability words, glossary entries and set mechanics."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.answers.ask.quoting import headline, quote_lines, source_of, summary_label
from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE, Action, Call, Line, Menu, Reply, Status, Style, refusal
from bot.answers.rules.release_notes import note_lines, notes_about
from bot.answers.rules.rule import no_rules, rule, rule_lines, rules_menu, rules_source
from bot.found import Ambiguous, Found, Unknown, candidates_of
from bot.handbook.entries import Principle
from bot.languages import language_name
from bot.library.labels import Label
from bot.library.notes.tables import Note
from bot.library.rules import Rules
from bot.rules import GlossaryEntry, Rule, rule_number
from bot.search import subrules
from bot.search.symbols import rules_for_symbol
from bot.search.terms import ABILITY_WORDS_ARE, Term
from bot.text import counted, fold, quoted
from bot.words import stemmed

_EXAMPLE = "/define crew"
# About what a phone shows at once. Rules past this many characters start on the next page.
_FIRST_PAGE = 900
_MOST_SUBRULES = 12
_SEE_TERM = re.compile(r"See (?:also )?[“\"]?([A-Z][^.]*)\.[”\"]?")


def suggest_terms(context: Context, typed: str) -> list[str]:
    return context.catalog.terms.suggest(typed, MENU_SIZE)


@command("define", example=_EXAMPLE, suggest={"term": suggest_terms}, steady=True)
async def define(context: Context, term: str) -> Reply:
    """Say what a keyword, ability word or game term means."""
    if not context.library.rules.numbers:
        return no_rules()
    if rule_number(term) and not context.catalog.questions.handbook.defining(term):
        return await rule(context, term)
    if symbol_rules := rules_for_symbol(context.library.rules, term):
        return _symbol_reply(context, term, symbol_rules)
    found = context.catalog.terms.find(term)
    terms, is_exact = candidates_of(found), isinstance(found, Found) and not found.guessed
    is_sure = is_exact and not _is_only_a_label(terms[0])
    if not is_sure and (translated := context.catalog.terms.translated(term, context.languages)):
        keyword, language = translated
        reply = _definition(context, keyword, keyword.name)
        note = f"{quoted(term)} is {keyword.name.lower()} on {language_name(language)} cards."
        return replace(reply, body=(Line(note, style=Style.ASIDE), *reply.body))
    if not is_exact:
        principle = context.catalog.questions.handbook.defining(term)
        # "Scrying" is a form of the term that was found; "fizzle" is no term at all.
        if principle and not any(stemmed(each.name) == stemmed(term) for each in terms):
            return _slang_reply(context, term, principle)
        if notes := notes_about(context, term):
            return _mechanic_reply(context, term, terms, notes)
        # "Storm Crow" is no kind of storm, but "regeneration" is both a card and a form of "regenerate".
        if (not terms or " " in term.strip()) and (card := context.catalog.names.exact(term)):
            return refusal(
                Status.NOT_FOUND, f"{card.name} is a card, not a rules term.", f"/card {card.name}"
            )
    match found:
        case Found(meant, guessed):
            reply = _definition(context, meant, term)
            guess = Line(f"My best guess for {quoted(term)}.", style=Style.ASIDE)
            principle = context.catalog.questions.handbook.defining(term)
            guessed = guessed and not (principle and term.lower() in principle.defines)
            return replace(reply, body=(*reply.body, guess)) if guessed else reply
        case Unknown():
            names = context.catalog.terms.suggest(term, 5) if fold(term) else []
            title = f"The rules don’t define {quoted(term)}.{' These come closest:' if names else ''}"
            reply = refusal(Status.NOT_FOUND, title, _other_way(context, term))
        case Ambiguous():
            names = [each.name for each in terms]
            reply = Reply(f"Which term is {quoted(term)}?", status=Status.AMBIGUOUS)
    options = tuple(Action(name, call(define, name)) for name in names)
    return replace(
        reply,
        body=(*(Line(name, style=Style.ITEM) for name in names), *reply.body),
        choices=Menu("Pick a term", options) if options else None,
    )


def _other_way(context: Context, term: str) -> str:
    """A line that finds something on what the glossary lacks, such as "outlaw" or "fizzle"."""
    questions = context.catalog.questions
    if questions.rules_with(term, 1):
        return f"/rule {term}"
    return f"/ask {term}" if questions.search(term) else _EXAMPLE


def _is_only_a_label(term: Term) -> bool:
    return not (term.keyword or term.entry or term.is_ability_word)


def _symbol_reply(context: Context, typed: str, found: Sequence[Rule]) -> Reply:
    numbers = tuple(each.number for each in found)
    return Reply(
        f"The symbol {typed.strip().upper()}",
        tuple(rule_lines(found)),
        source=rules_source(context),
        rules=numbers,
        related=rules_menu(context.library.rules, "Open a rule", numbers),
    )


def _slang_reply(context: Context, typed: str, principle: Principle) -> Reply:
    """What players have a word for, and the glossary has not."""
    quotes = context.catalog.questions.bases(principle)
    title, rest = headline(principle.says)
    return Reply(
        title,
        (*rest, summary_label(principle), *quote_lines(quotes[:1])),
        (*quote_lines(quotes[1:]), *note_lines(notes_about(context, typed))),
        source=source_of(context, quotes),
        rules=principle.rules,
        related=rules_menu(context.library.rules, "Open a rule", principle.rules),
    )


def _mechanic_reply(context: Context, typed: str, found: Sequence[Term], notes: Sequence[Note]) -> Reply:
    """What release notes have a heading for, and the rules have no term for, unless in another form."""
    if len(found) == 1 and notes_about(context, found[0].name) == notes:
        return _definition(context, found[0], typed)
    return Reply(
        typed.strip().capitalize(),
        (Line("Today’s rules have no such term, but release notes do."), *note_lines(notes)),
        source=notes[0].origin,
        rules=tuple(dict.fromkeys(number for note in notes for number in note.rules)),
    )


def _definition(context: Context, term: Term, typed: str) -> Reply:
    target = _referred_to(context, term)
    if target.keyword:
        reply = _keyword_reply(context.library.rules, target, target.keyword, typed)
    elif target.entry and not target.is_ability_word:
        reply = _entry_reply(context.library.rules, target, target.entry)
        reply = replace(reply, buttons=_see_also(context, target.entry))
    else:
        reply = _label_reply(context.library.rules, target)
    notes = notes_about(context, target.name) or notes_about(context, typed)
    cited = context.library.rules.cited_in(" ".join(line.text for line in reply.body + reply.more))
    handbook = context.catalog.questions.handbook
    principle = handbook.defining(typed) or handbook.defining(term.name)
    return replace(
        reply,
        title=reply.title if target is term else f"{term.name}: see {reply.title}",
        body=(Line(principle.says), summary_label(principle), *reply.body) if principle else reply.body,
        more=(*reply.more, *note_lines(notes)),
        source=rules_source(context) + ("; Oracle text" if reply.cards else ""),
        related=rules_menu(context.library.rules, "Open a rule", (*reply.rules[:1], *cited)),
    )


def _see_also(context: Context, entry: GlossaryEntry) -> tuple[Action, ...]:
    names = (name for listed in _SEE_TERM.findall(entry.text) for name in listed.split(", "))
    return tuple(Action(name, call(define, name)) for name in names if context.catalog.terms.exact(name))[:3]


def _referred_to(context: Context, term: Term) -> Term:
    """Follow a glossary entry that says no more than "See Landwalk."."""
    see = _SEE_TERM.fullmatch(term.entry.text) if term.entry and not term.keyword else None
    return (context.catalog.terms.exact(see[1]) if see else None) or term


def _keyword_reply(rules: Rules, term: Term, keyword: Rule, typed: str) -> Reply:
    under = rules.children(keyword.number) or [keyword]
    lead = _variant_rule(under, term, keyword, typed) or subrules.defining(under)
    place = under.index(lead)
    first, later = _split(under[place:])
    later += under[:place]
    senses = [Line("Glossary", style=Style.HEADING), *_senses(term.entry)] if term.entry else []
    # "Counter" is also a marker, and "exile" a zone: another sense must not be hidden on a later page.
    ambiguous = len(senses) > 2
    kind = rules.heading(keyword.number[:3]).lower().replace("abilities", "ability").removesuffix("s")
    return Reply(
        f"{term.name} · {kind}",
        (*rule_lines(first), *(senses if ambiguous else ())),
        (*rule_lines(later), *(() if ambiguous else senses)),
        rules=tuple(dict.fromkeys(each.number for each in (*first, *later, keyword))),
        buttons=(Action("Cards with it", Call("search", {"query": f'o:"{term.name}"'})),),
    )


def _variant_rule(under: Sequence[Rule], term: Term, keyword: Rule, typed: str) -> Rule | None:
    """The subrule for "nightbound" or "hexproof from red", which is not that of the keyword as a whole."""
    acting = under[under.index(subrules.defining(under)) :]
    if fold(term.name) != fold(keyword.text):
        return subrules.about(acting, term.name)
    words = fold(typed).split()
    # The whole phrase, as in "protection from everything", or its form: "hexproof from [quality]".
    phrases = (
        [" ".join(words), f"{' '.join(words[:2])} quality"]
        if len(words) > len(fold(term.name).split())
        else []
    )
    named = (subrules.about(acting, phrase) for phrase in phrases)
    return next((each for each in named if each and "shorthand" not in each.text), None)


def _entry_reply(rules: Rules, term: Term, entry: GlossaryEntry) -> Reply:
    cited = rules.cited_in(entry.text)
    quoted_rules = [each for number in cited for each in _explaining(rules, number, term.name)]
    if not cited and (stated := rules.containing(f"The {term.name} is ")):
        quoted_rules = [stated]
    first, later = _split(list(dict.fromkeys(quoted_rules)))
    obsolete = " (obsolete)" if entry.term.endswith("(Obsolete)") else ""
    return Reply(
        term.name + obsolete,
        (*_senses(entry), *rule_lines(first)),
        tuple(rule_lines(later)),
        rules=tuple(dict.fromkeys((*(each.number for each in (*first, *later)), *cited))),
    )


def _explaining(rules: Rules, number: str, name: str) -> list[Rule]:
    """What to quote of a rule that a glossary entry cites, which may be a whole section."""
    cited = rules.get(number)
    under = rules.under(number) if len(number) > 1 else []
    if not cited or (cited.is_title and not under):
        return []
    if (specific := subrules.explaining(cited, under, name)) != cited:
        return [specific]
    if cited.is_title:
        return [subrules.defining(under) if "." in number else under[0]]
    return [cited, *under] if len(under) <= _MOST_SUBRULES else [cited]


def _label_reply(rules: Rules, term: Term) -> Reply:
    if term.is_ability_word:
        title, basis = f"{term.name} · ability word", rules.containing(ABILITY_WORDS_ARE)
        meaning = "An ability word has no rules meaning: it labels abilities that work alike."
    else:
        title, basis = f"{term.name} · label on cards", None
        meaning = "The rules don’t list this as a keyword or an ability word. Go by each card’s own text."
    lines = list(_from_cards(term.label)) if term.label else [Line("No card in this library has it.")]
    lines.append(Line(f"{meaning} See rule {basis.number}." if basis else meaning))
    return Reply(
        title,
        tuple(lines),
        (Line("Glossary", style=Style.HEADING), *_senses(term.entry)) if term.entry else (),
        cards=tuple(name for name, _ in term.label.examples) if term.label else (),
        rules=(basis.number,) if basis else (),
    )


def _from_cards(label: Label) -> Iterator[Line]:
    cards = counted(label.cards, "card")
    if label.phrase:
        share = "All" if label.sharing == label.cards else f"{label.sharing} of the"
        yield Line(f"{share} {cards} with it say “{label.phrase}”. For example:")
    else:
        yield Line(f"It is on {cards}. For example:")
    yield from (Line(line.replace("\n", " "), f"{name}:", Style.QUOTE) for name, line in label.examples)


def _senses(entry: GlossaryEntry) -> list[Line]:
    return [Line(sense) for sense in entry.text.split("\n")]


def _split(found: Sequence[Rule]) -> tuple[list[Rule], list[Rule]]:
    """The rules for the first page, which are at least one, and the rest."""
    count, length = 0, 0
    for each in found:
        length += len(each.text) + sum(map(len, each.examples))
        if count and length > _FIRST_PAGE:
            break
        count += 1
    return list(found[:count]), list(found[count:])
