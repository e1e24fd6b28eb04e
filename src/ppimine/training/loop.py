"""The training loop: AdamW on a linear schedule, resumable from a checkpoint."""

import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import torch
from torch import Tensor, nn

Batch = TypeVar("Batch")

CHECKPOINT_SECONDS = 120
WARM_UP = 0.04

log = logging.getLogger(__name__)


def mixed_precision() -> torch.autocast:
    """bfloat16 is several times faster on processors that have it, and far slower on others."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def fit(
    model: nn.Module,
    batches: Callable[[int], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    *,
    epochs: int,
    rate: float,
    checkpoint: Path | None = None,
) -> None:
    """Train `model` in place, going on from `checkpoint` if it exists.

    `batches(epoch)` must give the same batches whenever it is called, for resuming to be exact.
    """
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, rate, betas=(0.9, 0.98), fused=True)
    first_epoch = first_step = 0
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        torch.set_rng_state(state["random"])
        first_epoch, first_step = state["next"]

    for epoch in range(first_epoch, epochs):
        work = batches(epoch)
        model.train()
        saved, losses = time.monotonic(), []
        for step in range(first_step if epoch == first_epoch else 0, len(work)):
            done = (epoch + (step + 0.5) / len(work)) / epochs
            optimizer.param_groups[0]["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            with mixed_precision():
                value = loss(work[step])
            optimizer.zero_grad()
            torch.autograd.backward(value)
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            losses.append(value.item())
            last = step + 1 == len(work)
            if checkpoint and (last or time.monotonic() - saved > CHECKPOINT_SECONDS):
                state = {
                    "model": model.state_dict(),
                    "optimizer": optimizer.state_dict(),
                    "random": torch.get_rng_state(),
                    "next": (epoch + 1, 0) if last else (epoch, step + 1),
                }
                torch.save(state, checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)
                log.info("%s: %.0f%%, loss %.4f", checkpoint.stem, 100 * done, fmean(losses))
                saved, losses = time.monotonic(), []
    model.eval()
