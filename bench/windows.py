"""The Windows shim under Wine, with the tests' stand-in Visual Studio."""

import shutil
from pathlib import Path

from measure import Call, medians
from setting import heading, row


def vcvars() -> None:
    from wine import BIN, WindowsBox, Wine  # needs pytest, which the other parts do not

    wine = Wine(Path("wine").absolute())
    wine.prefix.mkdir()
    wine.boot()
    try:
        box = WindowsBox(wine, "bench", "13.0")
        studio = box.studio(vcvars_delay_ms=2000)
        (box.dir / "k.obj").touch()
        # A clean does little besides loading the environment.
        words: list[str | Path] = ["-clean", "-c", "k.cu", "-ccbin", studio.bin()]
        shim = box.launcher([BIN / "nvcc.exe", *words], {})
        times = medians(
            {
                "bare": Call(box.launcher([box.nvcc, *words], {}), wine.env),
                "cold": Call(shim, wine.env, lambda: shutil.rmtree(box.root / "local", True)),
                "warm": Call(shim, wine.env),
            },
            5,
        )
    finally:
        wine.shut_down()
    heading("Wine, vcvars takes 2 s", "bare, s", "cold, s", "warm, s", "bare/warm", "cold/warm")
    ratios = [times[name] / times["warm"] for name in ("bare", "cold")]
    row("nvcc -clean", *(f"{figure:.2f}" for figure in (*times.values(), *ratios)))
