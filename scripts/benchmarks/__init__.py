"""Each `bench_NAME` module has a `run()` that yields the rows of `scripts/bench NAME`."""
