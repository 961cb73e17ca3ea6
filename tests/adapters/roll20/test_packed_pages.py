"""A chat archive that was zipped, or saved by Safari."""

import plistlib
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from momentum_adapters.readings import Unreadable
from momentum_adapters.saved import read_saved
from tests.support.roll20_chat import d20, drawn_page, msgdata_page, typed

CHATS = [typed(d20(face)) for face in (3, 17, 20)]


def web_archive(page):
    main = {"WebResourceData": page.encode(), "WebResourceMIMEType": "text/html"}
    return plistlib.dumps({"WebMainResource": main, "WebSubresources": []}, fmt=plistlib.FMT_BINARY)


def zipped(folder, files):
    with ZipFile(folder / "chat.zip", "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return folder / "chat.zip"


@pytest.mark.parametrize("page", [drawn_page, msgdata_page])
def test_each_reads_as_the_plain_page(tmp_path, page):
    (tmp_path / "chat.html").write_text(page(CHATS), "utf-8")
    (tmp_path / "chat.webarchive").write_bytes(web_archive(page(CHATS)))
    plain = read_saved(tmp_path / "chat.html")
    complete = {"a/chat.html": page(CHATS), "a/chat_files/advert.html": "<p>", "__MACOSX/._chat.html": "\0"}

    assert len(plain.rolls) == 3
    assert read_saved(tmp_path / "chat.webarchive") == plain
    for files in (
        complete,
        {"1.html": page(CHATS[:2]), "2.html": page(CHATS[2:])},
        {"chat.webarchive": web_archive(page(CHATS))},
    ):
        assert read_saved(zipped(tmp_path, files)) == plain


@pytest.mark.parametrize(
    "content", [web_archive(drawn_page(CHATS))[:-40], plistlib.dumps([], fmt=plistlib.FMT_BINARY)]
)
def test_a_damaged_web_archive_is_refused(tmp_path, content):
    (tmp_path / "chat.webarchive").write_bytes(content)

    with pytest.raises(Unreadable, match="is cut short or damaged"):
        read_saved(tmp_path / "chat.webarchive")


def test_a_zipped_page_with_no_chat_is_refused_by_the_zips_name(tmp_path):
    with pytest.raises(Unreadable, match=r"chat\.zip has no Roll20 chat"):
        read_saved(zipped(tmp_path, {"index.html": "<p>Hello"}))
