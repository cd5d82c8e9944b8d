"""The load benchmark: `python -m benchmarks.load`. docs/performance.md has the method."""
