"""A convolutional network for spoken words."""

from typing import Any

from fourfold_deep import TorchModule


class Convolution(TorchModule):
    """Looks for the same patterns in each slice of a recording's `mfcc` features."""

    channels: int = 32
    """How many patterns it looks for."""

    def module(self, inputs: int, outputs: int) -> Any:
        from torch import nn

        return nn.Sequential(
            nn.Unflatten(1, (1, inputs)),
            nn.ConstantPad1d((-1, 0), 0),  # drop the bias feature
            nn.Conv1d(1, self.channels, kernel_size=13, stride=13),  # a slice has 13 coefficients
            nn.BatchNorm1d(self.channels),
            nn.ReLU(),
            nn.Dropout(0.2),
            nn.Flatten(),
            nn.LazyLinear(outputs),
        )
