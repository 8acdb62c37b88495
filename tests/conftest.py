def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of a test's name. An archive holds the time, and processes must agree."""
    return argname if isinstance(val, bytes) else None
