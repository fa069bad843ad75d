"""The base class for a PyTorch module as the hypothesis."""

from abc import abstractmethod
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Floats, Hypothesis, InputError, Rows, State, Task
from fourfold_data import RegressionDataset
from fourfold_deep.libraries import repeatable

ROWS_AT_ONCE = 1024
MOST_WEIGHTS = 2**28


class TorchModule(Hypothesis, base=True):
    """A hypothesis that is a PyTorch module. A subclass defines `module`, and `torch-adam` trains it."""

    libraries = ("torch",)

    @abstractmethod
    def module(self, inputs: int, outputs: int) -> Any:
        """A new `torch.nn.Module`, which turns a batch of rows of `inputs` numbers into rows of `outputs`."""

    def setup(self, task: Task) -> None:
        self.shift, self.scale = 0.0, 1.0  # a value is shift + scale × the module's output
        with repeatable(int(self.seeds(1)[0])) as torch, torch.no_grad():
            self.network = self.module(self.features.width, len(task.outputs)).eval()
            shape = tuple(self.network(torch.zeros(2, self.features.width)).shape)
        if shape != (2, len(task.outputs)):
            raise ValueError(
                f"for 2 rows, the module must give the shape {2, len(task.outputs)}, not {shape}"
            )

    def fit(self, task: Task) -> None:
        if isinstance(task, RegressionDataset):  # so that one rate suits grades and prices alike
            self.shift, self.scale = float(task.labels.mean()), float(task.labels.std()) or 1.0

    def predict(self, rows: Rows) -> Floats:
        values = np.empty((len(rows), len(self.context.task.outputs)))
        with repeatable() as torch, torch.no_grad():
            for start in range(0, len(rows), ROWS_AT_ONCE):
                some = np.arange(start, min(start + ROWS_AT_ONCE, len(rows)))
                values[some] = self.network(torch.from_numpy(rows.take(some).to_dense()).float()).numpy()
        return self.shift + self.scale * values

    def parameters(self) -> Floats:
        return np.concatenate(
            [[], *(weights.detach().numpy().ravel() for weights in self.network.parameters())]
        )

    def parameter_name(self, index: int) -> str:
        for name, weights in self.network.named_parameters():
            if index < weights.numel():
                return f"{name}{list(map(int, np.unravel_index(index, weights.shape)))}"
            index -= weights.numel()
        raise IndexError("there is no such weight")

    def state(self) -> State:
        weights = {name: tensor.numpy().copy() for name, tensor in self.network.state_dict().items()}
        return super().state() | {"weights": weights, "shift": self.shift, "scale": self.scale}

    def restore(self, state: State) -> None:
        super().restore(state)
        self.shift, self.scale = state["shift"], state["scale"]
        with repeatable() as torch:
            try:
                self.network.load_state_dict({name: torch.tensor(w) for name, w in state["weights"].items()})
            except RuntimeError as error:
                cause = f"the saved weights do not fit the module of {self}"
                raise InputError(cause, "Use the module and the features that it learned with.") from error


class TorchMLP(TorchModule):
    """A network of fully connected layers with rectified linear units, in PyTorch."""

    layers: Annotated[list[Annotated[int, Field(ge=1)]], Field(max_length=100)] = [64]  # noqa: RUF012
    """The number of units in each hidden layer."""
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.0
    """The share of the hidden units that are switched off at random, in each step of learning."""

    def module(self, inputs: int, outputs: int) -> Any:
        from torch import nn

        sizes = list(pairwise([inputs, *self.layers, outputs]))
        if sum(below * above for below, above in sizes) > MOST_WEIGHTS:
            raise InputError(f"this is over {MOST_WEIGHTS:,} weights", "Give smaller layers.", key="layers")
        hidden = [
            part for size in sizes[:-1] for part in (nn.Linear(*size), nn.ReLU(), nn.Dropout(self.dropout))
        ]
        return nn.Sequential(*hidden, nn.Linear(*sizes[-1]))
