# PyInstaller's recipe, which make.py runs.
import sys
from importlib.metadata import version

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
from contents import ROOT, UNUSED_MODULES, is_needed, write_icon, write_licences

analysis = Analysis(
    ["start.py"],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "linviz/_resources"),
        *copy_metadata("linviz"),
        *collect_data_files("ziamath"),
        *collect_data_files("ziafont"),
        *collect_data_files("latex2mathml"),
    ],
    hiddenimports=["ziamath.fonts", "ziafont.fonts"],
    excludes=UNUSED_MODULES,
)
binaries = [entry for entry in analysis.binaries if is_needed(*entry)]
datas = [entry for entry in analysis.datas if is_needed(*entry)]
write_licences(ROOT / "build/licences", analysis.pure + binaries)
icon = write_icon(ROOT / "build/icon.png")

# A folder, since a single file would unpack itself at every launch.
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    name="linviz",
    icon=icon,
    console=False,
    exclude_binaries=True,
    upx=False,
)
folder = COLLECT(program, binaries, datas, name="linviz", upx=False)
BUNDLE(  # on macOS alone
    folder,
    name="linviz.app",
    icon=icon,
    bundle_identifier="org.linviz.linviz",
    version=version("linviz"),
    info_plist={
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "linviz deck",
                "CFBundleTypeExtensions": ["linviz"],
                "CFBundleTypeRole": "Editor",
            }
        ],
    },
)
