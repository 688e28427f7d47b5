"""Gives exports to the programs that they are for. packaging/consumers.sh installs those."""

import os
import shutil
import subprocess

import pytest

_LIBRARIES = """<library:libraries xmlns:library="http://openoffice.org/2000/library">
<library:library library:name="Standard" library:link="false"/></library:libraries>"""
_LIBRARY = """<library:library xmlns:library="http://openoffice.org/2000/library"
library:name="Standard"><library:element library:name="Indexing"/></library:library>"""
_MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Indexing"
script:language="StarBasic">
Sub Build
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  book = StarDesktop.loadComponentFromURL(Environ("BOOK"), "_blank", 0, hidden())
  For n = 0 To book.DocumentIndexes.Count - 1
    book.DocumentIndexes.getByIndex(n).update()
  Next
  Dim asText(1) As New com.sun.star.beans.PropertyValue
  asText(0).Name = "FilterName" : asText(0).Value = "Text (encoded)"
  asText(1).Name = "FilterOptions" : asText(1).Value = "UTF8"
  book.storeToURL(Environ("BUILT"), asText())
  book.close(True)
End Sub
</script:module>"""
# Or LibreOffice would lay a new profile over this one.
_SET_UP = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted">
<value>true</value></prop></item></oor:items>"""


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def built_by_libreoffice(book):
    """The lines of a Word document's text, once LibreOffice has updated its indexes."""
    profile, built = book.with_name("profile"), book.with_name("built.txt")
    files = {
        "registrymodifications.xcu": _SET_UP,
        "basic/script.xlc": _LIBRARIES,
        "basic/Standard/script.xlb": _LIBRARY,
        "basic/Standard/Indexing.xba": _MACRO,
    }
    for name, content in files.items():
        (path := profile / "user" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    own_profile = f"-env:UserInstallation={profile.as_uri()}"
    subprocess.run(
        ["soffice", own_profile, "--headless", "macro:///Standard.Indexing.Build"],
        env=os.environ | {"BOOK": book.as_uri(), "BUILT": built.as_uri()},
        check=True,
        timeout=180,
    )
    return built.read_text("utf-8-sig").splitlines()


def made_by_makeindex(idx):
    """The typeset index, and the log."""
    subprocess.run(["makeindex", "-q", idx.name], cwd=idx.parent, check=True, timeout=60)
    return tuple(idx.with_suffix(suffix).read_text("utf-8") for suffix in (".ind", ".ilg"))
