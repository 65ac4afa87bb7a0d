"""Installs packages from conda-forge into a folder: conda_install.py PACKAGE... FOLDER"""

import asyncio
import sys

import rattler


async def install(packages: list[str], folder: str) -> None:
    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=system)
    await rattler.install(records, folder, show_progress=False)


asyncio.run(install(sys.argv[1:-1], sys.argv[-1]))
