import argparse
import platform

import torch

from . import accuracy, jobs, own_data, speed, transformer

PARTS = {
    "accuracy": accuracy.from_scratch,
    "pretrained": accuracy.pretrained,
    "small": accuracy.small_sets,
    "pooling": accuracy.pooling,
    "speed": speed.against_textbook,
    "scaling": speed.scaling,
    "large": speed.large_set,
    "transformer": transformer.accuracy,
    "fine-tuning": transformer.fine_tuning,
    "encoding": transformer.encoding,
    "transformer-scaling": transformer.scaling,
    "rare-class": own_data.rare_class,
    "two-languages": own_data.two_languages,
    "labelling": jobs.workbooks,
    "marking": jobs.a_class,
    "lessons": jobs.each_lesson,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"no part is called {unknown[0]}")
    torch.set_num_threads(1)
    print(f"{platform.machine()}, Python {platform.python_version()}, torch {torch.__version__}, one thread")
    for name in names:
        print(f"\n## {name}\n")
        for index, row in enumerate(PARTS[name]()):  # the first row is the header
            print("| " + " | ".join(map(str, row)) + " |", flush=True)
            if index == 0:
                print("|---" * len(row) + "|")
