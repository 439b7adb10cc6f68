"""Lowers the volume of a cue where several together would clip."""

from collections.abc import Iterable

# The rest of full scale is for music, and for the overshoot of a device's resampling.
CUE_CEILING = 0.68


def gain_for(peak: float, sounding_peaks: Iterable[float]) -> float:
    """Return the gain, 0 to 1, at which a new cue fits beside those that are sounding.

    A sum of waves cannot pass the sum of their peaks. The newcomer gives way because cutting
    off a sound that has begun would click.
    """
    room = CUE_CEILING - sum(sounding_peaks)
    return min(1.0, max(0.0, room / peak))
