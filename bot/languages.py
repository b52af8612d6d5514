"""The languages that cards are printed in, and the form in which their words are compared."""

import re
import unicodedata
from dataclasses import dataclass

from anyascii import anyascii

ENGLISH = "en"


@dataclass(frozen=True, slots=True)
class Language:
    name: str
    own_name: str
    # Discord's locales, and other codes that people write.
    also: tuple[str, ...] = ()


# By Scryfall's code.
LANGUAGES = {
    "de": Language("German", "Deutsch"),
    "es": Language("Spanish", "Español", ("es-ES", "es-419", "sp")),
    "fr": Language("French", "Français"),
    "it": Language("Italian", "Italiano"),
    "pt": Language("Portuguese", "Português", ("pt-BR",)),
    "ja": Language("Japanese", "日本語", ("jp",)),
    "ko": Language("Korean", "한국어", ("kr",)),
    "ru": Language("Russian", "Русский"),
    "zhs": Language("Simplified Chinese", "简体中文", ("zh-CN", "cs", "zh", "Chinese", "Chinese Simplified")),
    "zht": Language("Traditional Chinese", "繁體中文", ("zh-TW", "ct", "Chinese Traditional")),
}

# Scripts that have no spaces to go by, and no one spelling in Latin letters.
EAST_ASIAN = re.compile("[\u1100-\u11ff\u3040-\u30ff\u3130-\u318f\u3400-\u9fff\uac00-\ud7af\uff66-\uff9f]+")
CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_READING_AID = re.compile(r"\([\u3040-\u30ff]+\)")
_NO_LETTER = re.compile(r"[\W_]+")
_ACCENTED = re.compile("[\u00c0-\u024f]+")
# Hiragana is what a keyboard gives for katakana until it is converted.
_SAME_LETTER = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)} | str.maketrans("ё", "е")
# Japanese writes a foreign "v" in either way.
_AS_B = {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ヴ": "ブ"}
_V_SOUND = re.compile("|".join(_AS_B))


def word_key(text: str) -> str:
    """Only its letters and digits, without case, accents, widths or reading aids. No script is changed."""
    if not text.isascii():
        text = _READING_AID.sub("", unicodedata.normalize("NFKC", text)).casefold().translate(_SAME_LETTER)
        text = _V_SOUND.sub(lambda sound: _AS_B[sound[0]], text)
        text = _ACCENTED.sub(lambda letters: anyascii(letters[0]), text)
    return _NO_LETTER.sub("", text).lower()


def without_reading_aids(name: str) -> str:
    return re.sub(r"（[\u3040-\u30ff]+）", "", name)


_CODES = {"en": ENGLISH, "english": ENGLISH} | {
    word_key(word): code
    for code, language in LANGUAGES.items()
    for word in (code, language.name, language.own_name, *language.also)
}
_OF_LOCALE = {
    locale: code for code, each in LANGUAGES.items() for locale in (code, *each.also) if locale != "cs"
}


def find_language(typed: str) -> str | None:
    """Scryfall's code for "de", "German" or "Deutsch"."""
    return _CODES.get(word_key(typed))


def language_of_locale(locale: str) -> str:
    """Empty for English, and for a language that no card is printed in. Discord's "cs" is Czech."""
    return _OF_LOCALE.get(locale, "")


def language_name(code: str) -> str:
    return LANGUAGES[code].name if code in LANGUAGES else "English" if code == ENGLISH else code.upper()
