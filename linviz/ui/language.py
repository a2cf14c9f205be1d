"""The window's language: the one that was chosen in its menu, or else the system's."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from linviz.files.lessons import lesson_ids, load_lesson
from linviz.files.scenes import deck_bytes
from linviz.scene.deck import Deck
from linviz.scene.starter import starter_slide
from linviz.text import ENGLISH, language, languages, speak, tr
from linviz.ui.state.storage import prefer, preferences

_KEY, _SYSTEMS = "language", ""


def preferred_language() -> str:
    wanted = [str(preferences().value(_KEY, _SYSTEMS)), *QLocale.system().uiLanguages()]
    for name in wanted:
        for code in (name.replace("-", "_"), name.split("-")[0]):
            if code == ENGLISH or (code and code in languages()):
                return code
    return ENGLISH


def locale() -> QLocale:
    """For the time of day: the system's way of writing it, unless that is another language's."""
    spoken, usual = QLocale(language()), QLocale()
    is_plain = usual.language() == QLocale.Language.C and language() == ENGLISH
    return usual if is_plain or usual.language() == spoken.language() else spoken


def change_language(deck: Deck, code: str) -> Deck:
    """Gives the deck to go on with. Only linviz's own scenes, if untouched, change their words."""
    lessons = {load_lesson(name): name for name in lesson_ids()}
    names = [lessons.get(history.saved) for history in deck.histories]
    is_starter = len(deck) == 1 and deck_bytes(deck.slides) == deck_bytes([starter_slide()])
    speak(code)
    if deck.path or deck.modified:
        return deck
    if is_starter:
        return Deck([starter_slide()])
    slides = [
        load_lesson(name).at(slide.number) if name else slide
        for name, slide in zip(names, deck.slides, strict=True)
    ]
    return Deck(slides, index=deck.index) if any(names) else deck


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

    def choose(code: str) -> None:
        prefer(_KEY, code)
        change_to(preferred_language())

    def fill() -> None:
        if menu.isEmpty():
            for code, name in {**languages(), _SYSTEMS: tr("As the system")}.items():
                action = menu.addAction(name, partial(choose, code))
                action.setCheckable(code != _SYSTEMS)
                action.setChecked(code == language())
                group.addAction(action)

    menu.aboutToShow.connect(fill)
    return menu
