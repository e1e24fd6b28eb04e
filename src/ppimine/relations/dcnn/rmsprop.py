"""RMSprop that touches only the rows of an embedding that a batch used.

A row without a gradient does not move, and its mean square only decays. So the decay can wait
until the row is next used, and the result is that of plain RMSprop at a fraction of the work.
"""

from collections.abc import Iterable

import torch
from torch import nn

RHO, EPSILON = 0.9, 1e-8  # the defaults of Keras 1.0, in which the paper's network was built


class RmsProp:
    def __init__(self, parameters: Iterable[nn.Parameter], rate: float) -> None:
        self._rate, self._steps = rate, 0
        self._state = [(p, torch.zeros_like(p), torch.zeros(len(p), 1)) for p in parameters]

    @torch.no_grad()
    def step(self) -> None:
        """Apply the gradients, and clear them."""
        self._steps += 1
        for parameter, squares, last_used in self._state:
            gradient, parameter.grad = parameter.grad, None
            if gradient is None:
                continue
            if gradient.is_sparse:
                gradient = gradient.coalesce()
                rows, gradient = gradient.indices()[0], gradient.values()
                decay = RHO ** (self._steps - last_used[rows])
                mean = squares.index_select(0, rows).mul_(decay)
                squares.index_copy_(0, rows, mean.addcmul_(gradient, gradient, value=1 - RHO))
                parameter.index_add_(
                    0, rows, gradient / mean.sqrt_().add_(EPSILON), alpha=-self._rate
                )
                last_used[rows] = self._steps
            else:
                squares.mul_(RHO).addcmul_(gradient, gradient, value=1 - RHO)
                parameter.addcdiv_(gradient, squares.sqrt().add_(EPSILON), value=-self._rate)
