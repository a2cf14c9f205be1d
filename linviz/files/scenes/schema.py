"""What a `.linviz` file holds. A field at its default is left out."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct, field

from linviz.models import DEFAULT_MODEL
from linviz.scene.ink import MOST_PLACES, MOST_STROKES
from linviz.scene.limits import MAX_BEATS, MAX_CLASSES, MAX_COORDINATE, MAX_MEASUREMENTS, MAX_PANES
from linviz.scene.scene import DEFAULT_AXES, MAX_GHOSTS
from linviz.scene.view import FARTHEST, LOWEST, STEEPEST

SUFFIX = ".linviz"
FORMAT, VERSION = "linviz-scenes", 2
MAX_SCENES = 1000
MAX_BYTES = 100_000_000
# Of one pane, or a scene's `shared` or `view`; linviz writes under 100,000.
MAX_PART_BYTES = 500_000
MAX_LAYERS = 200
NEXT_ID = -1  # a point without an id takes the one after the previous point's

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
# A plot with equal aspect reaches beyond its limits, and the probe can stand anywhere on it.
OnPlot = Annotated[float, Meta(ge=-1000 * FARTHEST, le=1000 * FARTHEST)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Surface = Literal["posterior", "density", "scores"]
Azimuth = Annotated[float, Meta(ge=-360, le=360)]
Elevation = Annotated[float, Meta(ge=LOWEST, le=STEEPEST)]
ClassNumber = Annotated[int, Meta(ge=0, le=MAX_CLASSES - 1)]


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class StoredPoint(Stored, array_like=True, gc=False):
    x: Coordinate
    y: Coordinate
    label: ClassNumber
    id: Count = NEXT_ID


class StoredClass(Stored):
    name: str
    style: ClassNumber


Classes = Annotated[list[StoredClass], Meta(min_length=2, max_length=MAX_CLASSES)]


class StoredPane(Stored):
    model: str = DEFAULT_MODEL
    settings: dict[str, dict[str, Any]] = {}


class StoredView(Stored):
    limits: tuple[OnPlot, OnPlot, OnPlot, OnPlot] | None = None
    equal_aspect: bool = True
    step: Count | None = None
    shading: str = "auto"
    layers: Annotated[dict[str, bool], Meta(max_length=MAX_LAYERS)] = {}
    probe: tuple[OnPlot, OnPlot] | None = None
    enlarged: str | None = None
    overlay: bool = False
    concealed: bool = False
    snap: bool = False
    pane: Count = 0
    # From version 2.
    surfaces: Annotated[tuple[Surface | None, ...], Meta(max_length=MAX_PANES)] = ()
    tilted_chart: bool = False
    turn: tuple[Azimuth, Elevation] | None = None


NO_POINTS = Raw()  # points stay undecoded until they have been counted


class StoredGhost(Stored, kw_only=True):
    step: Count | None = None
    axes: tuple[str, str] = DEFAULT_AXES
    classes: Classes
    pane: StoredPane = field(default_factory=StoredPane)
    shared: dict[str, Any] = {}
    points: Raw = NO_POINTS  # left out while they are still the scene's own


Panes = Annotated[list[StoredPane], Meta(min_length=1, max_length=MAX_PANES)]
Ghosts = Annotated[list[StoredGhost], Meta(max_length=MAX_GHOSTS)]


class StoredRecipe(Stored):
    dataset: str
    size: int
    noise: float


class StoredMeasurements(Stored):
    names: Annotated[list[str], Meta(min_length=2, max_length=MAX_MEASUREMENTS)]
    columns: tuple[Count, Count] = (0, 1)


Weight = Annotated[float, Meta(ge=-1e150, le=1e150)]  # times a coordinate, it is still finite


class StoredProjection(Stored):
    method: str
    mean: list[Weight] = []  # without these three, it is found on opening
    matrix: list[tuple[Weight, Weight]] = []
    eigenvalues: list[Annotated[float, Meta(ge=0, le=1e150)]] = []
    notes: list[str] = []


class StoredBeat(Stored, kw_only=True):
    say: str = ""
    notes: str = ""
    clear: bool = False
    project: str | None = None
    panes: Panes | None = None
    model: str | None = None
    set: dict[str, Any] = {}
    points: Raw = NO_POINTS  # added, or moved if there is a point with that id
    remove: list[Count] = []  # ids
    ghosts: Ghosts | None = None
    view: dict[str, Any] = {}  # some of a StoredView's keys
    play: bool = False


class StoredStroke(Stored, kw_only=True):
    line: Annotated[int, Meta(ge=-1, le=MAX_BEATS)] | None = None
    newest: bool = False
    places: Annotated[list[tuple[OnPlot, OnPlot]], Meta(min_length=1, max_length=MOST_PLACES)]


class StoredScene(Stored, kw_only=True):
    title: str = ""
    section: str = ""
    caption: str = ""  # Markdown; in version 1, plain text
    try_this: str = ""
    axes: tuple[str, str] = DEFAULT_AXES
    classes: Classes
    panes: Panes | None = None
    shared: dict[str, Any] = {}
    view: StoredView | None = None
    generated: StoredRecipe | None = None  # from version 2
    truth: list[Any] | None = None  # likewise
    beats: Annotated[list[StoredBeat], Meta(max_length=MAX_BEATS)] = []  # likewise
    measurements: StoredMeasurements | None = None  # from version 2, as are the next two
    projection: StoredProjection | None = None
    measured: Raw = NO_POINTS
    points: Raw = NO_POINTS
    ghosts: Ghosts = []
    ink: Annotated[list[StoredStroke], Meta(max_length=MOST_STROKES)] = []  # from version 2


class StoredDeck(Stored, kw_only=True):
    format: str
    version: int
    shown: Count = 0
    scenes: Annotated[list[StoredScene], Meta(min_length=1, max_length=MAX_SCENES)]
