import time


def wait_for(condition, what, timeout=30):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {timeout} s for: {what}"
        time.sleep(0.03)
    return value
