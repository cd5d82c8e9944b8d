"""Real servers, services and clients for both the tests and the benchmarks. Not in the wheel."""
