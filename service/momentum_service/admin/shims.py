"""The Foundry module and each browser extension, laid out as their hosts load them."""

import io
import json
import os
import shutil
import sys
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib import resources
from pathlib import Path

from platformdirs import user_data_path

from momentum_service import __version__
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.disk.data_folder import data_folder, prepare
from momentum_service.vtts import VTTS, Vtt

MODULE_ID = "momentum-bridge"
SOURCE = Path(str(resources.files("momentum_shim")))
_LINKS = ("url", "bugs", "authors", "manifest", "download")
_SHARED = ("link", "widgets")


@dataclass(frozen=True, kw_only=True)
class Build:
    """How one VTT's shim is packed for one host. Its source is the folder of the VTT's name."""

    vtt: Vtt
    manifest: str  # the file's name
    id_key: str  # the manifest's key that tells our shim from any other
    manifest_changes: dict[str, object] = field(default_factory=dict)  # None leaves a key out
    nests_scripts: bool = False  # they keep their folder, so that their `../link` stays inside the shim


def _extension_builds(vtt: Vtt) -> dict[str, Build]:
    """For Chrome, and for Firefox."""
    chrome = Build(vtt=vtt, manifest="manifest.json", id_key="name")
    collected = ["websiteContent", "personalCommunications", "personallyIdentifyingInfo"]
    gecko = {
        "id": f"{vtt.name}@{MODULE_ID}",
        "strict_min_version": "153.0",
        "data_collection_permissions": {"required": collected},
    }
    for_firefox: dict[str, object] = {
        "minimum_chrome_version": None,
        "background": {"scripts": ["worker/main.mjs"], "type": "module"},
        # The default policy would turn ws:// into wss://.
        "content_security_policy": {"extension_pages": "script-src 'self'"},
        "browser_specific_settings": {"gecko": gecko},
    }
    return {vtt.name: chrome, f"{vtt.name}-firefox": replace(chrome, manifest_changes=for_firefox)}


EXTENSIONS = [vtt for vtt in VTTS.values() if vtt.browser_extension]
BUILDS = {
    "foundry": Build(vtt=VTTS["foundry"], manifest="module.json", id_key="id", nests_scripts=True),
    **{shim: build for vtt in EXTENSIONS for shim, build in _extension_builds(vtt).items()},
}


def files(shim: str, links: Mapping[str, object] | None = None) -> dict[str, bytes]:
    """Every file of a shim, by its path from the manifest's folder.

    `links` are the manifest's fields that say where the module is published, such as its `download` URL.
    """
    found = {}
    for folder in (BUILDS[shim].vtt.name, *_SHARED):
        for path in sorted((SOURCE / folder).rglob("[!._]*.*")):
            nested = folder in _SHARED or (BUILDS[shim].nests_scripts and path.suffix == ".mjs")
            found[path.relative_to(SOURCE if nested else SOURCE / folder).as_posix()] = path.read_bytes()
    return found | {BUILDS[shim].manifest: json.dumps(manifest(shim) | dict(links or {}), indent=2).encode()}


def manifest(shim: str) -> dict[str, object]:
    """As the source has it, with this release's version."""
    fields = _json(SOURCE / BUILDS[shim].vtt.name / BUILDS[shim].manifest) | {"version": __version__}
    fields |= BUILDS[shim].manifest_changes
    return {key: value for key, value in fields.items() if value is not None}


def zip_name(shim: str) -> str:
    return f"{MODULE_ID}-{shim}.zip"


def zipped(shim: str, links: Mapping[str, object] | None = None) -> bytes:
    """The manifest is at the top, where Foundry's installer and a browser both look for it."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files(shim, links).items():
            archive.writestr(name, content)
    return buffer.getvalue()


def installed_version(shim: str, folder: Path) -> str | None:
    """None if the folder does not hold our shim."""
    ours, theirs = manifest(shim), _json(folder / BUILDS[shim].manifest)
    key = BUILDS[shim].id_key
    return str(theirs.get("version")) if theirs and theirs.get(key) == ours.get(key) else None


def is_current(shim: str, folder: Path) -> bool:
    """Whether the folder holds this release's shim, whole, wherever it was downloaded from."""
    wanted = files(shim, _links(folder / BUILDS[shim].manifest))
    return all((folder / n).is_file() and (folder / n).read_bytes() == b for n, b in wanted.items())


def install(shim: str, folder: Path) -> Path:
    """Writes a shim into `folder`, over an earlier one. `FileExistsError` if it holds anything else."""
    if folder.exists() and any(folder.iterdir()) and installed_version(shim, folder) is None:
        raise FileExistsError(0, "it holds other files, so choose a new or empty folder", str(folder))
    wanted = files(shim, _links(folder / BUILDS[shim].manifest))  # Foundry can go on updating it
    if BUILDS[shim].vtt.browser_extension:  # Foundry may run as another user
        prepare(folder)
    for part in {name.partition("/")[0] for name in wanted if "/" in name}:
        shutil.rmtree(folder / part, ignore_errors=True)
    # The manifest first: a copy that is cut short is still known to be ours.
    for name in sorted(wanted, key=lambda name: name != BUILDS[shim].manifest):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(wanted[name])
    return folder


def install_for_host(shim: str, typed_folder: str | None) -> Path:
    """Installs a shim where its host loads it from. `typed_folder` is Foundry's data folder, as pasted."""
    if BUILDS[shim].vtt.browser_extension:
        return install(shim, extension_folder(shim))
    typed = (typed_folder or "").strip().strip('"')  # Windows quotes a copied path
    given = Path(os.path.expanduser(typed))  # noqa: PTH111 (the other way raises for an unknown user)
    module = module_folder(given if typed else None)
    if module is None:
        where = f"at {quoted(typed)}" if typed else "in the usual place"
        raise Refusal("not_found", f"Foundry's data folder is not {where}; give its User Data Path.")
    return install(shim, module)


def extension_folder(shim: str) -> Path:
    """Where an extension goes by default. The browser loads it from there at every start."""
    return data_folder() / f"{shim}-extension"


def module_folder(data: Path | None = None) -> Path | None:
    """The module's place in Foundry's data folder: the one given, or the usual one. None if it is not one."""
    for place in [data] if data else _usual_places():
        moved = _json(place / "Config" / "options.json").get("dataPath")
        # A path that was given is taken at its word: a copied folder's options name the original.
        for root in (Path(moved), place) if isinstance(moved, str) and moved and not data else (place,):
            for modules in (root / "Data" / "modules", root / "modules", root, root.parent):
                if modules.name == "modules" and modules.is_dir():
                    return modules / MODULE_ID
    return None


def _usual_places() -> list[Path]:
    usual = user_data_path("FoundryVTT", appauthor=False)
    return (
        [usual, Path.home() / "FoundryVTT", Path("/local/FoundryVTT")] if sys.platform == "linux" else [usual]
    )


def _links(installed_manifest: Path) -> dict[str, object]:
    return {key: value for key, value in _json(installed_manifest).items() if key in _LINKS}


def _json(path: Path) -> dict[str, object]:
    try:
        found = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}
