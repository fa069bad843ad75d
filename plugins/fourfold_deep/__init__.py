"""Deep learning: PyTorch modules, pretrained models, and a language-model agent."""

from pathlib import Path
from typing import Any

from fourfold import Component, hook
from fourfold_deep.language.headlines import Headlines
from fourfold_deep.language.learning import AddExamples, CorrectInWords, Unfamiliar
from fourfold_deep.language.measure import PromptedAccuracy
from fourfold_deep.language.performer import AskModel, Replies
from fourfold_deep.language.prompt import Corrections, FewShotPrompt
from fourfold_deep.modules.adam import TorchAdam
from fourfold_deep.modules.model import TorchMLP, TorchModule
from fourfold_deep.pretrained.features import Pretrained
from fourfold_deep.pretrained.tasks import ClassifyImages, ClassifyMixedTable, RegressMixedTable

__all__ = [
    "AddExamples",
    "AskModel",
    "ClassifyImages",
    "ClassifyMixedTable",
    "CorrectInWords",
    "Corrections",
    "FewShotPrompt",
    "Headlines",
    "Pretrained",
    "PromptedAccuracy",
    "RegressMixedTable",
    "Replies",
    "TorchAdam",
    "TorchMLP",
    "TorchModule",
    "Unfamiliar",
]


@hook
def fourfold_check_settings(component: type[Component], folder: Path) -> dict[str, Any] | None:
    """Large models are slow, so they are checked on few items."""
    if component is ClassifyImages:
        return {"extends": "topics-pretrained", "train": str(_plain_images(folder / "images"))}
    if component is RegressMixedTable:
        return {"extends": "regress-table", "set": {"hypothesis.features": "pretrained"}}
    if component in (TorchMLP, TorchAdam):
        parts = {
            "hypothesis": {"use": "torch-mlp", "features": "columns"},
            "agent.learning_element": "torch-adam",
        }
        return {"extends": "classify-table", "set": parts}
    if component is Pretrained:
        return {"extends": "topics-pretrained"}
    few = {"task.tests": 1, "experience.batch": 1, "hypothesis.shown": 1}
    if component.__module__.startswith("fourfold_deep.language"):
        own: dict[type, dict[str, Any]] = {
            Headlines: {"tests": 1},
            FewShotPrompt: {"shown": 1, "features": "bag-of-words"},
        }
        return {"extends": "language-agent", "set": few, **own.get(component, {})}
    return None


def _plain_images(folder: Path) -> Path:
    from PIL import Image

    for colour in ("red", "blue"):
        (folder / colour).mkdir(parents=True, exist_ok=True)
        for width in range(8, 12):
            Image.new("RGB", (width, 8), colour).save(folder / colour / f"{width}.png")
    return folder
