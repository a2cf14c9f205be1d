"""Each language's catalogues are complete, compiled, and say what the English says."""

import gettext
import io
import json
import re
from collections import Counter
from functools import cache
from string import Formatter

import pytest

from linviz import text
from linviz.figures.board.markdown import Maths, Text, paragraphs
from linviz.files.lessons import lesson_ids, load_lesson
from linviz.files.scenes import deck_bytes
from tests.fonts import missing_characters
from tests.languages.pseudo import templates
from translating import update

CODES = sorted({path.parts[-3] for path in text.LOCALES.glob("*/LC_MESSAGES/*.[pm]o")})
DOMAINS = (text.PROGRAM, text.COURSE)
each_language = pytest.mark.parametrize("code", CODES)
each_domain = pytest.mark.parametrize("domain", DOMAINS)

FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
TYPED = re.compile(r"\{[^{}]*\}|`[^`]*`|--[\w-]+|[\w-]+=\S+|lesson:\S+")
PARTICLE = re.compile(
    r"""(?: (?<![\w\\{}]) \{\w+[^{}]*\} | \\val (?:\[\d+\])? \{[^{}]*\} [} ]* \$? | \d )
        [*"'”’]*
        (?: [은는이가을를] | (?:과|와|으?로) (?:는|도|의|서|써|부터)? ) (?![가-힣])""",
    re.VERBOSE,
)

catalogue = cache(update.read)


def translations(code, domain):
    """Each finished form, after the English forms that it may stand for."""
    for message in catalogue(code, domain):
        if message.id and update.is_done(message):
            if message.pluralizable:
                *others, last = message.string
                yield from ((message.id, form) for form in others)
                yield message.id[1:], last
            else:
                yield (message.id,), message.string


def assert_none(faults):
    """In full, so that one run gives a translator the whole list."""
    faults = list(faults)
    if faults:
        pytest.fail(f"{len(faults)} to put right:\n" + "\n".join(map(str, faults)), pytrace=False)


def without_words(latex):
    return re.sub(r"\\text\{[^{}]*\}", r"\\text{}", latex)


def fixed_parts(message):
    """Its placeholders and its formulas."""
    try:
        fields = {part[1:] for part in Formatter().parse(FORMULA.sub("", message)) if part[1]}
    except ValueError:
        return "a stray brace"
    return fields, Counter(map(without_words, FORMULA.findall(message))), message.count("$")


def stars_left(markdown):
    """Those that make no emphasis. Its kind may change, as not every script has italics."""
    runs = [run for each in paragraphs(markdown) for run in each.runs if isinstance(run, Text)]
    return sum(run.text.count("*") for run in runs)


def skeleton(slide):
    """All but its words."""

    def formulas(markdown):
        runs = (run for each in paragraphs(markdown) for run in each.runs)
        return sorted(without_words(run.source) for run in runs if isinstance(run, Maths))

    def part(stored):
        words = dict.fromkeys(stored.keys() & {"title", "try_this", "name", "axes", "names"})
        said = {key: formulas(stored[key]) for key in stored.keys() & {"caption", "say", "notes"}}
        return stored | words | said

    return json.loads(deck_bytes([slide]), object_hook=part)


@cache
def english_skeleton(name):
    with text.in_english():
        return skeleton(load_lesson(name))


def glossary():
    """A pattern for each English term, and its Korean words."""
    table = (text.LOCALES / "ko" / "glossary.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+?) \| (.*[가-힣].*) \|$", table, re.MULTILINE)
    return {
        re.compile(rf"\b{re.sub('[ -]', '[ -]', term)}s?\b".replace("ys?", "(y|ies)"), re.I): (
            re.findall("[가-힣][가-힣 ]*[가-힣]", korean)
        )
        for term, korean in rows
    }


def departures(english, korean, terms):
    words = FORMULA.sub(lambda found: " ".join(re.findall(r"\\text\{(.*?)\}", found[0])), english)
    words = TYPED.sub("", words)
    return [
        wanted
        for term, wanted in terms.items()
        if term.search(words) and not any(each in korean for each in wanted)
    ]


