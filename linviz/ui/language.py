"""The window's language: the one that was chosen in its menu, or else the system's."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from linviz.files.lessons import lesson_ids, load_lesson
from linviz.files.scenes import deck_bytes
from linviz.scene.deck import Deck, History
from linviz.scene.deck_copy import DeckCopy
from linviz.scene.slide import Slide
from linviz.scene.starter import starter_slide
from linviz.text import ENGLISH, language, language_codes, languages, speak, tr
from linviz.ui.state.storage import prefer, preferences

_KEY, _SYSTEMS = "language", ""


def preferred_language() -> str:
    return _first_known([str(preferences().value(_KEY, _SYSTEMS))]) or system_language()


def system_language() -> str:
    return _first_known(QLocale.system().uiLanguages()) or ENGLISH


def _first_known(names: Iterable[str]) -> str | None:
    known = language_codes()
    for name in names:
        for code in (name.replace("-", "_"), name.split("-")[0]):
            if code in known:
                return code
    return None


def language_choices() -> dict[str, str]:
    return {**languages(), _SYSTEMS: tr("As the system")}


def choose_language(change_to: Callable[[str], None], choice: str) -> None:
    prefer(_KEY, choice)
    change_to(choice or system_language())


def locale() -> QLocale:
    """For the time of day: the system's way of writing it, unless that is another language's."""
    spoken, usual = QLocale(language()), QLocale()
    is_plain = usual.language() == QLocale.Language.C and language() == ENGLISH
    return usual if is_plain or usual.language() == spoken.language() else spoken


def change_language(code: str, deck: Deck, shown: DeckCopy | None = None) -> None:
    """Only linviz's own scenes, if untouched there and in the last showing, change their words."""
    makers: list[Callable[[], Slide]] = [partial(load_lesson, name) for name in lesson_ids()]
    makers.append(starter_slide)
    by_title = {} if deck.path else {make().title: make for make in makers}
    untouched = []
    for history in deck.histories:
        twins = [history, *(shown.twins(history) if shown else ())]
        make = by_title.get(history.saved.title)
        if make and all(_is_untouched(twin, make()) for twin in twins):
            untouched += [(twin, make) for twin in twins]
    speak(code)
    for history, make in untouched:  # in place, as undo and the last showing know each history
        history.saved, now = make(), history.now
        history.now = replace(history.saved.at(now.number), view=now.view)


def _is_untouched(history: History, original: Slide) -> bool:
    if history.steps.last_done or history.steps.last_undone or history.has_work(has_file=False):
        return False
    saved = replace(history.saved.at(0), view=original.at(0).view)
    is_as_large = len(saved.scene.points) == len(original.at(0).scene.points)  # quick to tell
    return is_as_large and deck_bytes([saved]) == deck_bytes([original])


def translate_qt(app: QCoreApplication) -> None:
    """Its own dialogs and menus have their own catalogues."""
    for earlier in app.findChildren(QTranslator, _KEY):
        app.removeTranslator(earlier)
        earlier.setParent(None)
    if language() != ENGLISH:
        translator, folder = QTranslator(app), QLibraryInfo.LibraryPath.TranslationsPath
        translator.setObjectName(_KEY)
        if translator.load(QLocale(language()), "qtbase", "_", QLibraryInfo.path(folder)):
            app.installTranslator(translator)


def language_menu(window: QWidget, change_to: Callable[[str], None]) -> QMenu:
    """It is filled when it opens, so that the launch reads no catalogue."""
    menu = QMenu(tr("Language"), window)
    menu.setObjectName("language-menu")
    group = QActionGroup(menu)

    def fill() -> None:
        if menu.isEmpty():
            for code, name in language_choices().items():
                action = menu.addAction(name, partial(choose_language, change_to, code))
                action.setCheckable(code != _SYSTEMS)
                action.setChecked(code == language())
                group.addAction(action)

    menu.aboutToShow.connect(fill)
    return menu
