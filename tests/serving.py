from benchmarks.serving import running_server


def serving(*options):
    """A server of the test's own. Later options override the earlier ones."""
    return running_server("--workers", "1", "--device", "cpu", *options)
