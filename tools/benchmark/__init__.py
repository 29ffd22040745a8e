"""The figures in docs/benchmarks.md: python -m tools.benchmark [PART ...]"""
