from itertools import count

import pytest
from torch.optim.optimizer import register_optimizer_step_post_hook

from tests.estimators.tiny_encoder import write_encoder


@pytest.fixture
def after_each_step():
    """Register callbacks that get the number of each optimizer step, from 1."""
    handles = []

    def register(callback):
        steps = count(1)
        handles.append(register_optimizer_step_post_hook(lambda *_: callback(next(steps))))

    yield register
    for handle in handles:
        handle.remove()


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """The folder of a tiny BERT with random weights."""
    return write_encoder(tmp_path_factory.mktemp("编码器 folder"))
