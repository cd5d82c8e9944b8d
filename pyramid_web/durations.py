"""How a length of time is written. `formatDuration` in time.js is the browser's twin."""


def format_duration(ms: float, decimals: int = 0) -> str:
    """`1:05`, `1:05.3` or `1:02:05`. Truncates, as a stopwatch does."""
    seconds, thousandths = divmod(max(0, int(ms)), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    clock = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{clock}.{f'{thousandths:03}'[:decimals]}" if decimals else clock
