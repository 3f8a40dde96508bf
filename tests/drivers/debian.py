"""Unpacks Debian packages into a folder, from the mirror that this machine's apt uses.

It needs no root and changes nothing outside that folder. Only the standard library is
imported, because this also runs before there is a virtual environment.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def machine_archive() -> tuple[str, str]:
    """Returns the mirror and the suite from which this machine installs Debian itself."""
    release = dict(
        line.split("=", 1) for line in Path("/etc/os-release").read_text().splitlines() if line
    )
    suite = release["VERSION_CODENAME"].strip('"')
    targets = subprocess.run(
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)"],
        check=True,
        capture_output=True,
        text=True,
    )
    for line in targets.stdout.splitlines():
        name, _, mirror = line.partition(" ")
        if name in (suite, "stable", "oldstable"):
            return mirror, suite
    raise SystemExit(f"apt's sources name no mirror for Debian {suite}")


class VersionGoneError(Exception):
    """The suite has moved on from a pinned version."""


def unpack(
    packages: list[str],
    destination: Path,
    suite: str | None = None,
    with_needs: bool = False,
    machine: str | None = None,
) -> None:
    """Unpacks `packages` (NAME or NAME=VERSION) of `suite`, by default the machine's own.

    Of the machine's own suite, `with_needs` fetches only the needs that are not installed.
    `machine` is Debian's name for another architecture than this one.
    """
    mirror, own_suite = machine_archive()
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination) as scratch:
        work = Path(scratch).resolve()
        (work / "lists/partial").mkdir(parents=True)
        (work / "archives/partial").mkdir(parents=True)
        installed = Path("/var/lib/dpkg/status").read_bytes() if with_needs and not suite else b""
        (work / "status").write_bytes(installed)
        source = f"deb [signed-by={KEYRING}] {mirror} {suite or own_suite} main\n"
        (work / "sources.list").write_text(source)
        options = [
            "-qq",
            f"-oDir::Etc::sourcelist={work}/sources.list",
            "-oDir::Etc::sourceparts=-",
            f"-oDir::State::lists={work}/lists",
            f"-oDir::State::status={work}/status",
            f"-oDir::Cache={work}",
            "-oAcquire::Retries=3",
            "-oAPT::Sandbox::User=root",
            "-oDebug::NoLocking=1",
        ]
        if machine:
            options += [f"-oAPT::Architecture={machine}", f"-oAPT::Architectures={machine}"]
        subprocess.run(["apt-get", *options, "--error-on=any", "update"], check=True)
        for name, _, version in (package.partition("=") for package in packages if "=" in package):
            listed = subprocess.check_output(["apt-cache", *options, "madison", name], text=True)
            if version not in listed.split():
                raise VersionGoneError(f"Debian {suite} no longer has {name} {version}")
        fetch = (
            ["install", "--download-only", "--reinstall", "--no-install-recommends"]
            if with_needs
            else ["download"]
        )
        subprocess.run(["apt-get", *options, *fetch, *packages], check=True, cwd=work)
        for archive in sorted(work.rglob("*.deb")):
            subprocess.run(["dpkg-deb", "-x", archive, destination], check=True)


if __name__ == "__main__":
    unpack(sys.argv[2:], Path(sys.argv[1]))
