"""Gymnasium environments. Importing this package registers them, and needs the extra `gym`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"prism_stack.gym needs {error.name}, which is not installed. "
        'Install Prism Stack with its extra: pip install "prism-stack[gym]"',
        name=error.name,
    ) from None

from prism_stack.gym.features import FEATURES

__all__ = ["FEATURES"]

gymnasium.register("PrismStack/Placements-v0", "prism_stack.gym.placements_env:PlacementsEnv")
gymnasium.register("PrismStack/Buttons-v0", "prism_stack.gym.buttons_env:ButtonsEnv")
