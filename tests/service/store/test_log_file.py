import logging

from momentum_service.app.errors import as_refusal
from momentum_service.store.disk.log_file import MOST_BYTES, logging_to_file
from momentum_service.store.registry import new_token


def test_a_fault_is_logged_with_its_place_and_without_its_words(tmp_path):
    token = new_token()
    with logging_to_file(str(tmp_path / "momentum.db")):
        assert list(tmp_path.iterdir()) == []
        try:
            {}[token]
        except KeyError as error:
            named = as_refusal(error).message
            logging.getLogger("asyncio").error(f"A task failed\nfuture: {error!r}", exc_info=error)

    (file,) = tmp_path.iterdir()
    text = file.read_text()
    assert file.name in named and file.stat().st_mode & 0o077 == 0
    assert (text.count("test_log_file.py"), text.count("KeyError"), token in text) == (2, 2, False)


def test_it_stays_small_and_keeps_the_newest(tmp_path):
    with logging_to_file(str(tmp_path / "momentum.db")):
        for number in range(100):
            logging.getLogger("momentum").error("%s %d", "x" * 10_000, number)

    assert sorted(file.name for file in tmp_path.iterdir()) == ["momentum.log", "momentum.log.1"]
    assert max(file.stat().st_size for file in tmp_path.iterdir()) <= MOST_BYTES
    assert (tmp_path / "momentum.log").read_text().endswith(" 99\n")
