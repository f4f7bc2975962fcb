"""Shares and counts of deals, as the tables of results write them."""


def percent(share: float) -> str:
    """To a tenth, but 0.0% and 100.0% are kept for none and all."""
    text = f"{share:.1%}"
    if 0 < share < 1 and text in ("0.0%", "100.0%"):
        return "<0.1%" if share < 0.5 else ">99.9%"
    return text


def span(low: float, high: float) -> str:
    return f"{percent(low)} to {percent(high)}"


def deals_text(count: int) -> str:
    return f"{count:,} deal{'s' * (count != 1)}"
