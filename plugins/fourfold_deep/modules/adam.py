"""The learning element for PyTorch modules."""

import math
from typing import Any

import numpy as np

from fourfold import Count, Feedback, LearningElement, Lesson, NonNegative, ScheduledRate, State, Task
from fourfold_deep.libraries import library, repeatable
from fourfold_deep.modules.model import TorchModule


class TorchAdam(LearningElement):
    """Steps a PyTorch module's weights down the gradient of the loss, by the Adam rule.

    The loss is half the squared error or, where the critic names the right class, the cross-entropy.
    """

    rate: ScheduledRate = 0.001
    """About how far a weight moves in one step: a number or a schedule."""
    minibatch: Count = 32
    """The most examples in one step."""
    decay: NonNegative = 0.0
    """Each step also shrinks every weight by rate × decay of its size."""

    teaches_probabilities = True
    error_meaning = "the target less the value or, for classes, the probability given to the wrong ones"
    change_meaning = "the distance that the weights moved"

    def setup(self, task: Task) -> None:
        self.moments: dict[int, dict[str, Any]] = {}  # for each tensor, Adam's running means and step count

    def learn(self, feedback: Feedback, hypothesis: TorchModule) -> Lesson:
        if not len(feedback):
            return Lesson()
        network, before, errors = hypothesis.network, hypothesis.parameters(), np.empty(len(feedback))
        with repeatable(int(self.seeds(1)[0])) as torch:
            adam = torch.optim.AdamW(
                network.parameters(), self.clock.read(self.rate), weight_decay=self.decay
            )
            adam.load_state_dict(adam.state_dict() | {"state": self.moments})
            network.train()
            for some in np.array_split(np.arange(len(feedback)), math.ceil(len(feedback) / self.minibatch)):
                losses, errors[some] = self.losses(feedback.take(some), hypothesis)
                adam.zero_grad()
                (losses * torch.tensor(feedback.weight[some])).mean().backward()
                adam.step()
            network.eval()
        self.moments = adam.state_dict()["state"]
        return Lesson.of(feedback, errors, change=float(np.linalg.norm(hypothesis.parameters() - before)))

    def losses(self, batch: Feedback, hypothesis: TorchModule) -> tuple[Any, Any]:
        """Each example's loss, as a tensor, and its error, as an array."""
        torch = library("torch")
        outputs = hypothesis.network(torch.from_numpy(batch.rows.take(batch.row).to_dense()).float())
        named = torch.arange(len(batch)), torch.tensor(batch.output)
        if not batch.choices:
            errors = torch.tensor((batch.target - hypothesis.shift) / hypothesis.scale) - outputs[named]
            return errors**2 / 2, hypothesis.scale * errors.detach().numpy()
        if batch.allowed is not None:
            outputs = outputs.masked_fill(torch.tensor(~batch.allowed), -math.inf)
        log_right = outputs.log_softmax(dim=1)[named]
        return -log_right, 1 - log_right.detach().exp().numpy()

    def state(self) -> State:
        return {"moments": _each(self.moments, lambda tensor: tensor.numpy().copy())}

    def restore(self, state: State) -> None:
        self.moments = _each(state["moments"], library("torch").tensor)


def _each(moments: dict[int, dict[str, Any]], convert: Any) -> dict[int, dict[str, Any]]:
    return {
        number: {name: convert(value) for name, value in some.items()} for number, some in moments.items()
    }
