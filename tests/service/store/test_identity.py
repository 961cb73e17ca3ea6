"""A campaign's identity, by which shims keep its waiting rolls apart from any other's."""

import shutil
from contextlib import closing

from momentum_service.store.disk.backups import back_up
from momentum_service.store.store import Store
from tests.service.store.make_fixture import FOLDER


def identity(db, name):
    with closing(Store.open(str(db))) as store:
        store.create(name)
        return store.identity(name)


def test_a_backup_has_the_same_identity_and_a_new_campaign_of_that_name_has_another(db, tmp_path):
    first = identity(db, "strahd")
    with closing(Store.open(db)) as store:
        back_up(store.recorder, tmp_path / "backup.db")

    assert identity(tmp_path / "backup.db", "strahd") == first != identity(tmp_path / "new.db", "strahd")


def test_campaigns_stored_without_an_identity_have_one_that_never_changes(tmp_path):
    db = shutil.copy(FOLDER / "1.db", tmp_path)

    assert [identity(db, "d20"), identity(db, "ironsworn")] == [
        "66afb2f96d546a5c4fc0b2ee",
        "728cedd6f48f8cd946642c39",
    ]


def test_welcome_names_the_identity(service):
    assert service.client().welcome["campaign_id"] == identity(service.db, "strahd")
