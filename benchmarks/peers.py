"""Installs other projects, and times them in turn with this one."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from bench import percentile

RUNS = 5


def install(venv: Path, *packages: str) -> Path | None:
    """Return the Python of a new environment, or None if the packages cannot be had."""
    for step in (
        ["venv", "--no-project", "--python", sys.executable, venv],
        ["pip", "install", "--python", venv, *packages],
    ):
        if subprocess.run(["uv", "--quiet", *step], cwd=venv.parent).returncode:
            return None
    return venv / "bin" / "python"


def median_times(script: Path, pythons: Mapping[str, Path | str], unit: str) -> dict[str, float]:
    """Run each trial of a script under its Python. Print and return the microseconds it takes."""
    times: dict[str, list[float]] = {trial: [] for trial in pythons}
    for _ in range(RUNS):
        for trial, python in pythons.items():
            times[trial].append(float(subprocess.check_output([python, script, trial])))
    median = {trial: percentile(samples, 50) for trial, samples in times.items()}
    for trial, samples in times.items():
        print(
            f"{trial:<20}{median[trial]:8.1f} µs a {unit} "
            f"({min(samples):.1f} to {max(samples):.1f}), {1e6 / median[trial]:,.0f} a second"
        )
    return median
