"""What a window's controls say, and whether they have room to say it."""

import html
import re

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QGraphicsScene,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QToolButton,
    QWidget,
)

from linviz.ui.paint.text import paragraph_height
from linviz.ui.panels import sentence
from linviz.ui.widgets.controls import Remark

PROPERTIES = (
    "text", "title", "toolTip", "accessibleName", "accessibleDescription", "placeholderText",
    "windowTitle", "labelText",
)  # fmt: skip
ICON_ONLY = Qt.ToolButtonStyle.ToolButtonIconOnly
ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)


def _parts(top):
    return [top, *top.findChildren(QWidget)]


def words_of(top):
    """Every text of its controls and menus, on show or not."""
    found = []
    for part in _parts(top):
        if isinstance(part, QMenu):
            part.aboutToShow.emit()
        elif isinstance(part, QTabBar):
            found += map(part.tabText, range(part.count()))
        elif isinstance(part, QComboBox):
            found += map(part.itemText, range(part.count()))
        elif isinstance(part, QHeaderView):
            found += (part.model().headerData(n, part.orientation()) for n in range(part.count()))
        elif isinstance(part, QAbstractItemView) and (model := part.model()):
            root, columns = part.rootIndex(), 4
            cells = (
                model.index(r, c, root) for r in range(model.rowCount()) for c in range(columns)
            )
            found += (cell.data(role) for cell in cells if cell.isValid() for role in ROLES)
        if not part.objectName().startswith("Scroll"):  # a tab bar's arrows are named by Qt
            found += map(part.property, PROPERTIES)
    for action in top.findChildren(QAction):
        if not isinstance(action.parent(), QGraphicsScene):  # pyqtgraph's menu never opens
            found += (action.text(), action.toolTip())
    plain = (html.unescape(re.sub("</?qt>", "", text)) for text in found if isinstance(text, str))
    return {text.replace("\u2060", "") for text in plain if text}


def clipped(top):
    """The controls on show that are cut short, or that reach past the side of what holds them."""
    return [
        f"{type(part).__name__} {part.objectName()} {_wording(part)}"
        for part in _parts(top)
        if part.isVisible() and (_is_cut(part) or _overhangs(part))
    ]


def _wording(part):
    return part.property("text") or part.property("currentText") or part.accessibleName()


def _is_cut(part):
    advance = part.fontMetrics().horizontalAdvance
    if isinstance(part, Remark):
        return part.text() != part.accessibleName() and not part.toolTip()
    if isinstance(part, sentence.Sentence):
        room = part.width() / part._session.appearance.scale - 2 * sentence.PADDING
        return paragraph_height(part.text(), room, sentence.SIZES[-1]) > sentence.HEIGHT
    if isinstance(part, QLabel) and part.wordWrap():
        longest = max(map(advance, part.text().split()), default=0)
        return part.heightForWidth(part.width()) > part.height() or longest > part.width()
    if isinstance(part, QToolButton) and part.toolButtonStyle() == ICON_ONLY:
        return part.iconSize().width() > part.width()
    if isinstance(part, QLabel | QAbstractButton):
        return bool(part.text()) and part.sizeHint().width() > part.width()
    if isinstance(part, QTabBar | QMenuBar):
        return part.sizeHint().width() > part.width()
    if isinstance(part, QComboBox):
        part.initStyleOption(option := QStyleOptionComboBox())
        where = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        return advance(part.currentText()) > part.style().subControlRect(*where, part).width()
    if isinstance(part, QLineEdit):
        return advance(part.placeholderText()) > part.width()
    if isinstance(part, QScrollArea):
        return part.widget().width() > part.viewport().width()
    return False


def _overhangs(part):
    if part.isWindow():
        return part.width() > 1280 or part.height() > 720
    parent = part.parentWidget()
    box = QRect(part.mapTo(parent, QPoint()), part.size())
    is_worded = isinstance(part, QLabel | QAbstractButton | QComboBox)
    return is_worded and not parent.rect().contains(box)