@each_language
@each_domain
def test_no_message_is_missing_fuzzy_or_stale(code, domain):
    wanted = {message.id for message in templates()[domain] if message.id}
    held = {message.id: message for message in catalogue(code, domain) if message.id}
    unfinished = (message for message in held.values() if not update.is_done(message))
    assert_none(
        [
            *(f"missing: {each!r}" for each in wanted - held.keys()),
            *(f"stale: {each!r}" for each in held.keys() - wanted),
            *(f"stale: {each!r}" for each in catalogue(code, domain).obsolete),
            *(f"{'fuzzy' if each.fuzzy else 'untranslated'}: {each.id!r}" for each in unfinished),
        ]
    )


@each_language
@each_domain
def test_the_compiled_catalogue_is_up_to_date(code, domain):
    stored = update.po_path(code, domain).with_suffix(".mo").read_bytes()
    found, wanted = (
        gettext.GNUTranslations(io.BytesIO(content))
        for content in (stored, update.compiled(catalogue(code, domain)))
    )
    differing = {key for key, _ in found._catalog.items() ^ wanted._catalog.items()} - {""}
    assert_none(f"run translating/update.py for {key!r}" for key in differing)
    assert found.info()["plural-forms"] == wanted.info()["plural-forms"]


@each_language
@each_domain
def test_placeholders_and_formulas_are_those_of_the_english(code, domain):
    assert_none(
        (english, said)
        for english, said in translations(code, domain)
        if fixed_parts(said) not in map(fixed_parts, english)
    )


@each_language
@each_domain
def test_emphasis_still_parses(code, domain):
    assert_none(
        (english[0], said)
        for english, said in translations(code, domain)
        if "*" in said and stars_left(said) != stars_left(english[0])
    )


@each_language
@each_domain
def test_a_bundled_font_has_every_character(code, domain):
    assert_none(
        (missing, said)
        for _, said in translations(code, domain)
        if (missing := missing_characters(said))
    )


@each_language
def test_only_the_words_of_a_lesson_change(code):
    text.speak(code)
    for name in lesson_ids():
        assert skeleton(load_lesson(name)) == english_skeleton(name), name


@each_domain
def test_korean_keeps_to_its_glossary(domain):
    terms = glossary()
    assert_none(
        (wanted, english[0], said)
        for english, said in translations("ko", domain)
        if (wanted := departures(english[0], said, terms))
    )


@each_domain
def test_no_korean_particle_depends_on_a_value(domain):
    assert_none(
        (found[0], said)
        for _, said in translations("ko", domain)
        if (found := PARTICLE.search(said))
    )


def test_these_checks_tell_right_from_wrong():
    english = r"{count:,} at $\text{old}_1$"
    assert fixed_parts(r"$\text{이전}_1$에 {count:,}개") == fixed_parts(english)
    for wrong in (
        r"{count} $\text{old}_1$",
        r"{count:,} $\text{old}_2$",
        english + "}",
        "{count:,}",
    ):
        assert fixed_parts(wrong) != fixed_parts(english), wrong

    assert not stars_left("**밀도**는") and stars_left("**밀도(p)**는")

    terms = glossary()
    assert not departures("The priors, `penalty` and {likelihood}", "사전 확률", terms)
    assert departures("Least-squares penalties", "최소자승법", terms) == [["최소 제곱법"], ["벌점"]]

    for wrong in ("{name}은 ", "“{name}”을", "{n:,}으로는", "3이 ", r"$J = \val[2]{J}$와 "):
        assert PARTICLE.search(wrong), wrong
    for right in ("{count}개가", "{count}가지", r"$\mathbf{w}$는", "{name}의", r"$\val{J}$입니다"):
        assert not PARTICLE.search(right), right


def test_updating_twice_changes_nothing_and_invents_no_one(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "LOCALES", tmp_path)
    template, path = update.Catalog(), update.po_path("fr", text.PROGRAM)
    template.add("Save", locations=[("window.py", 0)])
    template.add(("{count} point", "{count} points"))

    def updated():
        assert update.update("fr", text.PROGRAM, template) == 2
        return path.read_text(encoding="utf-8"), path.with_suffix(".mo").read_bytes()

    first = updated()
    assert updated() == first and not re.search("@|YEAR|NAME|VERSION|Date", first[0])
    compiled = gettext.GNUTranslations(io.BytesIO(first[1]))
    assert compiled.ngettext("{count} point", "{count} points", 0) == "{count} points"

    credit = '"Last-Translator: Ada <ada@example.org>\\n"\n'
    path.write_text(first[0].replace('"Language:', credit + '"Language:'), encoding="utf-8")
    assert credit in updated()[0]
