import pytest
from markup_files import (
    AWKWARD,
    AWKWARD_AS_READ,
    assert_words_map_back,
    outline,
    read_files,
)

from termdesk.domain.errors import FileError


@pytest.mark.parametrize(
    "source",
    [
        "<reference id='r'><title>Pumps</title><refbody><p>{}</p></refbody></reference>",
        "<reference><title>Pumps</title><partintro><para>{}</para></partintro></reference>",
        "<d:topic xmlns:d='http://docbook.org/ns/docbook'><d:title>Pumps</d:title><d:simpara>{}</d:simpara></d:topic>",
        "<faq class='- topic/topic faq/faq '><title>Pumps</title><body><p>{}</p></body></faq>",
        "<html><head><title>Site</title></head><body><h1>Pumps</h1><p>{}</p></body></html>",
    ],
)
def test_the_root_element_picks_the_format(tmp_path, source):
    document = read_files(tmp_path, {"manual.xml": source.format(AWKWARD)})
    assert outline(document) == ["heading1: Pumps", f"paragraph: {AWKWARD_AS_READ}"]
    assert_words_map_back(document)


def test_other_xml_is_refused(tmp_path):
    with pytest.raises(FileError, match="starts with <project>, not DITA, DocBook or XHTML"):
        read_files(tmp_path, {"build.xml": "<project><name>Pumps</name></project>"})
